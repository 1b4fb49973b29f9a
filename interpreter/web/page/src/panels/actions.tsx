// The buttons and the keys that run the application's actions.

import { useLayoutEffect } from "preact/hooks";
import type { Action } from "../../program";
import { Button, IconButton, type ButtonProps } from "../view/button";
import type { IconName } from "../view/icons";
import { actionOfKey } from "../viewer/keys";
import type { Viewer } from "../viewer/viewer";
import { useAction, useSend, useViewer } from "./models";
import { Checkbox } from "./widgets/choices";
import { commitTypedNumber } from "./widgets/number_field";

export function runAction(viewer: Viewer, action: Action): void {
  // Neither a shortcut nor, in Safari, a tap on a button takes the focus from a field.
  commitTypedNumber();
  viewer.run(action);
}

/** With a `label` and an `icon`, only the icon is shown. Nothing is, if this page lacks the action. */
export function ActionButton(props: ButtonProps & { action: Action; label?: string; icon?: IconName }) {
  const { action, label, icon, ...rest } = props;
  const viewer = useViewer();
  const model = useAction(action);
  if (!model) return null;
  const shared = { title: model.tooltip, onClick: () => runAction(viewer, action), ...rest };
  return label && icon ? <IconButton label={label} icon={icon} {...shared} /> : <Button icon={icon} {...shared} />;
}

/** A checkbox for an action that turns something on and off. */
export function ActionCheckbox({ action, label, checked }: { action: Action; label: string; checked: boolean }) {
  const send = useSend();
  return (
    <Checkbox checked={checked} title={useAction(action)?.tooltip} onChange={() => send({ type: "run", action })}>
      {label}
    </Checkbox>
  );
}

/**
 * Makes the keys that a text field can spare, such as Ctrl+P, work all over the page. The rest need the focus on the
 * picture, so that speech or a stray letter sets nothing off (WCAG 2.1.4).
 */
export function useShortcuts(viewer: Viewer): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
      if (event.key === "Escape") viewer.send({ type: "leavePicture" }); // That dismisses the hover card.
      if (event.key === "Escape" && event.target === viewer.picture) viewer.send({ type: "dismissMessages" });
      const action = actionOfKey(viewer.state.models?.actions ?? [], event, "text");
      if (!action) return;
      event.preventDefault();
      runAction(viewer, action);
    };
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [viewer]);
}

/** Pauses a scene that moves as soon as it has opened, if the user has asked their system for less motion. */
export function useReducedMotion(viewer: Viewer): void {
  useLayoutEffect(() => {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
    const stopListening = viewer.listen(() => {
      const { scene, clock } = viewer.state.models ?? {};
      if (!scene?.isShown) return;
      stopListening();
      if (clock?.isAnimated && clock.isPlaying) viewer.run("play");
    });
    return stopListening;
  }, [viewer]);
}
