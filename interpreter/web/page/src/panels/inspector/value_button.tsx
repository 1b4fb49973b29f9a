import type { Command, ListedValue } from "../../../program";
import { classes } from "../../view/parts";
import { Swatch } from "../widgets/parts";

interface ValueProps {
  value: ListedValue;
  send: (command: Command) => void;
  tabIndex?: number;
}

/** A value that a line had at the pin. Pressing it paints the scene with that value, or stops doing so. */
export function ValueButton({ value, send, tabIndex }: ValueProps) {
  const { prefix, rows, exact, geometry, swatch, isFinite, isWatched, command } = value;
  return (
    <button
      type="button"
      class={classes("value", !isFinite && "not-finite")}
      title={geometry ? `${exact}\n${geometry}` : exact}
      tabIndex={tabIndex}
      aria-pressed={isWatched}
      onClick={() => send(command)}
    >
      {swatch && <Swatch color={swatch} />}
      <span class="prefix">{prefix}</span>
      <span class={rows.length > 1 ? "matrix" : undefined}>{rows.join("\n")}</span>
    </button>
  );
}
