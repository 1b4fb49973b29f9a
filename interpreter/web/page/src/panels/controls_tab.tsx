// The Controls tab: the presets, the shape, and a control for each uniform.

import { Fragment } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ControlModel, FieldsModel, ProgramControls } from "../../program";
import { Button, IconButton } from "../view/button";
import { classes } from "../view/parts";
import { ActionButton } from "./actions";
import { useModel, useSend } from "./models";
import { Checkbox, DropDown } from "./widgets/choices";
import { ColorControl } from "./widgets/color_picker";
import { KeyCurve } from "./widgets/key_curve";
import { NumberField } from "./widgets/number_field";
import { Hint, Setting } from "./widgets/parts";
import { SliderAndField } from "./widgets/slider";

/** The name of one of a control's numbers, as in "uLight 2". */
const numberName = ({ key, value }: ControlModel, index: number) =>
  value.length > 1 ? `${key.uniform} ${index + 1}` : key.uniform;

function Fields({ control, fields }: { control: ControlModel; fields: FieldsModel }) {
  const send = useSend();
  const [isUnfolded, setUnfolded] = useState(false);
  const { key, value, isLocked } = control;
  return (
    <>
      {fields.foldedLabel && (
        <Button aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
          {fields.foldedLabel}
        </Button>
      )}
      {(isUnfolded || !fields.foldedLabel) && (
        <div class="fields lines" style={{ "--columns": Math.min(fields.perLine, value.length) }}>
          {value.map((number, index) => (
            <NumberField
              key={index}
              label={numberName(control, index)}
              value={number}
              step={fields.step}
              decimals={fields.decimals}
              characters={5}
              disabled={isLocked}
              onChange={(to) => send({ type: "setNumber", key, index, number: to })}
            />
          ))}
        </div>
      )}
    </>
  );
}

function Input({ control }: { control: ControlModel }) {
  const send = useSend();
  const { key, value, slider, fields, description, isLocked } = control;
  if (slider)
    return <SliderAndField label={key.uniform} model={slider} description={description} disabled={isLocked} />;
  if (fields) return <Fields control={control} fields={fields} />;
  if (control.kind === "color") {
    const setColor = ([red = 0, green = 0, blue = 0, alpha = 1]: number[]) =>
      send({ type: "setColor", key, color: [red, green, blue, alpha] });
    return <ColorControl name={key.uniform} color={value} disabled={isLocked} onChange={setColor} />;
  }
  return (
    <div class="row">
      {value.map((number, index) => (
        <Checkbox
          key={index}
          checked={number !== 0}
          disabled={isLocked}
          onChange={(isOn) => send({ type: "setNumber", key, index, number: Number(isOn) })}
        >
          <span class="visually-hidden">{numberName(control, index)}</span>
        </Checkbox>
      ))}
    </div>
  );
}

function Control({ control }: { control: ControlModel }) {
  const send = useSend();
  const row = useRef<HTMLDivElement>(null);
  const { key, description, isSet, isLocked, isUndeclared, curve } = control;
  const reset = () => {
    // The button is about to go, and the focus must not go with it.
    row.current?.querySelector<HTMLElement>("input, button")?.focus();
    send({ type: "resetValue", key });
  };
  return (
    <div ref={row} class="control">
      <span class={classes("name", isSet && "set", isUndeclared && "dim")} title={description}>
        {key.uniform}
      </span>
      <Input control={control} />
      {isSet && !isLocked && (
        <IconButton
          class="reset"
          icon="reset"
          label={`Reset ${key.uniform}`}
          title="Back to the file's value"
          onClick={reset}
        />
      )}
      {curve && <KeyCurve name={key.uniform} curve={curve} isIgnored={isSet} />}
    </div>
  );
}

function Program({ program, label, controls, isOnly }: ProgramControls & { isOnly: boolean }) {
  const send = useSend();
  const [isOpen, setOpen] = useState(true);
  return (
    <div class="program" role="group" aria-label={label}>
      <header>
        <h3>
          <Button class="fold" icon="expand" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {label}
          </Button>
        </h3>
        {!isOnly && (
          <IconButton
            icon="reset"
            label={`Reset all of ${label}`}
            disabled={!controls.some(({ isSet }) => isSet)}
            onClick={() => send({ type: "resetValues", program })}
          />
        )}
      </header>
      {isOpen &&
        controls.map((control) => (
          <Fragment key={control.key.uniform}>
            {control.heading && <h4>{control.heading}</h4>}
            <Control control={control} />
          </Fragment>
        ))}
    </div>
  );
}

export function ControlsTab() {
  const { presets, shapes, shapeHint, programs, canReset, hint, example } = useModel(({ controls }) => controls);
  const send = useSend();
  return (
    <div class="stack">
      {presets.length > 0 && (
        <div class="row presets" role="group" aria-label="Presets">
          <span class="dim" aria-hidden="true">
            Presets
          </span>
          {presets.map((name) => (
            <Button key={name} onClick={() => send({ type: "choosePreset", name })}>
              {name}
            </Button>
          ))}
        </div>
      )}
      {shapes.items.length > 0 && (
        <Setting name="Shape">
          <DropDown label="Shape" menu={shapes} title={shapeHint} />
        </Setting>
      )}
      <div class="programs">
        {programs.map((program) => (
          <Program key={program.label} {...program} isOnly={programs.length === 1} />
        ))}
      </div>
      {programs.length === 0 && <Hint hint={hint} example={example} />}
      <div class="row">
        {programs.length > 0 && (
          <Button disabled={!canReset} onClick={() => send({ type: "resetValues", program: null })}>
            Reset all values
          </Button>
        )}
        <ActionButton action="savePreset">Save a preset</ActionButton>
      </div>
    </div>
  );
}
