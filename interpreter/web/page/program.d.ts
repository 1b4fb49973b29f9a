// What the C++ program and the page say to each other. interpreter/web/main.cpp is the other side.
//
// The build makes program.js, a plain script that defines `createGlibview`, and program.wasm. The program has
// files of its own, in memory, which start empty. A path starts with "/", and letter case counts.

/** `embed` shows the picture alone. `exported` has the panel too, but no buttons for files. */
export type Mode = "workspace" | "exported" | "embed";

/** A range of a file's text. Lines and columns count from 1, and are 0 for a whole file. */
export interface SourceRange {
  /** The file's path, which is empty if the range is in no file. */
  file: string;
  line: number;
  /** Columns count code points. */
  column: number;
  /** The end is the position just after the last character. */
  endLine: number;
  endColumn: number;
}

/** A second place that helps to understand a problem, such as the earlier of two declarations. */
export interface RelatedPlace extends SourceRange {
  message: string;
}

/** Edits that solve a problem when they are all made. Each edit replaces its range with its `text`. */
export interface Fix {
  title: string;
  edits: (SourceRange & { text: string })[];
}

/** The same data as a Diagnostic of interpreter/base/diagnostic.hpp. */
export interface Problem extends SourceRange {
  /** The kind of problem, such as "unknown-command". A failure to draw a frame may have an empty code. */
  code: string;
  severity: "note" | "warning" | "error";
  message: string;
  related: RelatedPlace[];
  /** The best fix comes first. */
  fixes: Fix[];
}

/** One piece of a code's entry in the index; see interpreter/base/code_index.hpp. */
export interface CodeEntryBlock {
  kind: "heading" | "paragraph" | "file" | "command";
  text: string;
  /** The name of an example's file. It is empty unless `kind` is "file". */
  fileName: string;
}

/**
 * The state is `loading` from openScene(), or from a write to a file that the scene uses, until the result is on the
 * canvas. It is `error` for a scene with errors, even if its last good picture is still shown. It is `gpu-reset` if the
 * scene has made the system reset the GPU, and then only a write to one of its files draws it again.
 */
export type SceneState = "loading" | "drawn" | "error" | "gpu-reset";

export interface PackedFile {
  /** Inside a zip: with "/" between its parts, none at its start, and no "..". */
  path: string;
  bytes: Uint8Array;
}

/** A value, or a sentence that says why there is none. */
export type Outcome<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

/** What the program asks of the page. All are needed. Bytes are the page's to keep. */
export interface Host {
  /** Reports all of the scene's problems, after each load. */
  onProblems(problems: Problem[]): void;
  /** The state is reported when it changes, and again after every openScene(), writeFile() and removeFile(). */
  onState(state: SceneState): void;
  /**
   * After each load. `texts` are the scene's file, and then the shaders that it uses, or names but lacks.
   * `scene` is another than was asked for after Save as scene, or a drop.
   * `used` are all the files that it has read, models and textures too.
   */
  onOpened(scene: string, texts: string[], used: string[]): void;
  /** The program has changed one of its files, as Save to file does. */
  onFileWritten(path: string, bytes: Uint8Array): void;
  /** The user wants the editor here. The file may not exist yet. Both numbers are from 1. */
  onEdit(path: string, line: number, column: number): void;
  /** The user has made a hardcopy, for the page to download. */
  onDownload(name: string, bytes: Uint8Array): void;
  /** The Export button: `name` ends in ".html", and `payload` is the zip for that page's `<script id="scene">`. */
  onExport(name: string, payload: Uint8Array): void;
  /** The user has pressed the Open button. */
  onWantsScene(): void;
  /** Stores a scene's unsaved values; an empty `text` removes them. Only `workspace` mode stores any. */
  keepState(key: string, text: string): void;
  /** Returns what was last stored under `key`, or "". */
  restoreState(key: string): string;
}

export interface Program {
  /**
   * Call it once. The page's CSS gives the canvas its size, which must not depend on its width and height
   * attributes; the program follows that. It takes keys only while the canvas has focus.
   * The program outlives the loss of its engine's WebGL context, but not of the canvas's: the page starts another.
   * With `time`, the clock stands still there. Returns "", or why it can't start, as with no WebGL 2.
   */
  start(canvas: HTMLCanvasElement, host: Host, mode: Mode, time: number | undefined): string;
  /** Ends its drawing and its listeners for good, so that it can be collected. */
  stop(): void;
  /** Writes a file. A scene that uses it is loaded again. This and removeFile() also work before start(). */
  writeFile(path: string, bytes: Uint8Array): void;
  /** Removes a file, or a folder with all that is in it. */
  removeFile(path: string): void;
  /**
   * A .glib, a shader or a model; or "", to close the scene. `state` is "", or the text of an exported page's glibview.json, whose
   * `scene` is the scene's path in the zip. Returns "", or what is wrong with `state`.
   */
  openScene(path: string, state: string): string;
  /** Puts shaders that have no scene on this model, which has been written. Or else it opens by itself. */
  dropModel(path: string): void;
  /** Lists a zip's files, without folders and without what macOS adds. This and zip() also work before start(). */
  unzip(bytes: Uint8Array): Outcome<PackedFile[]>;
  zip(files: PackedFile[]): Outcome<Uint8Array>;
  /** Returns the entry of a problem's code in the built-in index. This also works before start(). */
  findCodeEntry(code: string): Outcome<CodeEntryBlock[]>;
}

export interface ProgramOptions {
  /** The bytes of program.wasm. With these, nothing is fetched. */
  wasmBinary: ArrayBuffer | Uint8Array;
  /** The program has crashed, and is of no more use. */
  onAbort?(reason: unknown): void;
}

declare global {
  function createGlibview(options: ProgramOptions): Promise<Program>;
}
