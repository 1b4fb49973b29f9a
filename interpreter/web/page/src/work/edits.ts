// Every change to a project is a list of edits. An edit is plain data, so it can be stored, and it holds what it
// replaces, so it can be inverted. Edits count bytes, so that undo gives back the very file, in any encoding.

import type { Snapshot } from "../../program";
import type { ProjectDetails } from "./project";

export interface Splice {
  kind: "splice";
  path: string;
  offset: number;
  removed: Uint8Array;
  inserted: Uint8Array;
}

export type Edit =
  | Splice
  | { kind: "create" | "delete"; path: string; bytes: Uint8Array }
  | { kind: "rename"; from: string; to: string }
  | { kind: "details"; before: Partial<ProjectDetails>; after: Partial<ProjectDetails> }
  /** The sliders or the view of a scene. Only the program can carry this edit out. */
  | { kind: "controls"; scene: string; before: Snapshot; after: Snapshot };

export const changesFiles = ({ kind }: Edit): boolean => kind !== "details" && kind !== "controls";

export function sameBytes(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other) return true;
  return !!one && one.length === other?.length && one.every((byte, index) => byte === other[index]);
}

/** The edits that turn one version of a file into another. A version is undefined if there is no such file. */
export function editsBetween(path: string, before: Uint8Array | undefined, after: Uint8Array | undefined): Edit[] {
  if (!before) return after ? [{ kind: "create", path, bytes: after }] : [];
  if (!after) return [{ kind: "delete", path, bytes: before }];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [removed, inserted] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  return removed.length + inserted.length > 0 ? [{ kind: "splice", path, offset: head, removed, inserted }] : [];
}

export function spliced(bytes: Uint8Array, { offset, removed, inserted }: Splice): Uint8Array {
  const result = new Uint8Array(bytes.length - removed.length + inserted.length);
  result.set(bytes.subarray(0, offset));
  result.set(inserted, offset);
  result.set(bytes.subarray(offset + removed.length), offset + inserted.length);
  return result;
}

export const invertedSplice = (splice: Splice): Splice => ({
  ...splice,
  removed: splice.inserted,
  inserted: splice.removed,
});

export function inverted(edit: Edit): Edit {
  switch (edit.kind) {
    case "splice":
      return invertedSplice(edit);
    case "create":
      return { ...edit, kind: "delete" };
    case "delete":
      return { ...edit, kind: "create" };
    case "rename":
      return { ...edit, from: edit.to, to: edit.from };
    case "details":
      return { ...edit, before: edit.after, after: edit.before };
    case "controls":
      return { ...edit, before: edit.after, after: edit.before };
  }
}

/** Roughly how many bytes it takes to store an edit. */
export function storedBytes(edit: Edit): number {
  if (edit.kind === "splice") return 100 + edit.removed.length + edit.inserted.length;
  return "bytes" in edit ? 100 + edit.bytes.length : JSON.stringify(edit).length;
}
