// What a Viewer reads, and what it reports. It stores nothing itself, and never changes the work.

import type { Action, Chrome, FileLookups, Snapshot, Step } from "../../program";

/** The part of a work that a Viewer reads. A file's bytes must be replaced, and never changed in place. */
export interface ViewedWork {
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly details: {
    /** The path of the file to draw, or "" if there is none. */
    readonly scene: string;
    /** What shaders without a scene are drawn on. */
    readonly shape?: string;
    /** An exported page's glibview.json. */
    readonly presentation?: string;
  };
  /** Calls `listener` after each change. Returns a function that stops that. */
  listen(listener: () => void): () => void;
}

/** How likely the program is to hang the tab just now, for something that remembers a hang. See hang_guard.ts. */
export type Activity = "loading" | "drawing" | "failed" | "stopped";

export interface ViewerOptions {
  /** `none` is an embed, and `viewer` is an exported page. */
  chrome: Chrome;
  /** The clock stands still at this many seconds. */
  time?: number;
  /** Nothing is started until resume() is called. */
  startsSuspended?: boolean;
  guard?: { readonly hungBefore: boolean; report(activity: Activity): void };
  /** Awaited before a change is drawn, so that a shader that hangs is already stored. */
  beforeDrawing?: () => Promise<void>;
  /** The unsaved values of a scene that is being opened, as onValuesChanged gave them; or "". */
  valuesOf?: (scene: string) => string;

  /** An empty text means that the scene has no unsaved values. */
  onValuesChanged?: (scene: string, values: string) => void;
  /** To undo the step, pass its `before` to restore(). To redo it, pass its `after`. */
  onStep?: (step: Step) => void;
  /** The work must take these bytes. After an undo or a redo of that, pass `values` to restore(). */
  onFileWritten?: (path: string, bytes: Uint8Array, values: Snapshot) => void;
  /** The program has opened another scene, as it does after Save as scene. The work must follow. */
  onSceneChanged?: (scene: string) => void;
  onShapeChanged?: (shape: string) => void;
  /** The file may not exist yet. Both numbers are from 1. */
  onEdit?: (path: string, line: number, column: number) => void;
  /** The user has run `open`, `record`, `undo` or `redo`, which are the page's own. */
  onAction?: (action: Action) => void;
  /** The user has made a hardcopy, or has exported a page. */
  onDownload?: (name: string, content: Uint8Array | string) => void;
  /** The program has looked for these. A work that holds only some of its files should now fetch them. */
  onLookups?: (lookups: FileLookups) => void;
  /** A response or an event for the debugger that calls sendToDebugAdapter(). */
  onDebugMessage?: (message: string) => void;
  /** The program has been ended, and its debug adapter with it. */
  onStopped?: () => void;
}
