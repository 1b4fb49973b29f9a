// Messages at the foot of the page, which stay until they are dismissed or withdrawn, or the user goes back.

import { render } from "preact";
import { Button, IconButton } from "./button";
import { onBack } from "./history";
import { Icon } from "./icons";

interface Notice {
  severity: "error" | "warning" | "note";
  text: string;
  action?: { label: string; run: () => unknown };
}

const shown = new Map<string, Notice>();
const root = document.body.appendChild(document.createElement("div"));

// A screen reader speaks only the changes to a live region that was already in the page.
const announcements = document.body.appendChild(document.createElement("div"));
announcements.className = "visually-hidden";
announcements.setAttribute("role", "log");
announcements.setAttribute("aria-label", "Announcements");

function show(): void {
  render(
    <div class="notices">
      {[...shown].map(([topic, { severity, text, action }]) => (
        <div key={topic} class={`notice ${severity}`} role="alert">
          <Icon name={severity} />
          <p>{text}</p>
          {action && <Button onClick={action.run}>{action.label}</Button>}
          <IconButton icon="close" label="Dismiss" onClick={() => withdraw(topic)} />
        </div>
      ))}
    </div>,
    root,
  );
}

onBack(() => {
  shown.clear();
  show();
});

/** Replaces the last notice on that topic. */
export function notify(topic: string, severity: Notice["severity"], text: string, action?: Notice["action"]): void {
  shown.set(topic, { severity, text, action });
  show();
}

export function withdraw(topic: string): void {
  if (shown.delete(topic)) show();
}

/** Has a screen reader say `text` at its next pause. Nothing is shown. */
export function announce(text: string): void {
  announcements.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
