// Starts instances of the program. Each has its own memory and files, so nothing of one scene, or of a crash, reaches
// the next. An instance runs in a Worker, so that typing never waits for it, unless the browser can't draw there.

import { packedWasm, packedWorkerScript } from "../packed";
import { buffersOf } from "./packets";
import { Runtime, type FromRuntime, type Launch, type ToRuntime } from "./runtime";

export interface Instance {
  readonly isInWorker: boolean;
  /** The canvas that it draws on, which no other instance can use. */
  readonly canvas?: HTMLCanvasElement;
  post(message: ToRuntime): void;
  /** Ends the instance. In a Worker, that works even in the middle of a frame. */
  stop(): void;
}

type Listener = (message: FromRuntime) => void;

let compiled: Promise<WebAssembly.Module> | undefined;
let workerAddress: string | undefined;
let spareWorker: StartedWorker | undefined;
/** Set once a Worker has failed where the main thread has not. WebKitGTK has WebGL 2 only on the main thread. */
let drawsOnMainThread = !("OffscreenCanvas" in window);

interface StartedWorker {
  worker: Worker;
  failure: Promise<never>;
}

function compile(): Promise<WebAssembly.Module> {
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    throw new Error("This browser is too old for glibview, or has WebAssembly off. Use a recent Chrome or Firefox.");
  return (compiled ??= WebAssembly.compileStreaming(packedWasm()));
}

function startWorker(): StartedWorker {
  workerAddress ??= URL.createObjectURL(new Blob(packedWorkerScript(), { type: "text/javascript" }));
  const worker = new Worker(workerAddress);
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      reject(new Error("the Worker has failed"));
    });
  });
  failure.catch(() => undefined); // A spare Worker may fail before anything waits for it.
  return { worker, failure };
}

/** Starts a Worker ahead of time, for a page that will draw as soon as it has unpacked its scene. */
export function prepareToDraw(): void {
  if (!drawsOnMainThread && "Worker" in window) spareWorker ??= startWorker();
}

function missingWebGl(cause: string): Error {
  return new Error(
    /blocked/i.test(cause)
      ? `The browser has blocked WebGL for now, since the graphics have stopped too often. It says: "${cause}". ` +
          "Give the shaders less work, wait two minutes, and try again."
      : "This browser isn't giving the page WebGL 2. Turn on graphics acceleration in its settings and restart it, " +
          `or open this file in a recent Chrome or Firefox.${cause && ` The browser says: "${cause}".`}`,
  );
}

/** Resolves once the runtime behind `port` has started, and passes all that it says afterwards to `listener`. */
function whenStarted(port: MessagePort, listener: Listener): Promise<void> {
  return new Promise((resolve, reject) => {
    port.onmessage = ({ data }: MessageEvent<FromRuntime>) => {
      if (data.type === "noContext") reject(missingWebGl(data.cause));
      if (data.type === "crashed") reject(new Error(data.cause));
      if (data.type !== "started") return;
      port.onmessage = (event: MessageEvent<FromRuntime>) => listener(event.data);
      resolve();
    };
  });
}

async function launchOn(isInWorker: boolean, draws: boolean, listener: Listener): Promise<Instance> {
  const compiling = compile();
  const spare = draws && isInWorker ? spareWorker : undefined;
  if (spare) spareWorker = undefined;
  const started = isInWorker ? (spare ?? startWorker()) : undefined;
  const { port1, port2 } = new MessageChannel();
  const canvas = draws ? document.createElement("canvas") : undefined;
  let runtime: Runtime | undefined;
  const stop = () => {
    port1.onmessage = null;
    port1.close();
    started?.worker.terminate();
    runtime?.stop();
  };
  try {
    const offscreen = started && canvas?.transferControlToOffscreen();
    const launch: Launch = { module: await compiling, canvas: offscreen ?? canvas, port: port2 };
    if (started) started.worker.postMessage(launch, offscreen ? [port2, offscreen] : [port2]);
    else runtime = new Runtime(launch);
    await Promise.race([whenStarted(port1, listener), ...(started ? [started.failure] : [])]);
  } catch (error) {
    stop();
    throw error;
  }
  const post = (message: ToRuntime) => port1.postMessage(message, "packet" in message ? buffersOf(message.packet) : []);
  return { isInWorker, canvas, post, stop };
}

/** Starts an instance, with a canvas if it `draws`. A failure's message says what the user can do. */
export async function launch(draws: boolean, listener: Listener): Promise<Instance> {
  const inWorker = !(draws && drawsOnMainThread) && (await launchOn(true, draws, listener).catch(() => undefined));
  if (inWorker) return inWorker;
  const instance = await launchOn(false, draws, listener);
  drawsOnMainThread ||= draws;
  return instance;
}
