// The program's jobs that need no WebGL. They have an instance of their own, which starts when it is first needed, so
// they never wait for a frame.

import type { CodeEntry, PackedFile, ToolReply, ToolRequest } from "../../program";
import { launch, type Instance } from "./launcher";
import { pack, unpack } from "./packets";

let instance: Promise<Instance> | undefined;
/** Requests are answered in order. */
const waiting: ((reply: ToolReply) => void)[] = [];

function forget(reason: string): void {
  void instance?.then((failed) => failed.stop());
  instance = undefined;
  for (const answer of waiting.splice(0)) answer({ type: "refused", reason });
}

function start(): Promise<Instance> {
  const starting = launch(false, (message) => {
    if (message.type === "toolReply") waiting.shift()?.(unpack(message.packet) as ToolReply);
    if (message.type === "crashed") forget(`glibview has crashed: ${message.cause}`);
  });
  starting.catch(() => (instance = undefined));
  return starting;
}

/** Rejects with the program's reason, after `failure`, if the reply is not of the expected type. */
async function ask<Type extends ToolReply["type"]>(request: ToolRequest, expected: Type, failure: string) {
  const tools = await (instance ??= start());
  const reply = await new Promise<ToolReply>((resolve) => {
    waiting.push(resolve);
    tools.post({ type: "tool", packet: pack(request) });
  });
  if (reply.type !== expected) throw new Error(`${failure}: ${reply.type === "refused" ? reply.reason : reply.type}`);
  return reply as Extract<ToolReply, { type: Type }>;
}

export async function zip(files: PackedFile[]): Promise<Uint8Array> {
  return (await ask({ type: "zip", files }, "zipped", "Can't make the zip")).zip;
}

/** `name` stands for the zip in a failure's message. */
export async function unzip(bytes: Uint8Array, name: string): Promise<PackedFile[]> {
  return (await ask({ type: "unzip", zip: bytes }, "unzipped", `Can't open ${name}`)).files;
}

/** The manual's page on a problem's code, which is built into the program. */
export async function findCodeEntry(code: string): Promise<CodeEntry> {
  return (await ask({ type: "findCodeEntry", code }, "codeEntryFound", "Can't explain that")).entry;
}

/** The paths of the files that can be drawn, the likeliest first. */
export async function findScenes(files: PackedFile[]): Promise<string[]> {
  return (await ask({ type: "findScenes", files }, "scenesFound", "Can't look for a scene")).paths;
}

/** Gives the language server files and messages, and returns its own messages. See language_server.ts. */
export async function serveLanguage(
  request: Omit<Extract<ToolRequest, { type: "serveLanguage" }>, "type">,
): Promise<string[]> {
  return (await ask({ type: "serveLanguage", ...request }, "languageServed", "The language server has failed"))
    .messages;
}
