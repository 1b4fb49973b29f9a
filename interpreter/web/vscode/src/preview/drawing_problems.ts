// Puts the preview's problems into the Problems panel, with their fixes. The preview loads the scene too, so it also has
// most of the language server's problems. Those are left out.

import {
  CodeAction,
  CodeActionKind,
  Diagnostic,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  Disposable,
  languages,
  Location,
  workspace,
  type Range,
  type TextDocument,
} from "vscode";
import type { Problem } from "../../../page/program";
import { codePageOf, type Language } from "../language/language";
import { languageIds, pathOf, uriOf } from "../paths";
import { editOf, rangeOf } from "./documents";

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};

function diagnosticOf({ where, message, severity, code, related }: Problem): Diagnostic {
  const diagnostic = new Diagnostic(rangeOf(where), message, severities[severity]);
  diagnostic.source = "glibview preview";
  if (code) diagnostic.code = { value: code, target: codePageOf(code) };
  diagnostic.relatedInformation = related
    .filter((place) => place.where.file)
    .map(
      (place) =>
        new DiagnosticRelatedInformation(new Location(uriOf(place.where.file), rangeOf(place.where)), place.message),
    );
  return diagnostic;
}

/** The driver and the language server may give one mistake different words and columns, so any two errors of a line match. */
function isSame(problem: Problem, other: Diagnostic): boolean {
  const code = typeof other.code === "object" ? other.code.value : other.code;
  const areErrors = problem.severity === "error" && other.severity === DiagnosticSeverity.Error;
  return rangeOf(problem.where).start.line === other.range.start.line && (code === problem.code || areErrors);
}

export class DrawingProblems implements Disposable {
  private readonly collection = languages.createDiagnosticCollection("glibview preview");
  private readonly subscriptions: Disposable;
  private problems: Problem[] = [];
  private shown: Problem[] = [];

  constructor(private readonly language: Language) {
    this.subscriptions = Disposable.from(
      this.collection,
      language.onDidChangeProblems(() => this.show(this.problems)),
      // Columns are exact only while their document is open.
      workspace.onDidOpenTextDocument(() => this.show(this.problems)),
      languages.registerCodeActionsProvider(
        languageIds,
        { provideCodeActions: (document, range) => this.fixesAt(document, range) },
        { providedCodeActionKinds: [CodeActionKind.QuickFix] },
      ),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Every problem must be in a file. */
  show(problems: Problem[]): void {
    this.problems = problems;
    this.shown = problems.filter(
      (problem) => !this.language.problemsOf(uriOf(problem.where.file)).some((other) => isSame(problem, other)),
    );
    this.collection.clear();
    this.collection.set(this.shown.map((problem) => [uriOf(problem.where.file), [diagnosticOf(problem)]]));
  }

  private fixesAt({ uri }: TextDocument, { start, end }: Range): CodeAction[] {
    return this.shown
      .filter(
        ({ where }) => where.file === pathOf(uri) && where.line - 1 <= end.line && start.line <= where.endLine - 1,
      )
      .flatMap((problem) =>
        problem.fixes.map((fix, index) =>
          Object.assign(new CodeAction(fix.title, CodeActionKind.QuickFix), {
            edit: editOf(fix),
            diagnostics: [diagnosticOf(problem)],
            isPreferred: index === 0,
          }),
        ),
      );
  }
}
