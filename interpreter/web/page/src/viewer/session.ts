// One run of the program: the files that it has been sent, and the models that it has sent back.

import type { Event, Input, Update, ViewModels } from "../../program";
import { launch, type Instance } from "./launcher";
import { pack, unpack } from "./packets";
import type { FromRuntime } from "./runtime";

export interface SessionListener {
  /** The events come before the models that they led to. */
  onUpdate(events: Event[], before: ViewModels | undefined): void;
  /** `busySeconds` has changed. */
  onBusy(): void;
  onFrame(bitmap: ImageBitmap): void;
  onContextLost(): void;
  onCrash(cause: string): void;
}

/** Work that ends sooner than this goes unmentioned. */
const briefMs = 400;

export class Session {
  models?: ViewModels;
  /** How long the present frame or compile has taken, if that is long enough to mention. */
  busySeconds?: number;
  /** Each file as the program has it. */
  readonly files = new Map<string, Uint8Array>();
  private instance?: Instance;
  private isStopped = false;
  private sent = 0;
  private handled = 0;
  /** The number of inputs up to the last one that may have started a load. */
  private sentToLastFile = 0;
  private busyTimer?: number;

  constructor(private readonly listener: SessionListener) {}

  /** Sends `first` once `ready` has resolved. Resolves to the instance, or to nothing if the session was stopped. */
  async start(first: Input, ready?: Promise<void>): Promise<Instance | undefined> {
    const [instance] = await Promise.all([launch(true, (message) => this.receive(message)), ready]);
    if (this.isStopped) instance.stop();
    else this.instance = instance;
    this.send(first);
    return this.instance;
  }

  stop(): void {
    this.isStopped = true;
    this.instance?.stop();
    this.instance = undefined;
    clearInterval(this.busyTimer);
  }

  get isRunning(): boolean {
    return !!this.instance;
  }

  get isInWorker(): boolean {
    return !!this.instance?.isInWorker;
  }

  /** Whether the models take account of every input. */
  get isSettled(): boolean {
    return this.handled === this.sent;
  }

  /** Whether the models take account of every file, and of the scene that was opened last. */
  get hasSeenFiles(): boolean {
    return this.handled >= this.sentToLastFile;
  }

  send(input: Input): void {
    if (!this.instance) return;
    this.instance.post({ type: "input", packet: pack(input) });
    this.sent++;
    if (!["apply", "redraw", "debugRequest"].includes(input.type)) this.sentToLastFile = this.sent;
  }

  copyFrames(isOn: boolean): void {
    this.instance?.post({ type: "copyFrames", isOn });
    if (isOn) this.send({ type: "redraw" });
  }

  /** The paths that are not the same in `files` as in the program. */
  differences(files: ReadonlyMap<string, Uint8Array>): string[] {
    // Removals come first, since a file may take the name of a folder.
    const removed = [...this.files.keys()].filter((path) => !files.has(path));
    return [...removed, ...[...files.keys()].filter((path) => files.get(path) !== this.files.get(path))];
  }

  sendFiles(files: ReadonlyMap<string, Uint8Array>): void {
    for (const path of this.differences(files)) {
      const bytes = files.get(path);
      if (bytes) this.files.set(path, bytes);
      else this.files.delete(path);
      this.send(bytes ? { type: "writeFile", path, bytes } : { type: "removeFile", path });
    }
  }

  private receive(message: FromRuntime): void {
    if (this.isStopped) return;
    if (message.type === "update") this.update(unpack(message.packet) as Update);
    else if (message.type === "working") this.setWorking(message.isWorking);
    else if (message.type === "frame") this.listener.onFrame(message.bitmap);
    else if (message.type === "contextLost") this.listener.onContextLost();
    else if (message.type === "crashed") this.listener.onCrash(message.cause);
  }

  private update({ handled, events, models }: Update): void {
    const before = this.models;
    if (handled !== undefined) {
      this.handled = handled;
      this.models = { ...before, ...models } as ViewModels;
    }
    this.listener.onUpdate(events, before);
  }

  private setWorking(isWorking: boolean): void {
    if (isWorking) {
      const since = performance.now();
      this.busyTimer ??= window.setInterval(
        () => this.setBusy(Math.floor((performance.now() - since) / 1000)),
        briefMs,
      );
    } else {
      clearInterval(this.busyTimer);
      this.busyTimer = undefined;
      this.setBusy(undefined);
    }
  }

  private setBusy(seconds: number | undefined): void {
    if (seconds === this.busySeconds) return;
    this.busySeconds = seconds;
    this.listener.onBusy();
  }
}
