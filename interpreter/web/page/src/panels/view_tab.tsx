// The View tab: what dragging moves, and how the scene is displayed.

import type { TransformModel } from "../../program";
import { Button, IconButton } from "../view/button";
import { ActionButton, ActionCheckbox } from "./actions";
import { useModel, useSend } from "./models";
import { Segments } from "./widgets/choices";
import { VectorFields } from "./widgets/number_field";
import { Setting } from "./widgets/parts";
import { Slider, SliderAndField } from "./widgets/slider";

function Transform({ transform, disabled }: { transform: TransformModel; disabled: boolean }) {
  const send = useSend();
  return (
    <>
      <Setting name="Turn">
        <VectorFields
          label="Turn, in degrees about"
          value={transform.degrees}
          step={1}
          decimals={1}
          disabled={disabled}
          onChange={(degrees) => send({ type: "setRotation", degrees })}
        />
      </Setting>
      <Setting name="Move">
        <VectorFields
          label="Move along"
          value={transform.translation}
          step={0.01}
          decimals={2}
          disabled={disabled}
          onChange={(translation) => send({ type: "setTranslation", translation })}
        />
      </Setting>
      <Setting name="Scale">
        <SliderAndField label="Scale" model={transform.scale} disabled={disabled} />
      </Setting>
      <Setting name="">
        <Button disabled={disabled || !transform.canReset} onClick={() => send({ type: "resetTransform" })}>
          Reset these
        </Button>
      </Setting>
    </>
  );
}

export function ViewTab() {
  const view = useModel(({ view }) => view);
  const send = useSend();
  const isFixed = !view.isMovable;
  return (
    <div class="stack">
      <div class="pair">
        <ActionButton action="frame" disabled={isFixed}>
          Frame the scene
        </ActionButton>
        <ActionButton action="resetView" disabled={isFixed}>
          Reset the view
        </ActionButton>
      </div>

      <h3>Dragging in the scene moves</h3>
      <Segments label="Dragging in the scene moves" menu={view.dragTargets} disabled={isFixed} />
      <p class="remark">{view.dragExplanation}</p>
      <Transform transform={view.transform} disabled={isFixed || !view.transform.isEditable} />

      <h3>Display</h3>
      <div class="pair">
        <ActionCheckbox action="axes" label="Axes" checked={view.axes} />
        <ActionCheckbox action="perspective" label="Perspective" checked={view.perspective} />
        <ActionCheckbox action="wireframe" label="Wireframe" checked={view.wireframe} />
        <ActionCheckbox action="labels" label="Variable labels" checked={view.labels} />
      </div>
      <Setting name="Background">
        <Slider label="Background" model={view.background} />
        <IconButton
          icon="reset"
          label="Back to the file's background"
          disabled={!view.isBackgroundSet}
          onClick={() => send({ type: "resetBackground" })}
        />
      </Setting>
      <Setting name="Multisample">
        <Segments label="Multisample" menu={view.samples} />
      </Setting>

      <h3>Driver</h3>
      <p class="remark">{view.driver}</p>
    </div>
  );
}
