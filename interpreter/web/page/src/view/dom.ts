// Makes elements. A string is always text, never markup.

type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** A failure of `action` is shown by the page's handler of unhandled errors. */
export function button(label: string, action: () => unknown, attributes: Record<string, string> = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", () => void action());
  return made;
}

export const primary = { class: "primary" };

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A heading and a sentence, in the middle of a pane that has nothing else to show. */
export function card(title: string, text: string, action?: Child): HTMLElement {
  return element("div", { class: "card" }, element("h2", {}, title), element("p", {}, text), action);
}
