// A project's files: their tabs, the editor, and the buttons for the one that is shown.

import type { Place, Problem } from "../../program";
import { button, card, element, fill, primary } from "../view/dom";
import { pickFiles } from "../view/pickers";
import { readListing } from "../work/disk";
import { comparePaths, isGlib, isModel, isShader, nameOf, pathError } from "../work/paths";
import type { FileMap, Project } from "../work/project";
import { Documents } from "./documents";
import { addFiles, deleteFile, makeFile, renameFile } from "./file_actions";
import { fileCard } from "./file_card";
import { codeButton, relatedLines } from "./problem_view";
import { Tabs } from "./tabs";
import { writeText, type TextFile } from "./text_file";

const quiet = { class: "quiet" };

export class SourcePane {
  readonly element: HTMLElement;
  private readonly documents: Documents;
  private readonly tabs = new Tabs((path) => this.select(path));
  private readonly instead = element("div", { class: "instead" });
  private readonly problemLine = element("div", { class: "problem", role: "status" });
  private readonly encoding = element("span", { class: "encoding" });
  private readonly draw = button("Draw this", () => this.project.change({ scene: this.path }), primary);
  private readonly rename = button("Rename", async () => this.select(await renameFile(this.project, this.path)), quiet);
  private readonly delete = button("Delete", () => deleteFile(this.project, this.path), quiet);
  private readonly openPlace = ({ file, line, column }: Place) => this.edit(file, line, column);
  private readonly stopListening: () => void;
  private path: string;
  private uses: string[] = [];
  private problems: Problem[] = [];

  constructor(
    private readonly project: Project,
    firstPath: string,
    private readonly onSelect?: (path: string) => void,
  ) {
    this.path = firstPath;
    this.documents = new Documents(project, this.openPlace);
    const make = async () => {
      const path = await makeFile(project);
      if (path !== undefined) this.edit(path, 1, 1);
    };
    this.element = element(
      "section",
      { class: "source", "aria-label": "Source" },
      this.tabs.element,
      element("div", { class: "document", role: "tabpanel" }, this.documents.view.dom, this.instead),
      this.problemLine,
      element(
        "footer",
        {},
        button("New file", make, quiet),
        button("Add files", async () => this.add(await readListing(await pickFiles())), quiet),
        this.rename,
        this.delete,
        this.encoding,
        this.draw,
      ),
    );
    let isDue = false;
    this.stopListening = project.listen(() => {
      // Once for a batch of changes, and never inside CodeMirror's own update.
      if (isDue) return;
      isDue = true;
      queueMicrotask(() => {
        isDue = false;
        this.refresh();
      });
    });
    this.refresh();
  }

  close(): void {
    this.stopListening();
    this.documents.view.destroy();
  }

  edit(path: string, line: number, column: number): void {
    this.select(path);
    if (this.path === path) this.documents.goTo(line, column);
  }

  async add(files: FileMap): Promise<void> {
    this.select(await addFiles(this.project, files));
  }

  showUses(texts: string[]): void {
    this.uses = texts;
    this.refresh();
  }

  showProblems(problems: Problem[]): void {
    this.problems = problems;
    this.documents.mark(problems);
    const first = ["error", "warning"].flatMap((kind) => problems.filter(({ severity }) => severity === kind))[0];
    if (first)
      fill(this.problemLine, this.problemButton(first), codeButton(first), ...relatedLines(first, this.openPlace));
    else fill(this.problemLine);
    this.refresh();
  }

  private problemButton(problem: Problem): HTMLElement {
    const { severity, message } = problem;
    const made = button(message, () => this.openPlace(problem.where), { class: "message" });
    const place = problem.where.label;
    made.prepend(element("span", { class: severity }, severity), " ", element("span", { class: "place" }, place), " ");
    return made;
  }

  select(path: string | undefined): void {
    if (path === undefined || !this.paths().includes(path)) return;
    this.path = path;
    this.onSelect?.(path);
    this.refresh();
  }

  /** Lists the project's files, and the missing files that the scene names and that could be created. */
  private paths(): string[] {
    const { files } = this.project;
    const used = this.uses.filter((path) => files.has(path) || !pathError(path, files.keys()));
    return [...new Set([...used, ...[...files.keys()].sort(comparePaths)])];
  }

  private refresh(): void {
    const { files, details } = this.project;
    const paths = this.paths();
    if (!paths.includes(this.path)) this.path = files.has(details.scene) ? details.scene : (paths[0] ?? "");
    const { path } = this;
    this.tabs.show(
      paths.map((path) => ({
        path,
        isUsed: this.uses.length === 0 || this.uses.includes(path),
        isMissing: !files.has(path),
        problems: this.problems.filter(({ where }) => where.file === path),
      })),
      path,
    );
    const text = this.documents.show(path);
    this.instead.hidden = !!text;
    this.documents.view.dom.inert = !text;
    fill(this.instead, !text && path !== "" && this.cardFor(path));
    this.showEncoding(text);
    this.rename.disabled = this.delete.disabled = !files.has(path);
    const isUnused = (isShader(path) || isModel(path)) && this.uses.length > 0 && !this.uses.includes(path);
    this.draw.hidden = path === details.scene || !(isGlib(path) || isUnused);
  }

  private cardFor(path: string): HTMLElement {
    const bytes = this.project.files.get(path);
    if (bytes) return fileCard(path, bytes);
    const create = () => {
      this.project.write(path, new Uint8Array());
      this.edit(path, 1, 1);
    };
    const text = "The scene names this file, which isn't here. Drop it on the page, or create it.";
    return card(nameOf(path), text, button("Create it", create, primary));
  }

  private showEncoding(file: TextFile | undefined): void {
    if (file?.encoding === "UTF-16") {
      const convert = () => this.project.write(this.path, writeText(file.text, file));
      fill(this.encoding, button("Convert from UTF-16", convert, primary));
      return;
    }
    const lineEnd = { "\n": "", "\r\n": "CRLF", "\r": "CR" }[file?.lineEnd ?? "\n"];
    fill(this.encoding, `${file?.encoding === "Latin-1" ? "Latin-1" : ""} ${lineEnd}`.trim());
  }
}
