// Runs one instance of the program, and gives it its turns. This code is the same in a Worker and on the main thread:
// it talks to the page only through a message port.

import type { Packet, Program, Report } from "../../program";
import { buffersOf } from "./packets";

type Canvas = HTMLCanvasElement | OffscreenCanvas;

export type ToRuntime =
  | { type: "input"; packet: Packet }
  | { type: "tool"; packet: Packet }
  /** While this is on, each new picture is copied to the page. */
  | { type: "copyFrames"; isOn: boolean };

export type FromRuntime =
  | { type: "started" }
  | { type: "noContext"; cause: string }
  | { type: "update"; packet: Packet }
  | { type: "toolReply"; packet: Packet }
  | { type: "frame"; bitmap: ImageBitmap }
  | { type: "working"; isWorking: boolean }
  | { type: "contextLost" }
  | { type: "crashed"; cause: string };

/** The first message to a Worker. An instance that gets no canvas only answers tool requests. */
export interface Launch {
  module: WebAssembly.Module;
  canvas?: Canvas;
  port: MessagePort;
}

/** The GPU works on one frame while the next is prepared. With more, the picture would lag behind the pointer. */
const maxFramesInFlight = 2;

function instantiate(module: WebAssembly.Module): Promise<Program> {
  return new Promise((resolve, reject) => {
    createGlibview({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    }).then(resolve, reject);
  });
}

/** Returns the context, or the browser's reason for giving none, which may be empty. */
function createContext(canvas: Canvas): WebGL2RenderingContext | string {
  let cause = "";
  canvas.addEventListener(
    "webglcontextcreationerror",
    (event) => (cause ||= (event as WebGLContextEvent).statusMessage),
  );
  const attributes: WebGLContextAttributes = {
    alpha: false,
    antialias: false,
    // Printing and "Save image" read the drawing buffer of a canvas on the main thread.
    preserveDrawingBuffer: "toDataURL" in canvas,
  };
  return (canvas as OffscreenCanvas).getContext("webgl2", attributes) ?? cause;
}

export class Runtime {
  private program?: Program;
  private context?: WebGL2RenderingContext;
  /** Browsers throttle timers, but never the messages of a channel. */
  private readonly tasks = new MessageChannel();
  private readonly fences: WebGLSync[] = [];
  private isWorkDue = false;
  private isFrameDue = false;
  private timer?: ReturnType<typeof setTimeout>;
  private copiesFrames = false;

  constructor(private readonly launch: Launch) {
    this.tasks.port1.onmessage = () => {
      this.isWorkDue = false;
      this.giveTurn((program) => program.work());
    };
    this.start().catch((error: unknown) => this.crash(error));
  }

  /** Gives the context back at once. A page may have only a few, and they are collected late. */
  stop(): void {
    this.program = undefined;
    this.launch.port.close();
    this.tasks.port1.close();
    clearTimeout(this.timer);
    if (this.context?.isContextLost() === false) this.context.getExtension("WEBGL_lose_context")?.loseContext();
  }

  private async start(): Promise<void> {
    const { module, canvas, port } = this.launch;
    const instance = instantiate(module);
    const context = canvas && createContext(canvas);
    if (typeof context === "string") {
      this.post({ type: "noContext", cause: context });
      return;
    }
    this.context = context;
    canvas?.addEventListener("webglcontextlost", () => this.post({ type: "contextLost" }));
    this.program = await instance;
    if (context) this.program.start(context);
    this.post({ type: "started" });
    port.onmessage = ({ data }: MessageEvent<ToRuntime>) => this.call((program) => this.receive(program, data));
  }

  private post(message: FromRuntime, transfer: Transferable[] = []): void {
    this.launch.port.postMessage(message, transfer);
  }

  /** Whatever is thrown out of the middle of the program leaves it of no more use. */
  private crash(error: unknown): void {
    this.program = undefined;
    this.post({ type: "crashed", cause: error instanceof Error ? error.message : "It has stopped with an exception" });
  }

  private call(use: (program: Program) => void): void {
    try {
      if (this.program) use(this.program);
    } catch (error) {
      this.crash(error);
    }
  }

  private receive(program: Program, message: ToRuntime): void {
    if (message.type === "copyFrames") {
      this.copiesFrames = message.isOn;
    } else if (message.type === "tool") {
      const packet = program.answer(message.packet);
      this.post({ type: "toolReply", packet }, buffersOf(packet));
    } else {
      program.receive(message.packet);
      this.scheduleWork();
    }
  }

  private scheduleWork(): void {
    if (!this.isWorkDue) this.tasks.port2.postMessage(undefined);
    this.isWorkDue = true;
  }

  private scheduleFrame(): void {
    if (!this.isFrameDue) requestAnimationFrame(() => this.drawFrame());
    this.isFrameDue = true;
  }

  private drawFrame(): void {
    this.isFrameDue = false;
    if (!this.program || this.context?.isContextLost()) return;
    if (this.isGpuBehind()) {
      this.post({ type: "working", isWorking: true });
      this.scheduleFrame();
    } else {
      this.giveTurn((program) => program.drawFrame());
    }
  }

  private isGpuBehind(): boolean {
    const { context, fences } = this;
    while (context && fences[0] && context.getSyncParameter(fences[0], context.SYNC_STATUS) === context.SIGNALED)
      context.deleteSync(fences.shift() ?? null);
    return fences.length >= maxFramesInFlight;
  }

  private giveTurn(turn: (program: Program) => Report): void {
    this.call((program) => {
      this.post({ type: "working", isWorking: true });
      const { packet, hasWork, secondsToFrame, hasDrawn } = turn(program);
      // The program blames a lost context on the scene, but only the page knows whether that is fair.
      if (this.context?.isContextLost()) return;
      this.post({ type: "working", isWorking: false });
      if (packet) this.post({ type: "update", packet }, buffersOf(packet));
      if (hasDrawn) this.finishPicture();
      if (hasWork) this.scheduleWork();
      clearTimeout(this.timer);
      if (secondsToFrame <= 0) this.scheduleFrame();
      else if (Number.isFinite(secondsToFrame))
        this.timer = setTimeout(() => this.scheduleFrame(), 1000 * secondsToFrame);
    });
  }

  private finishPicture(): void {
    const { context, launch } = this;
    const fence = context?.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.fences.push(fence);
    // The copy must be made now, since the browser may clear the drawing buffer once it has shown it.
    if (this.copiesFrames && launch.canvas)
      void createImageBitmap(launch.canvas).then((bitmap) => this.post({ type: "frame", bitmap }, [bitmap]));
  }
}
