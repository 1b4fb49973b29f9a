// Ways to choose: a checkbox, and a Menu of the models as a drop-down list or as a row of buttons.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Menu } from "../../../program";
import { useDraft, useSend } from "../models";

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  title?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, title, disabled, children }: CheckboxProps) {
  const [isOn, change] = useDraft(checked, onChange);
  return (
    <label class="checkbox" title={title}>
      <input type="checkbox" checked={isOn} disabled={disabled} onChange={() => change(!isOn)} />
      {children}
    </label>
  );
}

interface MenuProps {
  label: string;
  menu: Menu;
  title?: string;
  disabled?: boolean;
}

/** Returns the index of the chosen item, or -1, and a function that chooses another. */
function useChoice({ items }: Menu): [number, (index: number) => void] {
  const send = useSend();
  const choose = (index: number) => items[index] && send(items[index].command);
  return useDraft(
    items.findIndex(({ isChosen }) => isChosen),
    choose,
  );
}

export function DropDown({ label, menu, title }: MenuProps) {
  const [chosen, choose] = useChoice(menu);
  if (menu.items.length === 0) return null;
  const optionsOf = (group: string) =>
    menu.items.map(
      (item, index) =>
        item.group === group && (
          <option key={index} value={index}>
            {item.label}
          </option>
        ),
    );
  return (
    <select
      aria-label={label}
      title={title}
      value={chosen}
      onChange={({ currentTarget }) => choose(Number(currentTarget.value))}
    >
      {chosen < 0 && <option value={-1}>{menu.shown}</option>}
      {[...new Set(menu.items.map(({ group }) => group))].map((group) =>
        group ? (
          <optgroup key={group} label={group}>
            {optionsOf(group)}
          </optgroup>
        ) : (
          optionsOf(group)
        ),
      )}
    </select>
  );
}

/** Radio buttons that look like one bar. */
export function Segments({ label, menu, disabled }: MenuProps) {
  const [chosen, choose] = useChoice(menu);
  const name = useId();
  if (menu.items.length === 0) return null;
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {menu.items.map((item, index) => (
        <label key={index}>
          <input
            type="radio"
            name={name}
            checked={index === chosen}
            disabled={disabled}
            onChange={() => choose(index)}
          />
          <span>{item.label}</span>
        </label>
      ))}
    </div>
  );
}
