// Runs the WebAssembly's language server in a thread, so that other extensions never wait for it.

import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Packet, ToolReply, ToolRequest } from "../../../page/program";
import { pack, unpack } from "../../../page/src/viewer/packets";

type Request = Omit<Extract<ToolRequest, { type: "serveLanguage" }>, "type">;
type Reply = Extract<ToolReply, { type: "languageServed" }>;

export class ServerThread {
  private readonly worker: Worker;

  /** `folder` holds the extension's own files. */
  constructor(folder: string) {
    // The program's own stack is as large, and the parser's limits on nesting count on that.
    const resourceLimits = { stackSizeMb: 8 };
    this.worker = new Worker(join(folder, "server.cjs"), { workerData: join(folder, "preview.html"), resourceLimits });
  }

  /** Only one call may be under way. It rejects if the server has crashed. */
  async serve(request: Request): Promise<Reply> {
    this.worker.postMessage(pack({ type: "serveLanguage", ...request }));
    const [packet] = (await once(this.worker, "message")) as [Packet];
    const reply = unpack(packet) as ToolReply;
    if (reply.type !== "languageServed") throw new Error(reply.type === "refused" ? reply.reason : reply.type);
    return reply;
  }

  stop(): void {
    void this.worker.terminate();
  }
}
