// The debugger's buttons and its timeline.

import type { ComponentChildren } from "preact";
import type { StopModel } from "../../../program";
import { ActionButton } from "../actions";
import { useDraft, useSend } from "../models";
import { DropDown } from "../widgets/choices";

function Timeline({ stop, stopCount, position }: StopModel) {
  const send = useSend();
  const [shown, move] = useDraft(stop, (stop) => send({ type: "goToStop", stop }));
  const last = stopCount - 1;
  return (
    <div class="timeline">
      <span class="slider" style={{ "--fraction": last > 0 ? shown / last : 0 }}>
        <input
          type="range"
          min={0}
          max={last}
          value={shown}
          aria-label="Timeline"
          aria-valuetext={position}
          onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
        />
      </span>
      <span aria-hidden="true">{position}</span>
    </div>
  );
}

/** Any `children` are more buttons. */
export function StepBar({ model, children }: { model: StopModel; children?: ComponentChildren }) {
  return (
    <div class="step-bar">
      <div role="group" aria-label="Step">
        <ActionButton action="debugBack" icon="stepBackwards">
          Back
        </ActionButton>
        <ActionButton action="debugOver" icon="stepOver">
          Over
        </ActionButton>
        <ActionButton action="debugInto" icon="stepInto">
          Into
        </ActionButton>
        <ActionButton action="debugOut" icon="stepOut">
          Out
        </ActionButton>
        {children}
      </div>
      <Timeline {...model} />
    </div>
  );
}

export const InvocationMenu = ({ invocations }: StopModel) => (
  <DropDown label="Run" menu={invocations} title="The fragment, or a run of an earlier stage that led to it" />
);
