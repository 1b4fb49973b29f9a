import type { ComponentChildren } from "preact";
import type { PixelFacts } from "../../../program";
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
