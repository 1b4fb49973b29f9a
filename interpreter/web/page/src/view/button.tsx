import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./icons";
import { classes } from "./parts";

export type ButtonKind = "primary" | "quiet" | "danger" | "link";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "disabled" | "icon" | "onClick"> {
  kind?: ButtonKind;
  icon?: IconName;
  class?: string;
  /** A disabled button can still hold the focus, so a keyboard keeps its place when a press disables the button. */
  disabled?: boolean;
  /** If this returns a promise that fails, the page shows the failure in a notice. */
  onClick?: () => unknown;
}

export function Button({ kind, icon, disabled, onClick, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      {...rest}
      class={classes(kind, rest.class)}
      aria-disabled={disabled || undefined}
      onClick={(event) => (disabled ? event.preventDefault() : void onClick?.())}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only an icon. `label` is its name, and its tooltip unless it is given a `title`. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button kind="quiet" title={label} {...rest} aria-label={label} class={classes("icon-only", rest.class)} />;
}
