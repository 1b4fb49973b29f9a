// The curve of a uniform with Keytimes. Dragging along it moves the clock, as the clock's own slider does.

import type { CurveModel } from "../../../program";
import { classes } from "../../view/parts";
import { useModel, useSend } from "../models";

/** A dot is a line of no length with round ends, which stays round however the drawing is stretched. */
const dot = (across: number, height: number) => `M${across} ${1 - height}h0`;

export function KeyCurve({ name, curve, isIgnored }: { name: string; curve: CurveModel; isIgnored: boolean }) {
  const { id: slider, fraction: now } = useModel(({ clock }) => clock.slider);
  const send = useSend();
  const scrub = ({ currentTarget, clientX, pointerId }: PointerEvent & { currentTarget: Element }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId))
      send({ type: "moveSlider", slider, fraction: (clientX - left) / width });
  };
  return (
    <div class={classes("curve", isIgnored && "ignored")} title={curve.description}>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        role="img"
        aria-label={`The curve of ${name}. ${curve.description}`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          if (event.pointerType === "mouse") scrub(event);
        }}
        onPointerMove={scrub}
      >
        <path class="now" d={`M${now} -1v3`} />
        {curve.lines.map(({ heights, keys, heightNow }, index) => (
          <g key={index}>
            <path d={`M${heights.map((height, step) => `${step / (heights.length - 1)} ${1 - height}`).join("L")}`} />
            <path class="keys" d={keys.map(([across, height]) => dot(across, height)).join("")} />
            <path class="value" d={dot(now, heightNow)} />
          </g>
        ))}
      </svg>
    </div>
  );
}
