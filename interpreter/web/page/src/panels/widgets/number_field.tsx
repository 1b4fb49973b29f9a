// A field for one number. What is typed counts once the user presses Enter or goes on to something else.

import { useRef, useState } from "preact/hooks";
import { useDraft } from "../models";

/** A press that strays farther than this drags the number, and is no click. */
const clickRadiusPixels = 3;
const largestFloat = 3.4028234e38;

let commitFocusedField: (() => void) | undefined;

/** Takes what has been typed into the field that has the focus, as Enter would. */
export const commitTypedNumber = (): void => commitFocusedField?.();

/** Writes a number with as many digits as fit, and at least two. A whole number keeps all of its digits. */
export function numberText(value: number, mostCharacters = 10): string {
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e10) return String(value);
  const texts = [7, 6, 5, 4, 3, 2].map((digits) => {
    const rounded = Number(value.toPrecision(digits));
    return size >= 1e7 || size < 1e-3 ? rounded.toExponential() : String(rounded);
  });
  return texts.find((text, index) => text.length <= mostCharacters || index === texts.length - 1) ?? "";
}

interface NumberFieldProps {
  label: string;
  value: number;
  onChange: (value: number) => void;
  /** The change for an arrow key, and for each pixel that the field is dragged. */
  step: number;
  /** If this is not given, the number has as many digits as fit in `characters`. */
  decimals?: number | null;
  characters?: number;
  /** A phone's keypad for decimals has no minus sign, so it is only asked for when none is needed. */
  isUnsigned?: boolean;
  disabled?: boolean;
}

/** Lets a mouse drag a field that lacks the focus sideways, to change its number. */
function useScrubbing(value: number, step: number, change: (value: number) => void) {
  const press = useRef<{ x: number; value: number; isDrag: boolean } | undefined>(undefined);
  return {
    onPointerDown: (event: PointerEvent & { currentTarget: HTMLInputElement }) => {
      const field = event.currentTarget;
      if (event.pointerType !== "mouse" || event.button !== 0 || field === document.activeElement) return;
      if (field.disabled) return;
      event.preventDefault();
      field.setPointerCapture(event.pointerId);
      press.current = { x: event.clientX, value, isDrag: false };
    },
    onPointerMove: ({ clientX }: PointerEvent) => {
      const start = press.current;
      if (!start || (!start.isDrag && Math.abs(clientX - start.x) <= clickRadiusPixels)) return;
      start.isDrag = true;
      change(start.value + Math.round(clientX - start.x) * step);
    },
    onLostPointerCapture: ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
      if (press.current?.isDrag === false) currentTarget.focus();
      press.current = undefined;
    },
  };
}

export function NumberField({ label, onChange, step, decimals, characters, isUnsigned, ...rest }: NumberFieldProps) {
  const [value, change] = useDraft(rest.value, onChange);
  const [typed, setTyped] = useState<{ text: string; isValid: boolean }>();
  /** The number that has been typed and not sent yet. */
  const pending = useRef<number | undefined>(undefined);
  // Sums of steps such as 0.1 have errors in their last digits, which would be saved into the file.
  const changeBySteps = (to: number) => change(Number(to.toPrecision(12)));
  const discard = () => {
    pending.current = commitFocusedField = undefined;
    setTyped(undefined);
  };
  const commit = () => {
    if (pending.current !== undefined) change(pending.current);
    discard();
  };

  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const isValid = Math.abs(currentTarget.valueAsNumber) <= largestFloat;
    pending.current = isValid ? currentTarget.valueAsNumber : undefined;
    commitFocusedField = commit;
    setTyped({ text: currentTarget.value, isValid });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isUndo = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
    if (typed && isUndo) event.stopPropagation(); // The field undoes its own typing.
    if (event.key === "Enter") commit();
    if (event.key === "Escape" && typed) discard();
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const from = pending.current ?? value;
      discard();
      changeBySteps(from + (event.key === "ArrowUp" ? step : -step) * (event.shiftKey ? 10 : 1));
    } else return;
    event.preventDefault();
  };
  const shown = typeof decimals === "number" ? value.toFixed(decimals) : numberText(value, characters);
  return (
    <input
      type="number"
      class="number"
      step="any"
      inputMode={isUnsigned ? "decimal" : undefined}
      enterKeyHint="done"
      aria-label={label}
      aria-invalid={typed?.isValid === false}
      title={typed?.isValid === false ? "Type a number, such as 0.5" : numberText(value, 20)}
      disabled={rest.disabled}
      value={typed?.text ?? shown}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={onInput}
      onBlur={commit}
      onKeyDown={onKeyDown}
      {...useScrubbing(value, step, changeBySteps)}
    />
  );
}

interface VectorFieldsProps<Vector> extends Omit<NumberFieldProps, "value" | "onChange"> {
  value: Vector;
  onChange: (value: Vector) => void;
  /** The names of the components, which follow `label` in each field's name. */
  names?: string[];
}

/** A field for each component of a vector. */
export function VectorFields<Vector extends number[]>(props: VectorFieldsProps<Vector>) {
  const { value, onChange, label, names = ["x", "y", "z"], ...rest } = props;
  const [vector, change] = useDraft(value, onChange);
  return (
    <div class="fields">
      {vector.map((number, index) => (
        <NumberField
          key={index}
          {...rest}
          label={`${label} ${names[index] ?? ""}`}
          value={number}
          onChange={(to) => change(vector.with(index, to) as Vector)}
        />
      ))}
    </div>
  );
}
