// A button that opens a list of commands, with the keys of WAI-ARIA's menu button.

import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "./button";
import type { IconName } from "./icons";
import { indexAfterKey } from "./parts";

export interface MenuEntry {
  label: string;
  run: () => unknown;
  /** The keys that do the same, such as "Ctrl+P". */
  shortcut?: string;
  disabled?: boolean;
  /** A line is drawn above the entry. */
  startsGroup?: boolean;
}

interface MenuProps {
  label: string;
  entries: MenuEntry[];
}

function Menu({ label, entries, onClose }: MenuProps & { onClose: () => void }) {
  const menu = useRef<HTMLDivElement>(null);
  const items = () => [...(menu.current?.querySelectorAll("button") ?? [])];
  useLayoutEffect(() => items()[0]?.focus(), []);

  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation(); // The scene has shortcuts on the same keys.
    if (event.key === "Escape" || event.key === "Tab") onClose();
    const next = indexAfterKey(event.key, items().indexOf(event.target as HTMLButtonElement), entries.length);
    if (next === undefined) return;
    event.preventDefault();
    items()[next]?.focus();
  };
  return (
    <div ref={menu} class="menu" role="menu" aria-label={label} onKeyDown={onKeyDown}>
      {entries.map((entry, index) => (
        <Fragment key={index}>
          {entry.startsGroup && index > 0 && <hr />}
          <Button
            role="menuitem"
            tabIndex={0}
            disabled={entry.disabled}
            onClick={() => {
              onClose();
              return entry.run();
            }}
          >
            {entry.label}
            {entry.shortcut && <kbd aria-hidden="true">{entry.shortcut}</kbd>}
          </Button>
        </Fragment>
      ))}
    </div>
  );
}

/** With an `icon`, the button shows that in place of its label. */
export function MenuButton({ icon, ...props }: MenuProps & { icon?: IconName }) {
  const [isOpen, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    const closeIfOutside = ({ target }: Event) => setOpen(holder.current?.contains(target as Node) ?? false);
    document.addEventListener("pointerdown", closeIfOutside, true);
    return () => document.removeEventListener("pointerdown", closeIfOutside, true);
  }, [isOpen]);

  const close = () => {
    setOpen(false);
    holder.current?.querySelector("button")?.focus();
  };
  const opener = { "aria-haspopup": "menu", "aria-expanded": isOpen, onClick: () => setOpen(!isOpen) } as const;
  return (
    <div ref={holder} class="menu-button">
      {icon ? <IconButton icon={icon} label={props.label} {...opener} /> : <Button {...opener}>{props.label}</Button>}
      {isOpen && <Menu {...props} onClose={close} />}
    </div>
  );
}
