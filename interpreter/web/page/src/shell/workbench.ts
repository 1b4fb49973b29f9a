// The source beside the picture, under a bar. On a narrow screen it is one or the other.

import { SourcePane } from "../editor/source_pane";
import { newProgram } from "../viewer/new_program";
import { Viewer, type ViewerOptions } from "../viewer/viewer";
import { button, element } from "../view/dom";
import { download } from "../view/download";
import { splitter } from "../view/splitter";
import type { Project } from "../work/project";
import { zipOf } from "../work/sources";

export async function downloadZip(project: Project): Promise<void> {
  download(`${project.details.name || "scene"}.zip`, zipOf(await newProgram(), project));
}

export class Workbench {
  readonly element = element("main", { class: "workbench" });
  readonly sourceButton = button("Source", () => this.showSource(this.source.element.hidden));
  readonly source: SourcePane;
  readonly viewer: Viewer;

  constructor(project: Project, options: ViewerOptions, firstPath: string, onSelect?: (path: string) => void) {
    this.source = new SourcePane(project, firstPath, onSelect);
    this.viewer = new Viewer(project, {
      ...options,
      onProblems: (problems) => this.source.showProblems(problems),
      onUses: (texts) => this.source.showUses(texts),
      onEdit: (path, line, column) => {
        this.showSource(true);
        this.source.edit(path, line, column);
      },
    });
    this.element.append(this.source.element, splitter(this.element), this.viewer.element);
    this.showSource(options.mode === "workspace" && !matchMedia("(max-width: 800px)").matches);
  }

  close(): void {
    this.viewer.close();
    this.source.close();
  }

  private showSource(isShown: boolean): void {
    this.source.element.hidden = !isShown;
    this.element.classList.toggle("with-source", isShown);
    this.sourceButton.ariaPressed = String(isShown);
  }
}
