// The picture alone, for a frame in someone's notes.

import { codeButton, shortPlace } from "../editor/problem_view";
import { frameKey } from "../viewer/hang_guard";
import { Viewer } from "../viewer/viewer";
import { element, fill } from "../view/dom";
import type { Project } from "../work/project";

export function showEmbedded(project: Project, time: number | undefined): void {
  const { name, scene } = project.details;
  const errors = element("pre", { class: "embedded-errors", role: "alert" });
  const viewer = new Viewer(project, {
    mode: "embed",
    time,
    key: () => `${frameKey()} ${scene}`,
    onProblems(problems) {
      const lines = problems
        .filter(({ severity }) => severity === "error")
        .map((problem) => {
          const text = [shortPlace(problem), problem.message].filter(Boolean).join(": ");
          return element("div", {}, text, " ", codeButton(problem));
        });
      fill(errors, ...lines);
    },
  });
  document.title = name;
  document.body.append(viewer.element, errors);
}
