// A page that `export --rubric` made. It holds a starter and a rubric, and keeps the student's work on them. The work is
// stored under the assignment's title and its scene's name, so a later version of the page finds it, and updates it.

import { notify } from "../view/notices";
import { listenToOtherTabs } from "./database";
import { readListing } from "./disk";
import { takeDrops } from "./drops";
import { sameBytes, type Edit } from "./edits";
import { Library } from "./library";
import { OpenWork } from "./open_work";
import { freePath, nameOf } from "./paths";
import { Project } from "./project";
import { isPackage, openFiles } from "./sources";
import { StorageNotices } from "./storage_notices";

/** The `assignment` of a page's glibview.json. */
export interface Assignment {
  title: string;
  /** The rubric and the other files that must always be the instructor's. */
  files: string[];
}

export function assignmentOf({ details }: Project): Assignment | undefined {
  return (JSON.parse(details.presentation ?? "{}") as { assignment?: Assignment }).assignment;
}

/** The length and the FNV-1a hash. The browser's own hashes are missing from a page that is served without HTTPS. */
function fingerprintOf(bytes: Uint8Array): string {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `${bytes.length} ${hash >>> 0}`;
}

const fingerprintsOf = ({ files }: Project): Record<string, string> =>
  Object.fromEntries([...files].map(([path, bytes]) => [path, fingerprintOf(bytes)]));

/** Brings in what the instructor has changed since the last visit, as one step to undo. No text of the student's goes. */
function takeNewVersion(work: Project, page: Project, { files: instructorsFiles }: Assignment): void {
  const [before = {}, starter] = [work.details.starter, fingerprintsOf(page)];
  const changed = [...page.files].filter(([path]) => starter[path] !== before[path]);
  if (changed.length === 0) return;
  const edits: Edit[] = [];
  const sentences: string[] = [];
  for (const [path, bytes] of changed) {
    const own = work.files.get(path);
    if (sameBytes(own, bytes)) continue;
    const copy = (suffix: string) => freePath(path, suffix, [...work.files.keys(), ...page.files.keys()]);
    if (!own || fingerprintOf(own) === before[path]) {
      edits.push(...work.editsFor(path, bytes));
      sentences.push(own ? `${path} has been updated.` : `${path} has been added.`);
    } else if (instructorsFiles.includes(path)) {
      edits.push(...work.editsFor(copy("-mine"), own), ...work.editsFor(path, bytes));
      sentences.push(`${path} has been updated, and your version is now ${copy("-mine")}.`);
    } else {
      edits.push(...work.editsFor(copy("-new"), bytes));
      sentences.push(`Your ${path} is as you left it, and the instructor's new one is ${copy("-new")}.`);
    }
  }
  work.change({ starter, presentation: page.details.presentation });
  if (edits.length === 0) return;
  work.edit(edits);
  notify("assignment", "note", `This is another version of the assignment. ${sentences.join(" ")}`);
}

/** `page` has the files as the instructor exported them. */
export async function openAssignment(page: Project, assignment: Assignment): Promise<OpenWork> {
  const notices = new StorageNotices();
  const library = new Library((changed) => notices.follow(changed));
  const id = `assignment-${encodeURIComponent(`${assignment.title}/${nameOf(page.details.scene)}`)}`;
  let autosaver = await library.open(id);
  if (autosaver) {
    takeNewVersion(autosaver.project, page, assignment);
  } else {
    const details = { ...page.details, name: assignment.title, starter: fingerprintsOf(page) };
    autosaver = library.add(new Project(details, new Map(page.files)), id);
  }
  const work = OpenWork.stored(autosaver);

  listenToOtherTabs((changedId) => changedId === id && autosaver.catchUp());
  window.addEventListener("focus", () => autosaver.catchUp());
  window.addEventListener("storage", () => autosaver.takeValues());
  window.addEventListener("beforeunload", (event) => library.hasUnsavedWork && event.preventDefault());
  // A student's own zip brings their work from another computer.
  takeDrops(async (dropped) => {
    if (!(dropped instanceof Map)) throw new Error("This page holds one assignment. It takes files, but not a folder.");
    const files = await readListing(dropped);
    const isZip = files.size === 1 && [...files.keys()].every(isPackage);
    await work.take(isZip ? new Map((await openFiles(files)).files) : files);
  });
  return work;
}
