// The panels are views of interpreter/app, and hold no rules. A panel reads the *models* that it shows with
// useModel(), and answers the user with *commands*. The program runs beside the page, so a command takes a while to
// change the models. Meanwhile useDraft() shows what the user has chosen.

import { createContext, type ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action, ActionModel, Command, ViewModels } from "../../program";
import type { Viewer, ViewerState } from "../viewer/viewer";

export const ViewerContext = createContext<Viewer | undefined>(undefined);

export function useViewer(): Viewer {
  const viewer = useContext(ViewerContext);
  if (!viewer) throw new TypeError("a panel needs a ViewerContext");
  return viewer;
}

/** Returns what `select` picks from the viewer's state. The component is drawn again only when that has changed. */
export function useViewerState<Part>(select: (state: ViewerState) => Part): Part {
  const viewer = useViewer();
  const [, redraw] = useState({});
  const part = select(viewer.state);
  const latest = useRef({ select, part });
  latest.current = { select, part };
  useLayoutEffect(
    () =>
      viewer.listen(() => {
        if (!Object.is(latest.current.select(viewer.state), latest.current.part)) redraw({});
      }),
    [viewer],
  );
  return part;
}

/** Shows its children only while there are models. There are none before the program starts, or after it halts. */
export function WithModels({ children }: { children: ComponentChildren }) {
  return useViewerState(({ models }) => models !== undefined) ? children : null;
}

/** Returns what `select` picks from the models. The component must be inside a WithModels. */
export function useModel<Part>(select: (models: ViewModels) => Part): Part {
  // When the program halts, the component learns of it before WithModels has removed it.
  const last = useRef<ViewModels | undefined>(undefined);
  return useViewerState(({ models = last.current }) => {
    if (!models) throw new TypeError("useModel() needs a WithModels");
    return select((last.current = models));
  });
}

export function useSend(): (command: Command) => void {
  const viewer = useViewer();
  return (command) => viewer.send(command);
}

/** Undefined if this page lacks the action, as an exported page lacks Save to file. */
export function useAction(action: Action): ActionModel | undefined {
  return useViewerState(({ models }) => models?.actions?.find((model) => model.action === action));
}

/**
 * Returns the value to show, and a function that changes it by calling `send`. The new value is shown until the program
 * has answered what `send` sent, so that a control never waits for a slow frame.
 */
export function useDraft<Value>(value: Value, send: (value: Value) => void): [Value, (value: Value) => void] {
  const viewer = useViewer();
  const [draft, setDraft] = useState<{ value: Value }>();
  const change = (value: Value) => {
    const made = { value };
    setDraft(made);
    send(value);
    const stopListening = viewer.listen(() => {
      if (!viewer.state.isSettled) return;
      stopListening();
      setDraft((latest) => (latest === made ? undefined : latest));
    });
  };
  return [draft ? draft.value : value, change];
}
