// The program on its canvas, following one project; or, when it can't run, a card that says why.

import type { Host, Mode, Problem, Program, SceneState, SourceRange } from "../../program";
import { exportedPage } from "../packed";
import { button, card, element, fill, primary } from "../view/dom";
import { download } from "../view/download";
import { messageOf } from "../view/notices";
import type { Project } from "../work/project";
import { HangGuard } from "./hang_guard";
import { isTrap, newProgram } from "./new_program";
import { setPageState, type PageState } from "./page_state";

/** The paths that these callbacks get are relative to the project. */
export interface ViewerOptions extends Partial<Pick<Host, "onEdit" | "onWantsScene" | "keepState" | "restoreState">> {
  mode: Mode;
  time?: number;

  /** Names the scene to the hang guard. */
  key: () => string;
  /** Awaited before a change is drawn, so that a shader that hangs is already stored. */
  beforeDrawing?: () => Promise<void>;
  onProblems?: (problems: Problem[]) => void;
  onUses?: (texts: string[]) => void;
}

const root = "/scene/";
const inProject = (path: string) => (path.startsWith(root) ? path.slice(root.length) : path);

function problemInProject(problem: Problem): Problem {
  const moved = <Place extends SourceRange>(place: Place): Place => ({ ...place, file: inProject(place.file) });
  return {
    ...moved(problem),
    related: problem.related.map(moved),
    fixes: problem.fixes.map((fix) => ({ ...fix, edits: fix.edits.map(moved) })),
  };
}

/** An edit is drawn once typing has paused for this long. */
const debounceMs = 250;

const withoutWebGl =
  "This browser isn't giving the page WebGL 2. Turn on graphics acceleration in its settings and restart it, " +
  "or open this file in a recent Chrome or Firefox.";

export class Viewer {
  readonly element = element("div", { class: "viewer" });
  canvas?: HTMLCanvasElement;
  private program?: Program;
  private readonly closing = new AbortController();
  private readonly guard: HangGuard;
  /** Counts starts and stops, so that a program that was left behind is ignored. */
  private run = 0;
  private scene = "";
  private state: PageState = "loading";
  /** Each file as the program has it. */
  private readonly sent = new Map<string, Uint8Array>();
  private uses: string[] = [];
  /** The problems that have not been passed on yet. */
  private problems?: Problem[];
  private timer?: number;
  private wantsScene = false;
  /** A dropped model, which waits until the program has its file. */
  private droppedModel?: string;

  constructor(
    private readonly project: Project,
    private readonly options: ViewerOptions,
  ) {
    this.guard = new HangGuard(options.key, options.mode === "workspace", this.closing.signal);
    const stopListening = project.listen(() => this.scheduleSync());
    this.closing.signal.addEventListener("abort", stopListening);
    const { signal } = this.closing;
    window.addEventListener("error", ({ error }) => this.handleTrap(error), { signal });
    window.addEventListener("unhandledrejection", ({ reason }) => this.handleTrap(reason), { signal });
    if (this.guard.hungBefore)
      this.halt("This scene hasn't been drawn", "Last time, the page hung or the graphics stopped.", "Draw it");
    else void this.start();
  }

  close(): void {
    this.closing.abort();
    this.stop();
  }

  /** Puts shaders that have no scene on this model. */
  dropModel(path: string): void {
    this.droppedModel = path;
    this.scheduleSync();
  }

  private async start(): Promise<void> {
    this.stop();
    this.wantsScene = !this.project.details.scene;
    if (this.wantsScene) {
      this.halt("There is no scene here", "Add a .glib, a shader or a model: drop one here, or make a new file.");
      return;
    }
    const run = this.run;
    this.setState("loading");
    try {
      const program = await newProgram((reason) => {
        // The program is still in the middle of a call, so it is stopped later.
        if (run === this.run) setTimeout(() => this.fail("glibview has crashed", messageOf(reason)));
      });
      await this.options.beforeDrawing?.();
      if (run === this.run) this.mount(program);
    } catch (error) {
      if (run === this.run) this.halt("glibview can't draw here", messageOf(error), "Try again");
    }
  }

  private mount(program: Program): void {
    const run = this.run;
    const label = this.options.mode === "embed" ? "The picture" : "The picture and its controls. F1 lists the keys";
    const canvas = element("canvas", { tabindex: "0", role: "application", "aria-label": label });
    canvas.addEventListener("webglcontextlost", () => {
      if (run === this.run) this.loseContext();
    });
    fill(this.element, canvas);
    const refusal = program.start(canvas, this.host(run), this.options.mode, this.options.time);
    if (refusal) throw new Error(canvas.getContext("webgl2") ? refusal : withoutWebGl);
    this.program = program;
    this.canvas = canvas;
    this.sync();
  }

  private stop(): void {
    const [program, canvas] = [this.program, this.canvas];
    this.program = this.canvas = undefined;
    try {
      program?.stop();
    } catch {
      // A program that has crashed has stopped already.
    }
    this.run++;
    // A page has few contexts, and they are collected late.
    const context = canvas?.getContext("webgl2");
    if (context?.isContextLost() === false) context.getExtension("WEBGL_lose_context")?.loseContext();
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sent.clear();
    this.problems = undefined;
    this.scene = "";
    this.guard.report("stopped");
  }

  private loseContext(): void {
    if (!document.hidden || this.state === "loading") {
      this.fail("The graphics have stopped", "A shader that takes too long can cause that.");
      return;
    }
    // A hidden page draws nothing, so the scene isn't to blame.
    this.stop();
    document.addEventListener("visibilitychange", () => void this.start(), { once: true, signal: this.closing.signal });
  }

  private handleTrap(error: unknown): void {
    if (this.program && isTrap(error)) this.fail("glibview has crashed", `${messageOf(error)}.`);
  }

  private fail(title: string, cause: string): void {
    const reassurance = this.options.mode === "workspace" ? " Your files are as you left them." : "";
    this.halt(title, cause + reassurance, "Draw again");
    this.guard.report("failed");
  }

  private halt(title: string, text: string, retry?: string): void {
    this.stop();
    const again = retry !== undefined && button(retry, () => this.start(), primary);
    fill(this.element, Object.assign(card(title, text, again), { role: "alert" }));
    this.setState("error");
    this.options.onProblems?.([]);
  }

  private scheduleSync(): void {
    if (this.wantsScene && this.project.details.scene) void this.start();
    if (!this.program) return;
    clearTimeout(this.timer);
    const timer = window.setTimeout(() => {
      void Promise.resolve(this.options.beforeDrawing?.()).then(() => {
        if (timer === this.timer) this.sync();
      });
    }, debounceMs);
    this.timer = timer;
    setPageState("loading");
  }

  /** Gives the program all that has changed. */
  private sync(): void {
    const { program, project, sent } = this;
    this.timer = undefined;
    if (!program) return;
    if (!project.details.scene) {
      void this.start();
      return;
    }
    this.reportProblems();
    this.problems = undefined;
    const removed = [...sent.keys()].filter((path) => !project.files.has(path));
    const written = [...project.files].filter(([path, bytes]) => sent.get(path) !== bytes);
    if (removed.length + written.length > 0) this.setState("loading");
    for (const path of removed) {
      sent.delete(path);
      program.removeFile(root + path);
    }
    for (const [path, bytes] of written) {
      sent.set(path, bytes);
      program.writeFile(root + path, bytes);
    }
    if (this.scene !== project.details.scene) this.open(program, project.details.scene);
    else if (this.droppedModel !== undefined) program.dropModel(root + this.droppedModel);
    this.droppedModel = undefined;
    setPageState(this.state);
  }

  private open(program: Program, scene: string): void {
    this.scene = scene;
    this.setState("loading");
    const failure = program.openScene(root + scene, this.project.details.presentation ?? "");
    if (failure) this.halt("This page can't be opened", failure);
  }

  /**
   * Problems in text that has since been edited would be marked in the wrong places. They wait, since the edit may be
   * undone.
   */
  private reportProblems(): void {
    if (!this.problems || this.uses.some((path) => this.sent.get(path) !== this.project.files.get(path))) return;
    this.options.onProblems?.(this.problems);
    this.problems = undefined;
  }

  private setState(state: SceneState): void {
    this.state = state === "gpu-reset" ? "error" : state;
    const outcome = state === "gpu-reset" ? "failed" : "drawing";
    if (this.program) this.guard.report(state === "loading" ? "loading" : outcome);
    if (this.timer === undefined) setPageState(this.state);
  }

  private host(run: number): Host {
    const { options, project } = this;
    const isCurrent = () => run === this.run;
    return {
      onState: (state) => {
        if (isCurrent()) this.setState(state);
      },
      onProblems: (problems) => {
        if (!isCurrent()) return;
        this.problems = problems.map(problemInProject);
        this.reportProblems();
      },
      onOpened: (fullPath, texts, used) => {
        const scene = inProject(fullPath);
        if (isCurrent() && scene !== this.scene && project.files.has(scene)) {
          this.scene = scene;
          project.change({ scene, presentation: undefined });
        }
        this.uses = [...texts, ...used].map(inProject);
        options.onUses?.(this.uses);
      },
      onFileWritten: (fullPath, bytes) => {
        const path = inProject(fullPath);
        // What was typed meanwhile wins, and is on its way to the program.
        const isTypedOver = this.sent.get(path) !== project.files.get(path);
        this.sent.set(path, bytes);
        if (!isTypedOver) project.write(path, bytes);
      },
      onEdit: (path, line, column) => options.onEdit?.(inProject(path), line, column),
      onDownload: download,
      onExport: (name, payload) => download(name, exportedPage(payload)),
      onWantsScene: () => setTimeout(() => options.onWantsScene?.()),
      keepState: (key, text) => options.keepState?.(key, text),
      restoreState: (key) => options.restoreState?.(key) ?? "",
    };
  }
}
