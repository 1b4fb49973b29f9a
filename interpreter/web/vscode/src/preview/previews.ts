// There is one preview at a time. It stays on its scene until the user asks for another.

import { ViewColumn, window, type Disposable, type ExtensionContext, type Uri, type WebviewPanel } from "vscode";
import type { Language } from "../language/language";
import { languageIds, pathOf } from "../paths";
import { Preview, previewType } from "./preview";

export class Previews {
  current?: Preview;

  constructor(
    private readonly context: ExtensionContext,
    private readonly language: Language,
  ) {}

  /** Brings the preview back when VS Code opens the workspace again. */
  registerSerializer(): Disposable {
    return window.registerWebviewPanelSerializer(previewType, {
      deserializeWebviewPanel: (panel, state?: { scene: string }) => {
        if (state && !this.current) this.adopt(panel, state.scene);
        else panel.dispose();
        return Promise.resolve();
      },
    });
  }

  /** Shows the scene of a file, or else of the active editor's, or else the one that is on show. */
  async show(file?: Uri): Promise<Preview | undefined> {
    const document = window.activeTextEditor?.document;
    const wanted = file ?? (document && languageIds.includes(document.languageId) ? document.uri : undefined);
    const scene = wanted && ((await this.language.sceneOf(wanted)) ?? wanted);
    if (this.current) {
      this.current.panel.reveal(undefined, true);
      if (scene) await this.current.open(scene);
    } else if (scene) {
      const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
      this.adopt(window.createWebviewPanel(previewType, "", place, { retainContextWhenHidden: true }), pathOf(scene));
    } else {
      void window.showErrorMessage("Open a .glib file or a shader first.");
    }
    return this.current;
  }

  private adopt(panel: WebviewPanel, scene: string): void {
    this.current = new Preview(panel, scene, this.context, this.language);
    panel.onDidDispose(() => (this.current = undefined));
  }
}
