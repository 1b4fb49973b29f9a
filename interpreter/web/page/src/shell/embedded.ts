// The picture alone, for a frame in someone's notes.

import { placeOfPage } from "../stage/hang_guard";
import { Stage } from "../stage/stage";
import { element } from "../view/dom";
import { nameOf } from "../work/paths";
import type { Project } from "../work/project";

export function showEmbedded(project: Project, time: number | undefined): void {
  const { name, scene } = project.details;
  const errors = element("pre", { class: "embedded-errors", role: "alert" });
  const stage = new Stage(project, {
    mode: "embed",
    time,
    key: () => `${placeOfPage()} ${scene}`,
    onProblems(problems) {
      errors.textContent = problems
        .filter(({ severity }) => severity === "error")
        .map(({ file, line, message }) => [nameOf(file) + (line ? `:${line}` : ""), message].filter(Boolean).join(": "))
        .join("\n");
    },
  });
  document.title = name;
  document.body.append(stage.element, errors);
}
