// The scene in the preview's page: the glue between the extension's messages and the Viewer. It has the place that
// OpenWork has in glibview.html, but the files and their undo belong to VS Code.

import type { ProblemsModel } from "../../../page/program";
import { Viewer, type ViewedWork, type ViewerOptions } from "../../../page/src/viewer/viewer";
import { sameBytes } from "../../../page/src/work/edits";
import { History, type Direction } from "../../../page/src/work/history";
import { Observable } from "../../../page/src/work/observable";
import type { FromPreview, ToPreview } from "../messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPreview): void; setState(state: object): void };

const vscode = acquireVsCodeApi();
export const tell = (message: FromPreview): void => vscode.postMessage(message);

export class PreviewedScene extends Observable implements ViewedWork {
  readonly files = new Map<string, Uint8Array>();
  readonly details: { scene: string; shape?: string } = { scene: "" };
  readonly viewer: Viewer;
  /** Whether the scene has been loaded with all of its files. Until then, its errors are about files on their way. */
  hasLoaded = false;
  private readonly values = new Map<string, string>();
  /** The steps of the sliders and the view. */
  private history = new History();
  private revision = 0;
  private unansweredLookups = 0;
  /** Whether the latest files came because the program asked for them, and not because the user changed them. */
  private hasNewAnswer = false;
  private told?: { revision: number; problems?: ProblemsModel | null };
  /** What waits for the scene to be loaded. */
  private readonly waiting: (() => void)[] = [];

  /** The page is made once the first scene is known, since a Viewer can't start without one. */
  constructor(first: ToPreview[]) {
    super();
    for (const message of first) this.takeFiles(message);
    this.viewer = new Viewer(this, { chrome: "full", ...this.programCallbacks() });
    this.viewer.listen(() => this.followProgram());
    for (const direction of ["undo", "redo"] as const) this.viewer.takeOver(direction, () => this.travel(direction));
    this.viewer.takeOver("debug", () => tell({ type: "command", command: "glibview.debug" }));
    this.viewer.takeOver("problems", () => tell({ type: "command", command: "workbench.actions.view.problems" }));
  }

  receive(message: ToPreview): void {
    this.takeFiles(message);
    if (message.type === "run") this.waiting.push(() => this.viewer.run(message.action));
    if (message.type === "debug") this.waiting.push(() => this.viewer.sendToDebugAdapter(message.message));
    // Only typing is worth a pause before it is drawn.
    if (message.type === "open" || (message.type === "files" && message.isAnswer)) this.viewer.flush();
    this.emit();
    this.followProgram();
  }

  private takeFiles(message: ToPreview): void {
    if (message.type === "open") {
      this.values.set(message.scene, message.values);
      this.setScene(message.scene);
      this.hasLoaded = false;
    } else if (message.type === "files") {
      for (const path of message.removed) this.files.delete(path);
      for (const { path, bytes } of message.written)
        if (!sameBytes(this.files.get(path), bytes)) this.files.set(path, bytes);
      this.revision = message.revision;
      if (message.isAnswer) this.unansweredLookups--;
      this.hasNewAnswer = message.isAnswer;
    }
  }

  private setScene(scene: string): void {
    Object.assign(this.details, { scene, shape: undefined });
    this.history = new History();
    vscode.setState({ scene });
  }

  private travel(direction: Direction): void {
    for (const edit of this.history[direction]()) if (edit.kind === "controls") this.viewer.restore(edit.after);
  }

  private programCallbacks(): Omit<ViewerOptions, "chrome"> {
    return {
      valuesOf: (scene) => this.values.get(scene) ?? "",
      onValuesChanged: (scene, values) => tell({ type: "values", scene, values }),
      onStep: (step) => this.history.record([{ kind: "controls", scene: this.details.scene, ...step }]),
      onLookups: (lookups) => {
        this.unansweredLookups++;
        tell({ type: "lookups", lookups });
      },
      onFileWritten: (path, bytes) => {
        this.files.set(path, bytes);
        tell({ type: "write", revision: this.revision, path, bytes });
      },
      onSceneChanged: (scene) => {
        this.setScene(scene);
        tell({ type: "sceneChanged", scene });
      },
      onShapeChanged: (shape) => (this.details.shape = shape),
      onEdit: (path, line, column) => tell({ type: "edit", path, line, column }),
      onDownload: (name, content) =>
        tell({
          type: "download",
          name,
          bytes: typeof content === "string" ? new TextEncoder().encode(content) : content,
        }),
      onDebugMessage: (message) => tell({ type: "debug", message }),
      onStopped: () => tell({ type: "halted" }),
    };
  }

  private followProgram(): void {
    const { models, matchesFiles, halt } = this.viewer.state;
    if (!matchesFiles || this.unansweredLookups > 0) return;
    if (!this.hasLoaded) {
      this.hasLoaded = true;
      this.emit();
    }
    const { revision, details, told } = this;
    if (told?.revision !== revision || told.problems !== models?.problems) {
      this.told = { revision, problems: models?.problems };
      // A problem that is in no file of the user's is listed at the top of the scene.
      const top = { file: details.scene, line: 1, column: 1, endLine: 1, endColumn: 1, label: "" };
      const problems = (models?.problems?.items ?? []).map((problem) =>
        this.files.has(problem.where.file) ? problem : { ...problem, where: top },
      );
      tell({ type: "problems", revision, problems });
    }
    // Check my work may have ended before the files that it asked for arrived.
    if (this.hasNewAnswer && models?.workCheck?.isOutOfDate) {
      this.hasNewAnswer = false;
      this.viewer.run("checkWork");
    }
    if (halt && this.waiting.length > 0) tell({ type: "halted" });
    for (const task of this.waiting.splice(0)) task();
  }
}
