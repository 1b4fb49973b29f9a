// Brings into a project the changes that were made to its files elsewhere: in another tab, or in its folder. It is a
// three-way merge. `base` is the version that both sides had last, `ours` is the project's, and `theirs` is the other.

import { diff } from "@codemirror/merge";
import { sameBytes, type Edit } from "./edits";
import { freePath } from "./paths";
import type { Project } from "./project";
import { readText, writeText } from "./text_file";

/** A range of a text, and what takes its place. */
export interface Hunk {
  from: number;
  to: number;
  insert: string;
}

/** Both sides changed the same lines. The file now has their text, and `copy` has ours. */
export interface Conflict {
  path: string;
  copy: string;
}

type Side = "folder" | "tab";

export function hunksBetween(before: string, after: string): Hunk[] {
  // The limit keeps the time for two unrelated texts linear in their length.
  return diff(before, after, { scanLimit: 2000 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
}

/**
 * Changes to different lines merge. Between tabs, so do two insertions in one line, since they are a few keys typed at
 * the same moment. Other changes to one line could merge into a number or a name that nobody wrote.
 */
function mergeText(base: string, ours: string, theirs: string, side: Side): string | undefined {
  const hunks = [ours, theirs]
    .flatMap((text) => hunksBetween(base, text).map((hunk) => ({ ...hunk, text })))
    .sort((one, other) => one.from - other.from);
  let merged = "";
  let last: (typeof hunks)[number] | undefined;
  for (const hunk of hunks) {
    const between = base.slice(last?.to ?? 0, hunk.from);
    if (last && last.text !== hunk.text && !between.includes("\n")) {
      if (last.from === hunk.from && last.to === hunk.to && last.insert === hunk.insert) continue;
      if (side === "folder" || last.from < last.to || hunk.from < hunk.to) return undefined;
    }
    merged += between + hunk.insert;
    last = hunk;
  }
  return merged + base.slice(last?.to ?? 0);
}

function mergeBytes(base: Uint8Array, ours: Uint8Array, theirs: Uint8Array, side: Side): Uint8Array | undefined {
  const [baseFile, ourFile, theirFile] = [base, ours, theirs].map(readText);
  if (!baseFile || !ourFile || !theirFile) return undefined;
  const text = mergeText(baseFile.text, ourFile.text, theirFile.text, side);
  return text === undefined ? undefined : writeText(text, theirFile);
}

export interface Merged {
  edits: Edit[];
  conflict?: Conflict;
}

/** Returns the edits that bring one file's changes in. A version is undefined if there is no such file. */
export function mergeFile(project: Project, side: Side, path: string, base?: Uint8Array, theirs?: Uint8Array): Merged {
  const ours = project.files.get(path);
  if (sameBytes(theirs, base) || sameBytes(theirs, ours)) return { edits: [] };
  const taken = project.editsFor(path, theirs);
  if (!ours || sameBytes(ours, base ?? new Uint8Array())) return { edits: taken };
  // A file that was edited here outlives its deletion there.
  if (!theirs) return { edits: [] };
  const merged = base && mergeBytes(base, ours, theirs, side);
  if (merged) return { edits: project.editsFor(path, merged) };
  const copy = freePath(path, side === "folder" ? "-from-page" : "-from-tab", project.files.keys());
  return { edits: [...project.editsFor(copy, ours), ...taken], conflict: { path, copy } };
}

type Files = ReadonlyMap<string, Uint8Array>;

/** Finds the files that they have renamed, so that our changes, our values and the editor's place go with those. */
function renamesBetween(base: Files, theirs: Files, ours: Files): Map<string, string> {
  const added = new Set([...theirs.keys()].filter((path) => !base.has(path) && !ours.has(path)));
  const renames = new Map<string, string>();
  for (const [from, bytes] of base) {
    if (theirs.has(from) || !ours.has(from)) continue;
    const to = [...added].find((path) => sameBytes(theirs.get(path), bytes));
    if (to !== undefined && added.delete(to)) renames.set(from, to);
  }
  return renames;
}

/** Brings in all that another tab has stored, and returns the conflicts. */
export function mergeFromTab(project: Project, base: Files, theirs: Files): Conflict[] {
  const renames = renamesBetween(base, theirs, project.files);
  project.edit(
    [...renames].map(([from, to]) => ({ kind: "rename", from, to })),
    "tab",
  );
  const movedBase = new Map([...base].map(([path, bytes]) => [renames.get(path) ?? path, bytes]));
  const merged = [...new Set([...movedBase.keys(), ...theirs.keys()])].map((path) =>
    mergeFile(project, "tab", path, movedBase.get(path), theirs.get(path)),
  );
  project.edit(
    merged.flatMap(({ edits }) => edits),
    "tab",
  );
  return merged.flatMap(({ conflict }) => conflict ?? []);
}
