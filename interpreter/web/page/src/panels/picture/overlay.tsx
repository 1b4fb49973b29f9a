// What the inspector lays over the picture: its pin, arrows, legend and hover card.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Arrow, HoverModel, Image, Legend } from "../../../program";
import { Fact, Facts } from "../inspector/facts";
import { useModel } from "../models";
import { ImageCanvas } from "../widgets/image_canvas";
import { cssColor } from "../widgets/parts";

/** Where the picture is on the stage, in CSS pixels. */
export interface Placement {
  left: number;
  top: number;
  /** CSS pixels for each pixel of the picture. */
  scale: number;
  /** The picture's height in its own pixels, which count from the bottom. */
  heightPixels: number;
}

type Point = [number, number];

const pointOf = ({ left, top, scale, heightPixels }: Placement, [x, y]: Point): Point => [
  left + scale * x,
  top + scale * (heightPixels - y),
];

const centreOf = (placement: Placement, [x, y]: Point) => pointOf(placement, [x + 0.5, y + 0.5]);

function arrowPath(placement: Placement, arrow: Arrow): string {
  const [[fromX, fromY], [x, y]] = [pointOf(placement, arrow.from), pointOf(placement, arrow.to)];
  const head = Math.min(5 / Math.hypot(fromX - x, fromY - y), 0.5);
  const [backX, backY] = [head * (fromX - x), head * (fromY - y)];
  const barb = (side: number) => `${x + backX + (side * backY) / 2} ${y + backY - (side * backX) / 2}`;
  return `M${fromX - 1} ${fromY}a1 1 0 102 0a1 1 0 10-2 0M${fromX} ${fromY}L${x} ${y}M${barb(1)}L${x} ${y}L${barb(-1)}`;
}

/** The pin is hollow, so that its pixel shows. */
const pinPath = ([x, y]: Point) =>
  `M${x - 7} ${y}a7 7 0 1014 0a7 7 0 10-14 0h-6M${x + 7} ${y}h6M${x} ${y - 7}v-6M${x} ${y + 7}v6`;

/** A light line on a wider dark one shows on any picture. */
function Outlined({ path, width }: { path: string; width: number }) {
  return (
    <>
      <path d={path} stroke="black" stroke-width={width + 2} />
      <path d={path} stroke="white" stroke-width={width} />
    </>
  );
}

export function LegendCard({ title, rows }: Legend) {
  return (
    <figure class="legend" aria-label="Legend">
      <figcaption>{title}</figcaption>
      {rows.map(({ before, colors, after }, index) => {
        const stops = colors.map((color) => cssColor(color.map((byte) => byte / 255)));
        const background = stops.length > 1 ? `linear-gradient(to right, ${stops.join()})` : stops[0];
        return (
          <p key={index}>
            {before && <span>{before}</span>}
            {background && <span class={stops.length > 1 ? "swatch ramp" : "swatch"} style={{ background }} />}
            <span>{after}</span>
          </p>
        );
      })}
    </figure>
  );
}

function HoverCard({ hover, placement }: { hover: HoverModel; placement: Placement }) {
  const card = useRef<HTMLDivElement>(null);
  // The card opens towards the middle of the stage, and never leaves it.
  useLayoutEffect(() => {
    const [element, stage] = [card.current, card.current?.parentElement];
    if (!element || !stage) return;
    const gap = 16;
    const place = (pointer: number, size: number, room: number) =>
      Math.max(Math.min(pointer > room / 2 ? pointer - gap - size : pointer + gap, room - size), 0);
    const [x, y] = centreOf(placement, hover.pixel);
    const [left, top] = [
      place(x, element.offsetWidth, stage.clientWidth),
      place(y, element.offsetHeight, stage.clientHeight),
    ];
    element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  });
  return (
    <div ref={card} class="hover-card" role="tooltip">
      {hover.paintedValue && <p class="painted">{hover.paintedValue}</p>}
      {hover.facts ? (
        <Facts facts={hover.facts}>
          <Fact name="Pixel">{hover.pixel.join(", ")}</Fact>
        </Facts>
      ) : (
        <p class="warning">{hover.failure}</p>
      )}
    </div>
  );
}

function MarkedPixels({ image, placement: { left, top, scale } }: { image: Image; placement: Placement }) {
  const style = { left: `${left}px`, top: `${top}px`, width: `${scale * image.width}px`, height: "auto" };
  return <ImageCanvas image={image} class="marks" aria-hidden="true" style={style} />;
}

export function Overlay({ placement }: { placement: Placement }) {
  const { pin, arrows, hover, marks } = useModel(({ overlay }) => overlay);
  return (
    <>
      {marks?.image && <MarkedPixels image={marks.image} placement={placement} />}
      {(pin || arrows.length > 0) && (
        <svg class="marks" aria-hidden="true">
          <Outlined path={arrows.map((arrow) => arrowPath(placement, arrow)).join("")} width={1} />
          {pin && <Outlined path={pinPath(centreOf(placement, pin))} width={2} />}
        </svg>
      )}
      {hover && <HoverCard hover={hover} placement={placement} />}
    </>
  );
}
