// The first screen: ways to start, the user's work, and the examples.

import { packedIcon, type Example } from "../packed";
import { creditsButton } from "../view/credits";
import { button, element, primary } from "../view/dom";
import type { ProjectSummary } from "../work/library";
import { nameOf } from "../work/paths";
import { addressOf } from "./address";

export interface HomeActions {
  newScene(): unknown;
  openFolder(): unknown;
  openFiles(): unknown;
  download(listed: ProjectSummary): unknown;
  delete(listed: ProjectSummary): unknown;
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function workRow(listed: ProjectSummary, actions: HomeActions): HTMLElement {
  const { id, name, scene, changed } = listed;
  const when = changed ? dates.format(changed) : element("span", { class: "error" }, "Not kept: download it");
  return element(
    "li",
    {},
    element(
      "a",
      { href: addressOf("work", id) },
      element("strong", {}, name),
      element("small", {}, scene && `${nameOf(scene)} · `, when),
    ),
    button("Zip", () => actions.download(listed), { class: "quiet", "aria-label": `Download ${name} as a zip` }),
    button("Delete", () => actions.delete(listed), { class: "quiet", "aria-label": `Delete ${name}` }),
  );
}

function exampleCard({ name, description, picture }: Example): HTMLElement {
  const parts = [
    element("img", { src: picture, alt: "" }),
    element("strong", {}, name),
    element("small", {}, description),
  ];
  return element("li", {}, element("a", { href: addressOf("example", name) }, ...parts));
}

function section(title: string, remark: string, kind: string, items: HTMLElement[]): HTMLElement {
  const heading = element("header", {}, element("h2", {}, title), element("p", {}, remark));
  return element("section", { "aria-label": title }, heading, element("ul", { class: kind }, ...items));
}

export function homeScreen(examples: Example[], work: ProjectSummary[], actions: HomeActions): HTMLElement {
  return element(
    "main",
    { class: "home" },
    element(
      "header",
      {},
      element("h1", {}, element("img", { src: packedIcon(), alt: "" }), "glibview"),
      element("p", {}, "Write shaders, and see them as you type. It opens glman's .glib scenes as they are."),
      element(
        "nav",
        {},
        button("New scene", () => actions.newScene(), primary),
        button("Open a folder", () => actions.openFolder()),
        button("Open files or a zip", () => actions.openFiles()),
        element("span", {}, "or drop them here"),
      ),
    ),
    work.length > 0 &&
      section(
        "Your work",
        "Only in this browser. Download a zip of anything that you'd hate to lose.",
        "work",
        work.map((listed) => workRow(listed, actions)),
      ),
    section("Examples", "Change one, and it becomes your own copy.", "examples", examples.map(exampleCard)),
    element("footer", {}, element("p", {}, "This page is one file, and sends nothing anywhere."), creditsButton()),
  );
}
