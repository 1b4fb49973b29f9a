// The picture alone, for a frame in someone's notes.

import { codeButton } from "../editor/problem_view";
import { frameKey, HangGuard } from "../viewer/hang_guard";
import { Viewer } from "../viewer/viewer";
import { element, fill } from "../view/dom";
import type { Project } from "../work/project";

export function showEmbedded(project: Project, time: number | undefined): void {
  const { name, scene } = project.details;
  const errors = element("pre", { class: "embedded-errors", role: "alert" });
  const guard = new HangGuard(() => `${frameKey()} ${scene}`, false);
  const viewer = new Viewer(project, { chrome: "none", time, guard });
  viewer.listen(() => {
    const problems = viewer.state.models?.problems?.items ?? [];
    const lines = problems
      .filter(({ severity }) => severity === "error")
      .map((problem) =>
        element("div", {}, [problem.where.label, problem.message].filter(Boolean).join(": "), " ", codeButton(problem)),
      );
    fill(errors, ...lines, viewer.state.models?.picture.failure || false);
  });
  document.title = name;
  document.body.append(viewer.element, errors);
}
