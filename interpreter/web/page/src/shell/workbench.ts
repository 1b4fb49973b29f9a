// The source beside the picture, under a bar. On a narrow screen it is one or the other.

import type { ViewModels } from "../../program";
import { SourcePane } from "../editor/source_pane";
import { Viewer, type ViewerOptions } from "../viewer/viewer";
import { button, element } from "../view/dom";
import { download } from "../view/download";
import { splitter } from "../view/splitter";
import type { Project } from "../work/project";
import { zipOf } from "../work/sources";

export async function downloadZip(project: Project): Promise<void> {
  download(`${project.details.name || "scene"}.zip`, await zipOf(project));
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
      onFileWritten: (path, bytes) => project.write(path, bytes),
      onSceneChanged: (scene) => project.change({ scene, presentation: undefined }),
      onDownload: download,
      onEdit: (path, line, column) => {
        this.showSource(true);
        this.source.edit(path, line, column);
      },
    });
    let shown: Partial<ViewModels> = {};
    this.viewer.listen(() => {
      const { models, matchesFiles } = this.viewer.state;
      if (!matchesFiles) return;
      const { files, problems } = models ?? {};
      if (files && files !== shown.files)
        this.source.showUses([...files.sources.map(({ path }) => path), ...files.used]);
      if (files !== shown.files || problems !== shown.problems) this.source.showProblems(problems?.items ?? []);
      shown = { files, problems };
    });
    this.element.append(this.source.element, splitter(this.element), this.viewer.element);
    this.showSource(options.chrome === "full" && !matchMedia("(max-width: 800px)").matches);
  }

  get canvas(): HTMLCanvasElement | undefined {
    return this.viewer.picture.querySelector("canvas") ?? undefined;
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
