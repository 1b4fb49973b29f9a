// One project, open: the glue between its files, its editor and the program that draws it.

import type { FixModel, Snapshot, ViewModels } from "../../program";
import { Editor } from "../editor/editor";
import { download } from "../view/download";
import { announce, notify } from "../view/notices";
import { frameKey, HangGuard } from "../viewer/hang_guard";
import { Viewer, type ViewerOptions } from "../viewer/viewer";
import type { Autosaver } from "./autosaver";
import { readListing } from "./disk";
import { takeDrops } from "./drops";
import { changesFiles, type Edit } from "./edits";
import { addFiles } from "./file_actions";
import { FolderWatch } from "./folder_watch";
import type { Conflict } from "./merge";
import { Observable } from "./observable";
import { isGlib, isModel, isProgram } from "./paths";
import { keepPicture } from "./picture";
import type { Change, FileMap, Project } from "./project";
import { downloadZip, firstScene } from "./sources";
import type { Direction } from "./history";
import { bindUndoKeys } from "./undo_keys";
import { readStorage, writeStorage } from "./web_storage";

export class OpenWork extends Observable {
  readonly editor: Editor;
  readonly viewer: Viewer;
  readonly folder?: FolderWatch;
  /** An exported page has been edited since its zip was last downloaded. */
  hasChangesToLose = false;
  private readonly closing = new AbortController();
  private shownModels: Partial<ViewModels> = {};

  /** An exported page has no `autosaver`. */
  private constructor(
    readonly project: Project,
    readonly autosaver: Autosaver | undefined,
    time?: number,
  ) {
    super();
    const { signal } = this.closing;
    const { scene, folder } = project.details;
    const lastPath = autosaver?.status === "kept" ? readStorage("sessionStorage", "file") : "";
    this.editor = new Editor(project, project.files.has(lastPath) ? lastPath : scene);
    this.viewer = new Viewer(project, {
      chrome: autosaver ? "full" : "viewer",
      time,
      guard: new HangGuard(() => autosaver?.id ?? `${frameKey()} ${scene}`, !!autosaver, signal),
      beforeDrawing: autosaver && (() => autosaver.settled()),
      ...this.programCallbacks(),
    });
    this.viewer.listen(() => this.followProgram());
    this.folder = folder && new FolderWatch(project, folder, (conflict) => this.tellConflict(conflict, "your folder"));
    const stopListening = project.listen((change) => this.followProject(change));
    signal.addEventListener("abort", stopListening);
    bindUndoKeys((direction) => this.requestTravel(direction), signal);
    this.followProject({ origin: "tab", edits: [] });
  }

  static stored(autosaver: Autosaver): OpenWork {
    const work = new OpenWork(autosaver.project, autosaver);
    const { editor, closing } = work;
    const stopListening = autosaver.listen((event) => {
      if (event.kind === "conflict") work.tellConflict(event.conflict, "another tab");
      if (event.kind !== "values not stored" || autosaver.status === "failed") return;
      const text = `${event.errorText}, so the sliders' values will be lost when the page closes. Use Save to file to keep them.`;
      notify("values", "warning", text);
    });
    closing.signal.addEventListener("abort", stopListening);
    editor.listen(() => writeStorage("sessionStorage", "file", editor.path));
    editor.setShown(!matchMedia("(max-width: 800px)").matches);
    keepPicture(autosaver, work.viewer, closing.signal);
    return work;
  }

  /** The scene of an exported page, which leaves the browser's stored work alone. */
  static exported(project: Project, time?: number): OpenWork {
    const work = new OpenWork(project, undefined, time);
    window.addEventListener("beforeunload", (event) => {
      if (work.hasChangesToLose) event.preventDefault();
    });
    takeDrops(async (dropped) => {
      if (!(dropped instanceof Map)) throw new Error("This page holds one scene. It takes files, but not a folder.");
      await work.take(await readListing(dropped));
    });
    return work;
  }

  close(): void {
    this.closing.abort();
    this.folder?.stop();
    this.viewer.close();
    this.editor.close();
  }

  get canUndo(): boolean {
    return this.project.history.canUndo;
  }

  get canRedo(): boolean {
    return this.project.history.canRedo;
  }

  undo(): void {
    this.requestTravel("undo");
  }

  redo(): void {
    this.requestTravel("redo");
  }

  /** Carries out a fix of one of the program's problems. */
  applyFix(fix: FixModel): void {
    this.editor.applyFix(fix);
  }

  draw(scene: string): void {
    this.editor.select(scene);
    this.project.change({ scene });
  }

  /** Adds files that were dropped or picked. A model among them is what shaders without a scene are then drawn on. */
  async take(files: FileMap): Promise<void> {
    const model = (await addFiles(this, files)).find(isModel);
    const { scene } = this.project.details;
    if (model !== undefined && !isGlib(scene) && !isProgram(scene)) this.viewer.dropModel(model);
  }

  async downloadZip(): Promise<void> {
    await downloadZip(this.project);
    this.hasChangesToLose = false;
    this.emit();
  }

  private programCallbacks(): Omit<ViewerOptions, "chrome"> {
    const { project } = this;
    return {
      valuesOf: (scene) => project.values.get(scene) ?? "",
      onValuesChanged: (scene, text) => project.setValues(scene, text),
      onStep: (step) => project.edit([{ kind: "controls", scene: project.details.scene, ...step }]),
      onFileWritten: (path, bytes, values) => this.takeSavedFile(path, bytes, values),
      onSceneChanged: (scene) => project.change({ scene, presentation: undefined }),
      onShapeChanged: (shape) => project.edit([project.detailsEdit({ shape })]),
      onEdit: (path, line, column) => this.editor.showPlace(path, line, column),
      onAction: (action) => {
        if (action === "undo" || action === "redo") this.travel(action);
        if (action === "open") location.hash = "";
      },
      onDownload: download,
    };
  }

  /** Undoing a save gives the file its old text, and leaves the sliders where they were: unsaved again. */
  private takeSavedFile(path: string, bytes: Uint8Array, values: Snapshot): void {
    const { project } = this;
    const { scene } = project.details;
    const edits: Edit[] = [
      { kind: "controls", scene, before: values, after: values },
      ...project.editsFor(path, bytes),
    ];
    project.edit(project.files.has(path) ? edits : [...edits, project.detailsEdit({ scene: path })]);
  }

  /**
   * The program makes one step of a quick series of nudges, and may not have reported the last of them yet. So an undo
   * goes by way of the program, which hands it back after that step. It doesn't if the user would have to wait.
   */
  private requestTravel(direction: Direction): void {
    const { phase, halt, busySeconds } = this.viewer.state;
    const wouldWait = phase === "loading" || halt !== undefined || busySeconds !== undefined;
    if (wouldWait || this.editor.documents.view.hasFocus) this.travel(direction);
    else this.viewer.run(direction);
  }

  private travel(direction: Direction): void {
    const isPossible = direction === "undo" ? this.canUndo : this.canRedo;
    announce(isPossible ? { undo: "Undone", redo: "Redone" }[direction] : `There is nothing to ${direction}`);
    this.editor.reveal(() => this.project.travel(direction));
  }

  private followProject({ origin, edits, valuesOf }: Change): void {
    const { project, viewer } = this;
    const { name, scene } = project.details;
    for (const edit of origin === "history" ? edits : [])
      if (edit.kind === "controls" && edit.scene === scene) viewer.restore(edit.after);
    if (origin === "tab" && valuesOf === scene) viewer.reloadValues(project.values.get(scene) ?? "");
    if (!scene && project.files.size > 0 && (edits.length === 0 || edits.some(changesFiles))) void this.findScene();
    this.hasChangesToLose ||= !this.autosaver && edits.some(changesFiles);
    document.title = this.autosaver ? `${name} · glibview` : name;
    this.emit();
  }

  private async findScene(): Promise<void> {
    const { project } = this;
    const scene = await firstScene(project.files);
    if (!project.details.scene && project.files.has(scene)) project.change({ scene }, "folder");
  }

  private followProgram(): void {
    const { models, matchesFiles } = this.viewer.state;
    if (!matchesFiles) return;
    const { files, problems } = models ?? {};
    if (files) this.editor.showUses([...files.sources.map(({ path }) => path), ...files.used, ...files.missing]);
    if (files !== this.shownModels.files || problems !== this.shownModels.problems)
      this.editor.showProblems(problems?.items ?? []);
    this.shownModels = { files, problems };
  }

  private tellConflict({ path, copy }: Conflict, where: string): void {
    const text = `The same part of ${path} was changed both here and in ${where}. It now has the text from there, and yours from here is in ${copy}.`;
    notify(`conflict ${path}`, "warning", text, { label: "Show mine", run: () => this.editor.showPlace(copy) });
  }
}
