// The WebAssembly program, as JavaScript sees it. interpreter/web/main.cpp is the other side.
//
// The build makes program.js, a plain script that defines `createGlibview`, and program.wasm. The program knows nothing
// of the page. It takes messages, and gives messages back, so it runs as well in a Worker as on the main thread. The
// types of the messages are in messages.d.ts, which is made from the C++. Only src/viewer calls these functions.

import type { Event, ViewModels } from "./messages";

export type * from "./messages";

/** A message as JSON. Each array of bytes in it is written as `{"$bytes": N}`, and is `attachments[N]`. */
export interface Packet {
  text: string;
  attachments: Uint8Array<ArrayBuffer>[];
}

/** The message in a Report. */
export interface Update {
  /** How many of the page's inputs the models take account of. It is missing if the models weren't looked at. */
  handled?: number;
  events: Event[];
  /** Only the models that have changed. The first update has all of them. */
  models: Partial<ViewModels>;
}

/** What the program has to say after some work, and when it wants to go on. */
export interface Report {
  /** An Update, unless nothing has changed. */
  packet?: Packet;
  /** work() must be called again soon. */
  hasWork: boolean;
  /** drawFrame() is due after this long. It is Infinity while nothing moves. */
  secondsToFrame: number;
  /** The canvas has a new picture. */
  hasDrawn: boolean;
}

export interface Program {
  /** Gives the program its one WebGL context. It sets the size of that context's canvas itself. */
  start(context: WebGL2RenderingContext): void;
  /** Takes an Input, the first of which must be `start`. Call work() afterwards. */
  receive(packet: Packet): void;
  /** Loads and compiles whatever is waiting. */
  work(): Report;
  /** Call this in an animation frame. */
  drawFrame(): Report;
  /** Takes a ToolRequest, and returns a ToolReply. This needs no start(), and so no WebGL. */
  answer(packet: Packet): Packet;
}

export interface ProgramOptions {
  /** Makes the instance from a module that has been compiled already, so that nothing is fetched. */
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}

declare global {
  function createGlibview(options: ProgramOptions): Promise<Program>;
}
