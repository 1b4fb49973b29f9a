// Messages as the program reads and writes them: JSON, with arrays of bytes beside it.

import type { Packet } from "../../program";

export function pack(message: unknown): Packet {
  const attachments: Packet["attachments"] = [];
  const text = JSON.stringify(message, (_, value: unknown) =>
    // A copy is made, since the packet's bytes are handed over to another thread.
    value instanceof Uint8Array ? { $bytes: attachments.push(value.slice()) - 1 } : value,
  );
  return { text, attachments };
}

export function unpack({ text, attachments }: Packet): unknown {
  if (attachments.length === 0) return JSON.parse(text);
  return JSON.parse(text, (_, value: { $bytes?: number } | null) =>
    value?.$bytes === undefined ? value : attachments[value.$bytes],
  );
}

export const buffersOf = ({ attachments }: Packet): ArrayBuffer[] => attachments.map(({ buffer }) => buffer);
