// What the extension and the preview's page say to each other. Paths are those of paths.ts.

import type { Action, FileLookups, FixModel, Problem } from "../../page/program";
import type { FileChanges } from "./mirror";

export type ToPreview =
  /** `values` are the scene's unsaved values. */
  | { type: "open"; scene: string; values: string }
  /** `revision` counts these messages. `isAnswer` says that this one answers a `lookups`. */
  | ({ type: "files"; revision: number; isAnswer: boolean } & FileChanges)
  /** The action waits until the scene has been loaded. */
  | { type: "run"; action: Action }
  /** A message of the Debug Adapter Protocol. */
  | { type: "debug"; message: string };

export type FromPreview =
  | { type: "ready" }
  | { type: "lookups"; lookups: FileLookups }
  /** The problems of the files as they were at `revision`. */
  | { type: "problems"; revision: number; problems: Problem[] }
  | { type: "values"; scene: string; values: string }
  | { type: "write"; revision: number; path: string; bytes: Uint8Array }
  | { type: "sceneChanged"; scene: string }
  | { type: "download"; name: string; bytes: Uint8Array }
  | { type: "edit"; path: string; line: number; column: number }
  | { type: "fix"; fix: FixModel }
  | { type: "command"; command: "glibview.debug" | "workbench.actions.view.problems" }
  | { type: "debug"; message: string }
  /** The program has stopped, and its debug adapter with it. */
  | { type: "halted" };
