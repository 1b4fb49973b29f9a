// Messages in the page's corner, which stay until they are dismissed or withdrawn.

import { button, element } from "./dom";

const region = element("div", { class: "notices" });
const shown = new Map<string, HTMLElement>();

/** Replaces the last notice on that topic. */
export function notify(topic: string, severity: "error" | "warning", text: string, action?: HTMLElement): void {
  withdraw(topic);
  const close = button("×", () => withdraw(topic), { class: "quiet", "aria-label": "Dismiss" });
  const notice = element("div", { class: `notice ${severity}`, role: "alert" }, element("p", {}, text), action, close);
  shown.set(topic, notice);
  region.append(notice);
  if (!region.isConnected) document.body.append(region);
}

export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
