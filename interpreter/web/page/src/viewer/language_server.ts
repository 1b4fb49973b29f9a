// A connection to the language server, which runs in the instance that needs no WebGL.

import type { Transport } from "@codemirror/lsp-client";
import { serveLanguage } from "./tools";

/** The answer to a request that the server has failed at. A notification needs none. */
function refusalOf(message: string): string[] {
  const { id } = JSON.parse(message) as { id?: number };
  const error = { code: -32603, message: "the editor's language server has failed" };
  return id === undefined ? [] : [JSON.stringify({ jsonrpc: "2.0", id, error })];
}

/** There is one server at a time. Each new connection starts it afresh, with no files. */
export class LanguageServer implements Transport {
  private readonly handlers = new Set<(message: string) => void>();
  private readonly files = new Map<string, Uint8Array | undefined>();
  private readonly messages: string[] = [];
  private state: "new" | "idle" | "busy" | "closed" = "new";

  /** After `onFailure`, the connection is closed. */
  constructor(private readonly onFailure: () => void) {}

  close(): void {
    this.state = "closed";
  }

  /** With no bytes, the file is removed. The server has it before the next message. */
  writeFile(path: string, bytes: Uint8Array | undefined): void {
    this.files.set(path, bytes);
  }

  send(message: string): void {
    this.messages.push(message);
    if (this.state === "new" || this.state === "idle") void this.exchange();
  }

  subscribe(handler: (message: string) => void): void {
    this.handlers.add(handler);
  }

  unsubscribe(handler: (message: string) => void): void {
    this.handlers.delete(handler);
  }

  /** What is sent while the server is busy goes to it in one batch, so a run of keys is analysed once. */
  private async exchange(): Promise<void> {
    const isFirst = this.state === "new";
    this.state = "busy";
    const files = [...this.files];
    this.files.clear();
    const messages = this.messages.splice(0);
    const replies = await serveLanguage({
      isFirst,
      removed: files.flatMap(([path, bytes]) => (bytes ? [] : [path])),
      written: files.flatMap(([path, bytes]) => (bytes ? [{ path, bytes }] : [])),
      messages,
    }).catch(() => undefined);
    if (this.isClosed()) return;
    this.state = replies ? "idle" : "closed";
    for (const reply of replies ?? [...messages, ...this.messages].flatMap(refusalOf))
      for (const handler of this.handlers) handler(reply);
    if (!replies) this.onFailure();
    else if (this.messages.length > 0) void this.exchange();
  }

  private isClosed(): boolean {
    return this.state === "closed";
  }
}
