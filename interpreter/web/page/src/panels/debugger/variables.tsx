// The call stack, the variables, and the answer to "Where did this come from?".

import { useLayoutEffect, useRef } from "preact/hooks";
import type { OriginModel, StopModel, ValueRow } from "../../../program";
import { Button } from "../../view/button";
import { Icon } from "../../view/icons";
import { classes } from "../../view/parts";
import { useSend } from "../models";
import { DropDown, Segments } from "../widgets/choices";
import { Swatch } from "../widgets/parts";

function Row({ name, text, exact, geometry, swatch, isFinite, isNew, depth, isUnfolded, command }: ValueRow) {
  const send = useSend();
  const kind = classes("value-row", !isFinite && "not-finite", isNew && "new");
  const parts = (
    <>
      {isUnfolded !== null && <Icon name={isUnfolded ? "expand" : "stepForward"} />}
      <span class="name">{name}</span>{" "}
      <span class="text">
        {swatch && <Swatch color={swatch} />}
        {text}
      </span>
      {isNew && <span class="visually-hidden"> (just set)</span>}
    </>
  );
  return (
    <li style={{ "--depth": depth }}>
      {command ? (
        <button
          type="button"
          class={kind}
          title={isUnfolded === null ? `${exact}\nWhere did this come from?` : exact}
          aria-expanded={isUnfolded ?? undefined}
          onClick={() => send(command)}
        >
          {parts}
        </button>
      ) : (
        <div class={kind} title={exact}>
          {parts}
        </div>
      )}
      {geometry && <p class="geometry">{geometry}</p>}
    </li>
  );
}

function Rows({ label, rows }: { label: string; rows: ValueRow[] }) {
  return (
    <ul class="value-rows" aria-label={label}>
      {rows.map((row, index) => (
        <Row key={index} {...row} />
      ))}
    </ul>
  );
}

function Origin({ value, story, sources, corners }: OriginModel) {
  const send = useSend();
  const card = useRef<HTMLElement>(null);
  // The button that asked may have gone with the old place, and the keyboard must not be lost with it.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input, select, [contenteditable]")) card.current?.focus();
  }, [value.name, story]);
  return (
    <section ref={card} class="origin" aria-label="Where did this come from?" tabIndex={-1}>
      <header>
        <h4>Where did this come from?</h4>
        <Button kind="quiet" title="Go back to where you asked" onClick={() => send({ type: "leaveOrigin" })}>
          Return
        </Button>
      </header>
      <Rows label="The value" rows={[value]} />
      <p class="remark">{story}</p>
      {sources.length > 0 && <Rows label="Computed from" rows={sources.map((row) => ({ ...row, geometry: "" }))} />}
      <DropDown label="Vertex" menu={corners} />
    </section>
  );
}

export function Variables({ callStack, origin, variables }: StopModel) {
  return (
    <>
      <div class="call-stack">
        <Segments label="Call stack" menu={{ ...callStack, items: [...callStack.items].reverse() }} />
      </div>
      {origin && <Origin {...origin} />}
      <section class="variables" aria-label="Variables">
        {variables.map(({ title, rows }) => (
          <div key={title}>
            <h4>{title}</h4>
            <Rows label={title} rows={rows} />
          </div>
        ))}
      </section>
    </>
  );
}
