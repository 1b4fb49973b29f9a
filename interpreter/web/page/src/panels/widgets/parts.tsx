// Small parts that several panels show.

import type { ComponentChildren } from "preact";
import type { Place } from "../../../program";
import { Button } from "../../view/button";
import { useSend } from "../models";

/** A colour for CSS, from levels between 0 and 1. */
export function cssColor([red = 0, green = 0, blue = 0, alpha = 1]: readonly number[]): string {
  return `rgb(${255 * red} ${255 * green} ${255 * blue} / ${alpha})`;
}

export const Swatch = ({ color }: { color: readonly number[] }) => (
  <span class="swatch" style={{ background: cssColor(color) }} />
);

/** One line of a form. The control in it has its own accessible name. */
export function Setting({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div class="setting">
      <span aria-hidden="true">{name}</span>
      <div>{children}</div>
    </div>
  );
}

/** What an empty panel says: how to fill it, and a line of code that does. */
export function Hint({ hint, example }: { hint: string; example: string }) {
  return (
    <div class="hint">
      <p>{hint}</p>
      {example && <pre>{example}</pre>}
    </div>
  );
}

/** Opens the editor at a place. */
export function PlaceLink({ place, label = place.label, title }: { place: Place; label?: string; title?: string }) {
  const send = useSend();
  const { file, line, column } = place;
  return label === "" ? null : (
    <Button kind="link" title={title} onClick={() => send({ type: "editPlace", file, line, column })}>
      {label}
    </Button>
  );
}

/** Opens the page that explains a kind of problem. */
export function CodeLink({ code }: { code: string }) {
  const send = useSend();
  return code === "" ? null : (
    <Button
      kind="link"
      class="code-link"
      title="Explain this problem"
      onClick={() => send({ type: "explainCode", code })}
    >
      {code}
    </Button>
  );
}
