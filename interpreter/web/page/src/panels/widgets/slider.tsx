import type { SliderModel } from "../../../program";
import { useDraft, useSend } from "../models";
import { NumberField, numberText } from "./number_field";

const stepsOfKeys: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

interface SliderProps {
  label: string;
  model: SliderModel;
  /** The value as a screen reader should say it, if that is more than its number. */
  valueText?: string;
  description?: string;
  disabled?: boolean;
}

/** The input's own value is the knob's place, since only the program knows the scale. ARIA gives the real value. */
export function Slider({ label, model, valueText, description, disabled }: SliderProps) {
  const { id: slider, value, min, max, mark } = model;
  const send = useSend();
  const [fraction, move] = useDraft(model.fraction, (to) => send({ type: "moveSlider", slider, fraction: to }));
  const onKeyDown = (event: KeyboardEvent) => {
    const steps = stepsOfKeys[event.key];
    if (steps === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    send({ type: "stepSlider", slider, steps: event.shiftKey ? 10 * steps : steps });
  };
  return (
    <span class="slider" style={{ "--fraction": fraction, "--mark": mark }}>
      {mark !== null && <span class="mark" />}
      <input
        type="range"
        min={0}
        max={1}
        step="any"
        value={fraction}
        disabled={disabled}
        aria-label={label}
        aria-description={description}
        aria-valuemin={Math.min(min, max, value)}
        aria-valuemax={Math.max(min, max, value)}
        aria-valuenow={Number(numberText(value))}
        aria-valuetext={valueText ?? numberText(value)}
        onPointerDown={() => send({ type: "grabSlider", slider })}
        onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
        onKeyDown={onKeyDown}
      />
    </span>
  );
}

export function SliderAndField(props: SliderProps) {
  const { id: slider, value, min, max, isInteger } = props.model;
  const send = useSend();
  const hundredth = 10 ** Math.floor(Math.log10(Math.abs(max - min) || 1) - 2);
  return (
    <div class="slider-and-field">
      <Slider {...props} />
      <NumberField
        label={props.label}
        value={value}
        step={isInteger ? 1 : hundredth}
        characters={7}
        isUnsigned={Math.min(min, max) >= 0}
        disabled={props.disabled}
        onChange={(to) => send({ type: "setSlider", slider, value: to })}
      />
    </div>
  );
}
