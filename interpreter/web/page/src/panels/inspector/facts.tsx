import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { PixelFacts } from "../../../program";
import { announce } from "../../view/notices";
import { useModel, useViewer } from "../models";
import { PlaceLink, Swatch } from "../widgets/parts";

export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** What was drawn last at a pixel. Any `children` are more facts, which come first. */
export function Facts(props: { facts: PixelFacts; hasLinks?: boolean; children?: ComponentChildren }) {
  const { swatch, color, isBackground, depth, program, where, commandText } = props.facts;
  return (
    <dl class="facts">
      {props.children}
      <Fact name="Colour">
        {swatch ? <Swatch color={swatch} /> : <span class="warning">Discarded</span>}
        {swatch && color}
      </Fact>
      {isBackground ? (
        <Fact name="Drawn by">The background</Fact>
      ) : (
        <>
          <Fact name="Depth">{depth}</Fact>
          <Fact name="Program">{program}</Fact>
          {where.line > 0 && (
            <Fact name="Drawn by">
              {props.hasLinks ? <PlaceLink place={where} /> : where.label} {commandText}
            </Fact>
          )}
        </>
      )}
    </dl>
  );
}

/** The pin is announced once it has rested this long, and not at each press of a key that is held down. */
const pinRestMs = 600;

/** Tells a screen reader where the pin has gone, and what is there. It shows nothing. */
export function PinAnnouncer() {
  const viewer = useViewer();
  const pixel = useModel(({ inspector }) => inspector?.pinned?.pixel.join(", "));
  useLayoutEffect(() => {
    const timer = setTimeout(() => {
      const facts = viewer.state.models?.inspector?.pinned?.facts;
      if (!pixel || !facts) return;
      const colour = facts.swatch ? `colour ${facts.color}` : "discarded";
      announce(`Pixel ${pixel}: ${colour}, ${facts.isBackground ? "the background" : facts.commandText}`);
    }, pinRestMs);
    return () => clearTimeout(timer);
  }, [pixel]);
  return null;
}
