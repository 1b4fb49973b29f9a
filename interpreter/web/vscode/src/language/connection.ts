// Carries messages between VS Code's language client and the server, and gives the server the files that it looks for.

import { Emitter, Message, type MessageTransports, type NotificationMessage } from "vscode-languageclient/node";
import { Mirror } from "../mirror";
import { ServerThread } from "./server_thread";

/** The server needs only the name of a model or a texture, so it isn't given a large file. */
const maxServedBytes = 4 << 20;

const filesChanged: NotificationMessage = {
  jsonrpc: "2.0",
  method: "workspace/didChangeWatchedFiles",
  params: { changes: [] },
};

/** Two of the server's messages have the same key if the later one replaces the earlier. */
function keyOf(message: Message): unknown {
  if (Message.isResponse(message)) return message.id;
  const isProblems = Message.isNotification(message) && message.method === "textDocument/publishDiagnostics";
  return isProblems ? (message.params as { uri: string }).uri : message;
}

export class Connection {
  private readonly thread: ServerThread;
  private readonly mirror = new Mirror(maxServedBytes, () => this.send(filesChanged));
  private readonly received = new Emitter<Message>();
  private readonly failed = new Emitter<Error>();
  private readonly closed = new Emitter<void>();
  private readonly queue: Message[] = [];
  private isFirst = true;
  private isBusy = false;

  constructor(extensionFolder: string) {
    this.thread = new ServerThread(extensionFolder);
  }

  get transports(): MessageTransports {
    const never = new Emitter<never>().event;
    const [onClose, dispose] = [this.closed.event, () => this.stop()];
    const write = (message: Message) => {
      this.send(message);
      return Promise.resolve();
    };
    return {
      reader: { listen: this.received.event, onError: this.failed.event, onPartialMessage: never, onClose, dispose },
      writer: { write, onError: never, onClose: never, end: dispose, dispose },
    };
  }

  private stop(): void {
    this.mirror.dispose();
    this.thread.stop();
  }

  private send(message: Message): void {
    this.queue.push(message);
    if (this.isBusy) return;
    this.drain().catch((error: unknown) => {
      // The client then makes a new connection, and opens the documents again.
      this.failed.fire(error as Error);
      this.closed.fire();
    });
  }

  private async drain(): Promise<void> {
    this.isBusy = true;
    while (this.queue.length > 0) for (const reply of await this.exchange(this.nextBatch())) this.received.fire(reply);
    this.isBusy = false;
  }

  /** A run of keys is analysed once. No change follows a request in a batch, since the request may have to be repeated. */
  private nextBatch(): Message[] {
    const firstRequest = this.queue.findIndex(Message.isRequest);
    const isChange = (message: Message) => Message.isNotification(message) && message.method !== "$/cancelRequest";
    const end = this.queue.findIndex(
      (message, index) => firstRequest >= 0 && index > firstRequest && isChange(message),
    );
    return this.queue.splice(0, end < 0 ? this.queue.length : end);
  }

  /** Asks again until the server has had every file that it wants, so that no file is wrongly reported as missing. */
  private async exchange(batch: Message[]): Promise<Message[]> {
    const replies = new Map<unknown, Message>();
    for (let messages = batch; ; messages = [filesChanged, ...batch.filter(Message.isRequest)]) {
      const texts = messages.map((message) => JSON.stringify(message));
      const reply = await this.thread.serve({ isFirst: this.isFirst, ...this.mirror.takeChanges(), messages: texts });
      this.isFirst = false;
      for (const message of reply.messages.map((text) => JSON.parse(text) as Message))
        replies.set(keyOf(message), message);
      const { paths, folders } = reply.lookups;
      if (paths.length + folders.length > 0) await this.mirror.fetch(reply.lookups);
      if (paths.length + folders.length === 0 || !this.mirror.hasChanges) return [...replies.values()];
    }
  }
}
