// Projects in IndexedDB. docs/reference/stored-formats.md gives the format, and tests/web/stored-2.json is a sample.

import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import type { Steps } from "./history";
import type { DeletedFile, FileMap, ProjectDetails } from "./project";

const version = 2;

/** Times are in milliseconds since 1970. */
export interface StoredProject extends ProjectDetails {
  id: string;
  /** Counts the saves, so that a tab can tell when another has made one. */
  revision: number;
  changed: number;
  /** When the project was deleted, if it was. */
  deleted?: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  files: {
    key: [string, string];
    /** `revision` is that of the save which wrote the file. Files of the first format have none. */
    value: { project: string; path: string; bytes: Uint8Array; revision?: number };
    indexes: { byRevision: [string, number] };
  };
  deletedFiles: { key: [string, string]; value: DeletedFile & { project: string; path: string } };
  histories: { key: string; value: Steps & { project: string } };
  pictures: { key: string; value: { project: string; url: string } };
}

const stores = ["projects", "files", "deletedFiles", "histories", "pictures"] as const;
type Transaction = IDBPTransaction<Schema, typeof stores, "readwrite">;

let connection: Promise<IDBPDatabase<Schema>> | undefined;
/** A browser that refuses storage may refuse this too, so it is made only once the database is open. */
let otherTabs: BroadcastChannel | undefined;
let onOtherTab: ((id: string) => void) | undefined;

function joinOtherTabs(): void {
  otherTabs ??= new BroadcastChannel("glibview");
  otherTabs.onmessage = ({ data }) => onOtherTab?.(String(data));
}

/** Opens the database. After a failure, the next use tries again. */
function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("glibview", version, {
    upgrade(database, oldVersion, _newVersion, transaction) {
      if (oldVersion < 1) {
        database.createObjectStore("projects", { keyPath: "id" });
        database.createObjectStore("files", { keyPath: ["project", "path"] });
      }
      transaction.objectStore("files").createIndex("byRevision", ["project", "revision"]);
      database.createObjectStore("deletedFiles", { keyPath: ["project", "path"] });
      database.createObjectStore("histories", { keyPath: "project" });
      database.createObjectStore("pictures", { keyPath: "project" });
      void (async () => {
        for await (const cursor of transaction.objectStore("projects")) {
          const { folder } = cursor.value;
          if (folder) await cursor.update({ ...cursor.value, folder: { ...folder, originals: new Map() } });
        }
      })();
    },
    // A newer page wants to change the format.
    blocking(_from, _to, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.then(joinOtherTabs, forget);
  return connection;
}

/** Calls `listener` with the id of each project that another tab saves, deletes or brings back. */
export function listenToOtherTabs(listener: (id: string) => void): void {
  onOtherTab = listener;
}

/** Makes all of the changes, or none. */
async function transact<Result>(change: (transaction: Transaction) => Promise<Result>): Promise<Result> {
  const transaction = (await connect()).transaction(stores, "readwrite");
  try {
    const [result] = await Promise.all([change(transaction), transaction.done]);
    return result;
  } catch (error) {
    // An error that was thrown between two requests would leave the first to be committed.
    if (!(error instanceof DOMException)) transaction.abort();
    throw error;
  }
}

/** The keys of a project's rows, from `first` on. An array sorts after every string and number. */
const rowsOf = (id: string, ...first: number[]) => IDBKeyRange.bound([id, ...first], [id, []]);

/** A copy leaves behind the rest of a buffer that the file is only a part of. */
const trimmed = (bytes: Uint8Array) => (bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice());

export async function listProjects(): Promise<StoredProject[]> {
  return (await connect()).getAll("projects");
}

/** The data: URL of each project's picture, by its id. */
export async function listPictures(): Promise<Map<string, string>> {
  return new Map((await (await connect()).getAll("pictures")).map(({ project, url }) => [project, url]));
}

export interface LoadedProject {
  stored: StoredProject;
  files: FileMap;
  history: Steps;
}

/** With `known`, the files of an earlier revision, only those that have been written since are read. */
export async function loadProject(
  id: string,
  known?: { revision: number; files: ReadonlyMap<string, Uint8Array> },
): Promise<LoadedProject | undefined> {
  const transaction = (await connect()).transaction(stores);
  const rows = transaction.objectStore("files");
  const [stored, keys, written, history] = await Promise.all([
    transaction.objectStore("projects").get(id),
    rows.getAllKeys(rowsOf(id)),
    known ? rows.index("byRevision").getAll(rowsOf(id, known.revision + 1)) : rows.getAll(rowsOf(id)),
    transaction.objectStore("histories").get(id),
  ]);
  const paths = new Set(keys.map(([, path]) => path));
  const files = new Map([...(known?.files ?? [])].filter(([path]) => paths.has(path)));
  for (const { path, bytes } of written) files.set(path, bytes);
  return stored && { stored, files, history: { done: history?.done ?? [], undone: history?.undone ?? [] } };
}

/**
 * Stores a revision. `files` are those that have changed, with undefined for one that has gone. Returns false, and
 * writes nothing, unless the stored revision is still `expected`, which is undefined for a project that isn't stored.
 */
export async function saveProject(
  project: StoredProject,
  files: Map<string, Uint8Array | undefined>,
  history: Steps,
  expected: number | undefined,
): Promise<boolean> {
  const { id, revision } = project;
  const isSaved = await transact(async (transaction) => {
    const [projects, rows] = [transaction.objectStore("projects"), transaction.objectStore("files")];
    if ((await projects.get(id))?.revision !== expected) return false;
    await Promise.all([
      projects.put(project),
      transaction.objectStore("histories").put({ ...history, project: id }),
      ...[...files].map(([path, bytes]) =>
        bytes ? rows.put({ project: id, path, bytes: trimmed(bytes), revision }) : rows.delete([id, path]),
      ),
    ]);
    return true;
  });
  if (isSaved) otherTabs?.postMessage(id);
  return isSaved;
}

export async function hasPicture(id: string): Promise<boolean> {
  return (await (await connect()).count("pictures", id)) > 0;
}

export async function savePicture(id: string, url: string): Promise<void> {
  await (await connect()).put("pictures", { project: id, url });
}

/** How long a deleted file or project can be brought back. */
export const daysToRestore = 30;
export const hasExpired = (deleted: number): boolean => Date.now() - deleted > daysToRestore * 86_400_000;

export async function loadDeletedFiles(id: string): Promise<Map<string, DeletedFile>> {
  const rows = await (await connect()).getAll("deletedFiles", rowsOf(id));
  return new Map(rows.map(({ path, bytes, deleted }) => [path, { bytes, deleted }]));
}

/** With no `file`, the row is removed. */
export async function saveDeletedFile(id: string, path: string, file: DeletedFile | undefined): Promise<void> {
  const database = await connect();
  if (file) await database.put("deletedFiles", { ...file, bytes: trimmed(file.bytes), project: id, path });
  else await database.delete("deletedFiles", [id, path]);
}

/** Marks a project as deleted, or takes the mark away. Its files stay. */
export async function markDeleted(id: string, isDeleted: boolean): Promise<void> {
  await transact(async (transaction) => {
    const projects = transaction.objectStore("projects");
    const stored = await projects.get(id);
    if (stored)
      await projects.put({ ...stored, revision: stored.revision + 1, deleted: isDeleted ? Date.now() : undefined });
  });
  otherTabs?.postMessage(id);
}

export async function eraseProject(id: string): Promise<void> {
  await transact((transaction) =>
    Promise.all(
      stores.map((name) =>
        transaction.objectStore(name).delete(name === "files" || name === "deletedFiles" ? rowsOf(id) : id),
      ),
    ),
  );
  otherTabs?.postMessage(id);
}

/** Describes a failure of storage, as the start of a sentence for the user. */
export function storageErrorText(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full";
  if (name === "VersionError") return "This browser's storage belongs to a newer glibview page";
  return "This browser refuses storage to the page";
}
