// The inspector's settings, and what it has found at the pin. The values of the shader's lines stand in the editor
// (listing.tsx), and are listed here too.

import { useState } from "preact/hooks";
import type { InspectorModel, ListingModel, PinnedModel, RangeModel } from "../../../program";
import { Button } from "../../view/button";
import { ActionButton, ActionCheckbox } from "../actions";
import { DebuggerInInspector } from "../debugger/debugger";
import { useModel, useSend } from "../models";
import { Checkbox, DropDown, Segments } from "../widgets/choices";
import { VectorFields } from "../widgets/number_field";
import { PlaceLink, Setting } from "../widgets/parts";
import { ExpressionBox } from "./expression_box";
import { Facts } from "./facts";
import { ValueButton } from "./value_button";

function Range({ range, isHeld }: RangeModel) {
  const send = useSend();
  return (
    <Setting name="Range">
      <VectorFields
        label="Range"
        names={["from", "to"]}
        value={range}
        step={0.01}
        characters={6}
        onChange={(range) => send({ type: "setWatchRange", range })}
      />
      <Checkbox
        checked={isHeld}
        title="Keep this range as the values change"
        onChange={(isOn) => send({ type: "setWatchRange", range: isOn ? range : null })}
      >
        Hold
      </Checkbox>
    </Setting>
  );
}

function Settings({ model }: { model: InspectorModel }) {
  const send = useSend();
  const { surfaces, watches, columns, components, range, arrows, isModelSpace, showsDiscarded } = model;
  return (
    <>
      {surfaces.items.length > 0 && (
        <Setting name="Look at">
          <DropDown label="Look at" menu={surfaces} title="Inspect the window, or a render target" />
        </Setting>
      )}
      <Setting name="Paint with">
        <DropDown label="Paint with" menu={watches} />
        <DropDown label="Column" menu={columns} />
        <DropDown label="Component" menu={components} />
      </Setting>
      <ExpressionBox {...model.expression} />
      {range && <Range {...range} />}
      {arrows.items.length > 0 && (
        <Setting name="Arrows">
          <DropDown label="Arrows" menu={arrows} title="Draw a vec3 of each vertex as an arrow" />
        </Setting>
      )}
      <div class="row checkboxes">
        {isModelSpace !== null && (
          <Checkbox
            checked={isModelSpace}
            title="Tick this for a vector that no matrix has transformed yet, such as gl_Normal"
            onChange={(isModelSpace) => send({ type: "setArrowSpace", isModelSpace })}
          >
            Model space
          </Checkbox>
        )}
        <ActionCheckbox action="highlightNan" label="NaN and infinity" checked={model.highlightsNan} />
        {showsDiscarded !== null && (
          <Checkbox
            checked={showsDiscarded}
            title="List the nearest fragment at the pin, even if its shader discarded it"
            onChange={(isOn) => send({ type: "showDiscarded", isOn })}
          >
            Discarded
          </Checkbox>
        )}
      </div>
    </>
  );
}

function Pinned({ pixel, facts, stages, invocations }: PinnedModel) {
  const send = useSend();
  const whole = (coordinate: number) => Math.round(Math.min(Math.max(coordinate, 0), 1e9));
  return (
    <>
      <Setting name="Pixel">
        <VectorFields
          label="Pixel"
          value={pixel}
          step={1}
          isUnsigned
          onChange={([x, y]) => send({ type: "pinPixel", pixel: [whole(x), whole(y)] })}
        />
      </Setting>
      {facts && <Facts facts={facts} hasLinks />}
      <Segments label="Stage" menu={stages} />
      {invocations.items.length > 0 && (
        <Setting name="Run">
          <DropDown label="Run" menu={invocations} />
        </Setting>
      )}
    </>
  );
}

/** The values without their code, for when the editor is out of sight, and for a screen reader. */
function Values({ listing, isEditorShown }: { listing: ListingModel; isEditorShown: boolean }) {
  const send = useSend();
  const [isUnfolded, setUnfolded] = useState<boolean>();
  const isOpen = isUnfolded ?? !isEditorShown;
  return (
    <div class="values">
      <header>
        <Button class="fold" icon="expand" aria-expanded={isOpen} onClick={() => setUnfolded(!isOpen)}>
          Values
        </Button>
        <PlaceLink place={listing.main} label="Show them in the source" />
      </header>
      {isOpen &&
        listing.files.map(({ file, name, lines }) => (
          <table key={file}>
            <caption>{name}</caption>
            <tbody>
              {lines.map(
                ({ code, values, runs, cost }, index) =>
                  (values.length > 0 || cost !== "") && (
                    <tr key={index}>
                      <th scope="row" title={code}>
                        <Button
                          kind="link"
                          aria-label={`Run to line ${index + 1}`}
                          onClick={() => send({ type: "runToLine", file, line: index + 1 })}
                        >
                          {index + 1}
                        </Button>
                      </th>
                      <td>
                        {values.map((value, part) => (
                          <ValueButton key={part} value={value} send={send} />
                        ))}
                        <span class="runs">
                          {runs} {cost}
                        </span>
                        {values.length === 1 && <p class="geometry">{values[0]?.geometry}</p>}
                      </td>
                    </tr>
                  ),
              )}
            </tbody>
          </table>
        ))}
    </div>
  );
}

export function InspectorPanel({ isEditorShown }: { isEditorShown: boolean }) {
  const model = useModel(({ inspector }) => inspector);
  const listing = useModel(({ listing }) => listing);
  const session = useModel((models) => models.debugger);
  if (!model) return null;
  const stepping = (
    <ActionButton action="debug" kind={session ? undefined : "primary"}>
      {session ? "Stop stepping" : "Step through"}
    </ActionButton>
  );
  return (
    <section class="inspector" aria-label="Inspector">
      <header>
        <h3>Inspector</h3>
        <ActionButton action="inspect" icon="close" label="Close the inspector" />
      </header>
      <div class="stack">
        {session && <DebuggerInInspector model={session} isEditorShown={isEditorShown} />}
        {model.pinned && stepping}
        {model.pinned && <Pinned {...model.pinned} />}
        <div role="status">
          {model.warning && <p class="remark warning">{model.warning}</p>}
          {!listing && model.advice && <p class="remark">{model.advice}</p>}
        </div>
        <Settings model={model} />
        {listing?.cost && <p class="remark">{listing.cost} at this pixel. Each line shows its share.</p>}
        {listing && <Values listing={listing} isEditorShown={isEditorShown} />}
      </div>
    </section>
  );
}
