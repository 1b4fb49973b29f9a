// The page's client of the program. It follows one work, and draws its scene on a canvas. All else that the user sees
// is in `state`, for the page to show as HTML, and all that the user does goes back through send().
//
// The program may be ended at any time: when it hangs, when the browser takes its WebGL context, or to spare one. So the
// viewer always has what a new instance needs in order to go on: the files, the unsaved values, the view and the clock.

import type { Action, Command, Event, Focus, Snapshot, ViewModels } from "../../program";
import { exportedPage } from "../packed";
import { showHalt, type Halt } from "./halt_card";
import { actionOfKey, hasCommandKey } from "./keys";
import type { ViewedWork, ViewerOptions } from "./options";
import { setPageState, type PageState } from "./page_state";
import { Session } from "./session";
import { Stage } from "./stage";

export type { ViewedWork, ViewerOptions } from "./options";

export interface ViewerState {
  /** The value of `data-state`. */
  phase: PageState;
  /** A model keeps its identity until it changes. There are none before the first update, or after a halt. */
  models?: ViewModels;
  /** Why the program isn't running. The viewer shows this itself, in the picture's place. */
  halt?: Halt;
  /** How long the present frame or compile has taken, if that is long. restart() ends it. */
  busySeconds?: number;
  /** The places in the models are those of the work's present text, so they can be marked in the editor. */
  matchesFiles: boolean;
  /** The models take account of every command that has been sent. */
  isSettled: boolean;
}

/** An edit is drawn once typing has paused for this long. */
const debounceMs = 250;
/** An edit ends a frame that has taken this long. The time doubles at each try, so that a slow frame can end. */
const hangSeconds = 3;

/** An embed on the main thread asks again this often for a context that it has lost, and waits longer each time. */
const mostEvictions = 3;
const evictionWaitMs = 1000;

/** What a new instance is opened with, in place of the work's own. */
interface Resumption {
  scene: string;
  manifest?: string;
  values: string;
}

export class Viewer {
  state: ViewerState = { phase: "loading", matchesFiles: false, isSettled: true };
  private readonly closing = new AbortController();
  private readonly stage = new Stage((command) => this.send(command), this.closing.signal);
  /** The box to put in the page. */
  readonly element = this.stage.element;
  /** Lies exactly on the picture, and has the keyboard for the scene. Overlays can be put into it. */
  readonly picture = this.stage.picture;
  private readonly haltPlace = this.element.appendChild(
    Object.assign(document.createElement("div"), { className: "halt" }),
  );
  private readonly listeners = new Set<() => void>();
  private readonly frameListeners = new Set<(bitmap: ImageBitmap) => void>();
  private readonly actionHandlers = new Map<Action, () => void>();
  /** The commands that say what is in sight. A new instance is sent them again. */
  private readonly standing = new Map<Command["type"], Command>();
  private session?: Session;
  private halt?: Halt;
  private isSuspended: boolean;
  private resumption?: Resumption;
  /** The scene and the shape that the session has. */
  private opened = { scene: "", shape: "" };
  private debounceTimer?: number;
  private hangs = 0;
  private evictions = 0;

  constructor(
    private readonly work: ViewedWork,
    private readonly options: ViewerOptions,
  ) {
    const { signal } = this.closing;
    this.isSuspended = options.startsSuspended ?? false;
    this.picture.role = "application";
    this.picture.ariaLabel = "The picture. Shift and an arrow key turn the scene";
    this.picture.addEventListener(
      "keydown",
      (event) => event.target === this.picture && this.handleKey(event, "scene"),
    );
    // A drag of any slider in the page is one step to undo.
    for (const type of ["pointerdown", "pointerup", "pointercancel"] as const)
      window.addEventListener(
        type,
        (event) => event.isPrimary && this.send({ type: "hold", isHeld: type === "pointerdown" }),
        {
          capture: true,
          signal,
        },
      );
    signal.addEventListener(
      "abort",
      work.listen(() => this.scheduleFlush()),
    );
    if (options.guard?.hungBefore)
      this.stopWith({
        title: "This scene hasn't been drawn",
        text: "Last time, the page hung or the graphics stopped.",
        retry: "Draw it",
      });
    else this.restart();
  }

  close(): void {
    this.closing.abort();
    this.stop();
  }

  /** Calls `listener` whenever `state` has been replaced. Returns a function that stops that. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** A command does nothing while the program isn't running. */
  send(command: Command): void {
    if (command.type === "showPipeline" || command.type === "showThumbnails") this.standing.set(command.type, command);
    // These write a file, or read them all, so the program must have the latest text.
    if (
      command.type === "savePreset" ||
      (command.type === "run" && ["save", "exportPage", "checkWork"].includes(command.action))
    )
      this.flush();
    if (this.session?.isRunning && !this.isInWorker && this.state.phase !== "loading")
      this.options.guard?.report("drawing");
    this.session?.send({ type: "apply", command });
  }

  run(action: Action): void {
    const handler = this.actionHandlers.get(action);
    if (handler) handler();
    else this.send({ type: "run", action });
  }

  /** Has run() call `handler` for an action, and leave the program alone, until the returned function is called. */
  takeOver(action: Action, handler: () => void): () => void {
    this.actionHandlers.set(action, handler);
    return () => this.actionHandlers.delete(action);
  }

  get isInWorker(): boolean {
    return this.session?.isInWorker ?? false;
  }

  /** Runs the action of a key, if it has one while `focus` has the keyboard. Returns whether it had. */
  handleKey(event: KeyboardEvent, focus: Focus): boolean {
    const action = event.defaultPrevented ? undefined : actionOfKey(this.state.models?.actions ?? [], event, focus);
    if (!action) return false;
    event.preventDefault();
    this.run(action);
    return true;
  }

  /** Passes on a message of the Debug Adapter Protocol, from an editor's debugger. */
  sendToDebugAdapter(message: string): void {
    this.session?.send({ type: "debugRequest", message });
  }

  /** With `false`, the wheel and fingers scroll the page that the viewer is in. */
  setCapturesScrolling(captures: boolean): void {
    this.stage.setCapturesScrolling(captures);
  }

  /** Shows one side of a step. Call this after the work's files have been changed back, if they belong to the step. */
  restore(snapshot: Snapshot): void {
    this.flush();
    this.send({ type: "restore", snapshot });
  }

  /** Takes the scene's unsaved values from another tab. */
  reloadValues(values: string): void {
    this.flush();
    if (this.resumption) this.resumption.values = values;
    this.session?.send({ type: "replaceValues", values });
  }

  /** Puts shaders that have no scene on this model of the work. Otherwise the model is opened by itself. */
  dropModel(path: string): void {
    this.flush();
    this.send({ type: "dropFiles", files: [path] });
  }

  /**
   * Calls `listener` with the present picture, and then with each new one, until the returned function is called. A
   * bitmap lasts only for the call.
   */
  listenToFrames(listener: (bitmap: ImageBitmap) => void): () => void {
    this.frameListeners.add(listener);
    this.session?.copyFrames(true);
    return () => {
      if (this.frameListeners.delete(listener) && this.frameListeners.size === 0) this.session?.copyFrames(false);
    };
  }

  /** Ends the program, and gives its WebGL context and its memory back, until resume(). `state` stays as it is. */
  suspend(): void {
    this.isSuspended = true;
    this.stop();
  }

  resume(): void {
    if (!this.isSuspended) return;
    this.isSuspended = false;
    if (!this.halt) this.restart();
  }

  /** Ends the program, whatever it is doing, and goes on with a new one. */
  restart(): void {
    this.stop();
    this.halt = undefined;
    if (!this.work.details.scene) {
      this.stopWith({
        title: "There is no scene here",
        text: "Add a .glib, a shader or a model: drop one here, or make a new file.",
      });
    } else if (!this.isSuspended) {
      const session = this.newSession();
      this.start(session).catch((error: unknown) => {
        const text = error instanceof Error ? error.message : String(error);
        if (session === this.session) this.stopWith({ title: "glibview can't draw here", text, retry: "Try again" });
      });
    }
    this.publish();
  }

  /** Gives the program all that has changed in the work, without waiting for a pause in the typing. */
  flush(): void {
    const { session, work, opened } = this;
    clearTimeout(this.debounceTimer);
    this.debounceTimer = undefined;
    if (!session?.isRunning) return;
    const { scene, shape = "" } = work.details;
    if (!scene) {
      this.restart();
      return;
    }
    const isRenamed = session.files.has(opened.scene) && !work.files.has(opened.scene) && !session.files.has(scene);
    if (isRenamed && this.resumption) this.resumption.scene = scene;
    session.sendFiles(work.files);
    if (scene !== opened.scene) this.open(session, scene);
    else if (shape !== opened.shape) this.send({ type: "chooseShape", shape });
    this.opened = { scene, shape };
    this.publish();
  }

  private newSession(): Session {
    const session: Session = new Session({
      onUpdate: (events, before) => {
        for (const event of events) this.handleEvent(session, event);
        if (session === this.session) this.followModels(session, before);
      },
      onBusy: () => this.handleBusy(session),
      onFrame: (bitmap) => {
        for (const listener of [...this.frameListeners]) listener(bitmap);
        bitmap.close();
      },
      onContextLost: () => this.loseContext(),
      onCrash: (cause) => this.fail("glibview has crashed", `${cause}.`),
    });
    return (this.session = session);
  }

  private async start(session: Session): Promise<void> {
    const instance = await session.start(
      { type: "start", chrome: this.options.chrome, hasCommandKey },
      this.options.beforeDrawing?.(),
    );
    if (!instance) return;
    this.stage.setCanvas(instance.canvas);
    this.stage.measure();
    for (const command of this.standing.values()) this.send(command);
    if (this.frameListeners.size > 0) session.copyFrames(true);
    this.flush();
  }

  private open(session: Session, scene: string): void {
    const { presentation = "", shape = "" } = this.work.details;
    const resumed = this.resumption?.scene === scene ? this.resumption : undefined;
    const { manifest = presentation, values } = (this.resumption = resumed ?? {
      scene,
      values: this.options.valuesOf?.(scene) ?? "",
    });
    const seconds = this.options.time ?? null;
    session.send({ type: "openScene", path: scene, manifest, values, shape, seconds, isResumed: !!resumed });
  }

  private stop(): void {
    if (this.session) this.options.onStopped?.();
    this.session?.stop();
    this.session = undefined;
    this.opened = { scene: "", shape: "" };
    clearTimeout(this.debounceTimer);
    this.debounceTimer = undefined;
    this.stage.setCanvas(undefined);
    this.options.guard?.report("stopped");
  }

  private stopWith(halt: Halt): void {
    this.stop();
    this.halt = halt;
    this.publish();
  }

  private fail(title: string, cause: string): void {
    const reassurance = this.options.chrome === "full" ? " Your files are as you left them." : "";
    this.stopWith({ title, text: cause + reassurance, retry: "Draw again" });
    this.options.guard?.report("failed");
  }

  private loseContext(): void {
    // The browser takes a context from one embed in order to give it to another, which may soon be done with it.
    if (this.options.chrome === "none" && !this.isInWorker && this.evictions < mostEvictions) {
      this.stop();
      setTimeout(() => this.session ?? this.restart(), evictionWaitMs * 2 ** this.evictions++);
      return;
    }
    if (!document.hidden || this.state.phase === "loading") {
      this.fail("The graphics have stopped", "A shader that takes too long can cause that.");
      return;
    }
    // A hidden page draws nothing, so the scene isn't to blame.
    this.stop();
    document.addEventListener("visibilitychange", () => this.restart(), { once: true, signal: this.closing.signal });
  }

  private scheduleFlush(): void {
    const { session, work, opened, halt } = this;
    const { scene, shape = "" } = work.details;
    if (halt && !halt.retry && scene) this.restart();
    if (!session?.isRunning) return;
    // The work also changes in ways that the program doesn't see, as when it stores the values.
    if (scene === opened.scene && shape === opened.shape && session.differences(work.files).length === 0) return;
    clearTimeout(this.debounceTimer);
    const timer = window.setTimeout(() => {
      void Promise.resolve(this.options.beforeDrawing?.()).then(() => {
        if (timer === this.debounceTimer) this.flush();
      });
    }, debounceMs);
    this.debounceTimer = timer;
    this.publish();
  }

  /** The edit that waits behind a hung frame may be the one that ends the hang. */
  private handleBusy(session: Session): void {
    if (session.isInWorker && !session.hasSeenFiles && (session.busySeconds ?? 0) >= hangSeconds * 2 ** this.hangs) {
      this.hangs++;
      this.restart();
    } else {
      this.publish();
    }
  }

  private handleEvent(session: Session, event: Event): void {
    const { options, resumption } = this;
    switch (event.type) {
      case "fileWritten": {
        // What was typed meanwhile wins, and is on its way to the program.
        const isTypedOver = session.files.get(event.path) !== this.work.files.get(event.path);
        session.files.set(event.path, event.bytes);
        if (!isTypedOver) options.onFileWritten?.(event.path, event.bytes, event.values);
        break;
      }
      case "valuesChanged":
        if (resumption && resumption.scene === event.scene) resumption.values = event.values;
        if (this.work.files.has(event.scene)) options.onValuesChanged?.(event.scene, event.values);
        break;
      case "sessionChanged":
        if (resumption && session.hasSeenFiles) resumption.manifest = event.manifest;
        break;
      case "stepTaken":
        options.onStep?.(event.step);
        break;
      case "pictureSaved":
        options.onDownload?.(event.name, event.bytes);
        break;
      case "sceneExported":
        options.onDownload?.(event.name, exportedPage(event.zip));
        break;
      case "editWanted":
        options.onEdit?.(event.path, event.line, event.column);
        break;
      case "actionWanted":
        options.onAction?.(event.action);
        break;
      case "filesLookedFor":
        options.onLookups?.(event.lookups);
        break;
      case "debugReply":
        options.onDebugMessage?.(event.message);
        break;
      case "openingFailed":
        this.stopWith({ title: "This page can't be opened", text: event.reason, retry: "Try again" });
    }
  }

  /** Reports what the program has chosen by itself. */
  private followModels({ models, hasSeenFiles }: Session, before: ViewModels | undefined): void {
    if (models && models.picture !== before?.picture) this.stage.show(models.picture);
    const { path = "", shape = "", serial } = models?.scene ?? {};
    if (hasSeenFiles && path !== this.opened.scene && this.work.files.has(path)) {
      this.opened.scene = path;
      this.resumption = { scene: path, values: "" };
      this.options.onSceneChanged?.(path);
    } else if (
      before &&
      before.scene.serial === serial &&
      shape !== before.scene.shape &&
      shape !== this.opened.shape
    ) {
      this.opened.shape = shape;
      this.options.onShapeChanged?.(shape);
    }
    this.publish();
  }

  private publish(): void {
    const { session, halt, state: before } = this;
    const sceneState =
      session?.hasSeenFiles && this.debounceTimer === undefined ? session.models?.scene.state : undefined;
    const isLoaded = sceneState === "drawn" || sceneState === "error" || sceneState === "gpuReset";
    const outcome = sceneState === "drawn" ? "drawn" : "error";
    const phase = halt || isLoaded ? outcome : "loading";
    if (isLoaded) this.hangs = 0;
    // While a new instance starts, the panels go on showing the models of the last.
    const models = halt ? undefined : (session?.models ?? before.models);
    this.state = {
      phase,
      models,
      halt,
      busySeconds: session?.busySeconds,
      matchesFiles: isLoaded || !!halt,
      isSettled: session?.isSettled ?? true,
    };
    if (halt !== before.halt) showHalt(this.haltPlace, halt, () => this.restart());
    setPageState(phase);
    // A tab that is duplicated gets a copy of the guard's flag, so the flag must be down while the user does nothing.
    const activity =
      phase === "loading" ? "loading" : session?.isInWorker || session?.isSettled ? "stopped" : "drawing";
    if (session?.isRunning) this.options.guard?.report(activity);
    for (const listener of [...this.listeners]) listener();
  }
}
