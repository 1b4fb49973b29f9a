// Projects in IndexedDB. docs/reference/stored-formats.md gives the format. tests/web/stored-1.json is a sample.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { ProjectDetails, FileMap, Project } from "./project";

const version = 1;

export interface StoredProject extends ProjectDetails {
  id: string;
  /** Counts the saves, so that a tab can tell when another has made one. */
  revision: number;
  /** The time of the last save, in milliseconds since 1970. */
  changed: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  files: { key: [string, string]; value: { project: string; path: string; bytes: Uint8Array } };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** Opens the database. After a failure, the next use tries again. */
function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("glibview", version, {
    upgrade(database) {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("files", { keyPath: ["project", "path"] });
    },
    // A newer page wants to change the format.
    blocking(_from, _to, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** An array sorts after every string. */
const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

export async function listProjects(): Promise<StoredProject[]> {
  return (await connect()).getAll("projects");
}

export async function storedRevision(id: string): Promise<number | undefined> {
  return (await (await connect()).get("projects", id))?.revision;
}

export async function loadProject(id: string): Promise<{ stored: StoredProject; files: FileMap } | undefined> {
  const transaction = (await connect()).transaction(["projects", "files"]);
  const [stored, files] = await Promise.all([
    transaction.objectStore("projects").get(id),
    transaction.objectStore("files").getAll(filesOf(id)),
  ]);
  return stored && { stored, files: new Map(files.map(({ path, bytes }) => [path, bytes])) };
}

/**
 * Stores the next revision, whole or not at all. Returns false, and writes nothing, if the stored one is no longer
 * `revision`. A project that isn't there is written with all of its files.
 */
export async function saveProject(id: string, revision: number, project: Project, paths: string[]): Promise<boolean> {
  const transaction = (await connect()).transaction(["projects", "files"], "readwrite");
  const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
  const write = async () => {
    const stored = await projects.get(id);
    if (stored && stored.revision !== revision) return false;
    await Promise.all([
      projects.put({ ...project.details, id, revision: revision + 1, changed: Date.now() }),
      ...(stored ? paths : [...project.files.keys()]).map((path) => {
        const bytes = project.files.get(path);
        // The copy leaves behind the rest of a buffer that the file is only a part of.
        return bytes ? files.put({ project: id, path, bytes: bytes.slice() }) : files.delete([id, path]);
      }),
    ]);
    return true;
  };
  try {
    const [written] = await Promise.all([write(), transaction.done]);
    return written;
  } catch (error) {
    // An error that was thrown between two requests would leave the first to be committed.
    if (!(error instanceof DOMException)) transaction.abort();
    throw error;
  }
}

export async function deleteProject(id: string): Promise<void> {
  const transaction = (await connect()).transaction(["projects", "files"], "readwrite");
  await Promise.all([
    transaction.objectStore("projects").delete(id),
    transaction.objectStore("files").delete(filesOf(id)),
    transaction.done,
  ]);
}

/** Describes a failure of storage, as the start of a sentence for the user. */
export function storageErrorText(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "This browser's storage is full";
  if (name === "VersionError") return "This browser's storage belongs to a newer glibview page";
  return "This browser refuses storage to the page";
}
