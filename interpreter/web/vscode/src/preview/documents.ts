// Shows and changes the user's documents for the preview. Every change is an edit that the editor can undo.

import { EndOfLine, Position, Range, TabInputWebview, Uri, ViewColumn, window, workspace, WorkspaceEdit } from "vscode";
import type { FixModel, Place } from "../../../page/program";
import { readText } from "../../../page/src/work/text_file";
import { documentAt, uriOf } from "../paths";

/** The program counts from 1, in code points. VS Code counts from 0, in UTF-16 units. */
function positionOf(file: string, line: number, column: number): Position {
  const [row, codePoints] = [Math.max(line - 1, 0), Math.max(column - 1, 0)];
  const document = documentAt(file);
  if (!document || row >= document.lineCount) return new Position(row, codePoints);
  return new Position(row, Array.from(document.lineAt(row).text).slice(0, codePoints).join("").length);
}

export const rangeOf = ({ file, line, column, endLine, endColumn }: Place): Range =>
  new Range(positionOf(file, line, column), positionOf(file, endLine, endColumn));

export function editOf({ edits }: FixModel): WorkspaceEdit {
  const edit = new WorkspaceEdit();
  for (const { where, text } of edits) edit.replace(uriOf(where.file), rangeOf(where), text);
  return edit;
}

const isPreviewActive = () => window.tabGroups.activeTabGroup.activeTab?.input instanceof TabInputWebview;

/** Shows a document where it is already, or else where it won't cover the preview. */
export async function showDocument(uri: Uri, selection?: Range, preserveFocus = false): Promise<void> {
  const editors = window.visibleTextEditors;
  const own = editors.find(({ document }) => document.uri.toString() === uri.toString());
  const viewColumn = (own ?? editors[0])?.viewColumn ?? (isPreviewActive() ? ViewColumn.Beside : ViewColumn.Active);
  await window.showTextDocument(uri, { viewColumn, selection, preserveFocus, preview: false });
}

export const exists = (uri: Uri): Thenable<boolean> =>
  workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** A shader that the scene names but lacks is made. */
export async function showPlace(path: string, line: number, column: number): Promise<void> {
  const uri = uriOf(path);
  if (!documentAt(path) && !(await exists(uri))) await workspace.fs.writeFile(uri, new Uint8Array());
  await workspace.openTextDocument(uri);
  const position = positionOf(path, line, column);
  await showDocument(uri, new Range(position, position));
}

/** Gives a document the text of `bytes`. It is saved too, unless that would also save what the user has typed. */
export async function replaceText(uri: Uri, bytes: Uint8Array): Promise<void> {
  const document = await workspace.openTextDocument(uri);
  const before = document.getText();
  const after = readText(bytes)?.text.replaceAll("\n", document.eol === EndOfLine.CRLF ? "\r\n" : "\n") ?? before;
  // Only the part that differs is replaced, so that the cursor and the breakpoints stay.
  const shorter = Math.min(before.length, after.length);
  let [same, sameAtEnd] = [0, 0];
  while (same < shorter && before[same] === after[same]) same++;
  while (same + sameAtEnd < shorter && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd++;
  const range = new Range(document.positionAt(same), document.positionAt(before.length - sameAtEnd));
  const edit = new WorkspaceEdit();
  // A position can't lie inside a CR LF, so the offsets are taken again from the range.
  const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  edit.replace(uri, range, after.slice(start, after.length - (before.length - end)));
  const wasSaved = !document.isDirty;
  if (!(await workspace.applyEdit(edit))) throw new Error("the file can't be changed");
  await showDocument(uri, undefined, true);
  if (wasSaved) await document.save();
}

/** Never replaces a file. */
export async function createFiles(files: [Uri, Uint8Array][]): Promise<void> {
  const edit = new WorkspaceEdit();
  for (const [uri, contents] of files) {
    if (await exists(uri)) throw new Error(`there is already ${workspace.asRelativePath(uri)}`);
    edit.createFile(uri, { contents });
  }
  if (!(await workspace.applyEdit(edit))) throw new Error("the folder can't be written to");
}
