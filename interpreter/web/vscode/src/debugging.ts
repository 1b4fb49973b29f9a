// Connects VS Code's debugger to the preview. The debug adapter is in the preview's program (interpreter/dap), so this
// file only passes messages on, and changes the names of files on the way.

import { isAbsolute } from "node:path";
import { debug, Disposable, EventEmitter, InlineValueText, languages, Range, Uri } from "vscode";
import type { DebugAdapter, DebugConfiguration, DebugProtocolMessage, InlineValuesProvider } from "vscode";
import { DebugAdapterInlineImplementation } from "vscode";
import { pathOf, uriOf } from "./paths";
import type { Preview } from "./preview/preview";
import type { Previews } from "./preview/previews";

const type = "glibview";
const configuration: DebugConfiguration = { type, request: "launch", name: "Debug this pixel" };

/** The protocol names a file on the disk by its path, and any other by its URI. */
const programPathOf = (name: string): string => pathOf(isAbsolute(name) ? Uri.file(name) : Uri.parse(name));

function editorPathOf(path: string): string {
  const uri = uriOf(path);
  return uri.scheme === "file" ? uri.fsPath : uri.toString();
}

/** Returns a replacer for JSON that converts the path of each source. */
const convertingPaths = (convert: (path: string) => string) => (key: string, value: unknown) =>
  key === "path" && typeof value === "string" ? convert(value) : value;

class PreviewAdapter extends Disposable implements DebugAdapter {
  private readonly sent = new EventEmitter<DebugProtocolMessage>();
  readonly onDidSendMessage = this.sent.event;
  private hasEnded = false;

  constructor(private readonly preview: Preview) {
    const subscriptions: Disposable[] = [];
    super(() => void Disposable.from(...subscriptions).dispose());
    subscriptions.push(
      preview.onDidReceive((received) => {
        if (received.type === "debug")
          this.sent.fire(JSON.parse(received.message, convertingPaths(editorPathOf)) as object);
        if (received.type === "halted") this.end();
      }),
      preview.panel.onDidDispose(() => this.end()),
    );
  }

  handleMessage(request: { seq: number; command: string }): void {
    const { seq, command } = request;
    if (this.hasEnded)
      this.sent.fire({ type: "response", request_seq: seq, command, success: command === "disconnect" });
    else this.preview.post({ type: "debug", message: JSON.stringify(request, convertingPaths(programPathOf)) });
  }

  private end(): void {
    this.hasEnded = true;
    this.sent.fire({ type: "event", event: "terminated" });
  }
}

const inlineValues: InlineValuesProvider = {
  async provideInlineValues(document, _, { frameId }) {
    const session = debug.activeDebugSession;
    if (session?.type !== type) return undefined;
    const source = { path: editorPathOf(pathOf(document.uri)) };
    const { values } = (await session.customRequest("glibview/inlineValues", { frameId, source })) as {
      values: { line: number; text: string }[];
    };
    return values.map(({ line, text }) => new InlineValueText(new Range(line - 1, 0, line - 1, 0), text));
  },
};

/** A session that is under way goes on, since it follows whichever pixel is clicked. */
export async function debugPixel(): Promise<void> {
  if (debug.activeDebugSession?.type !== type) await debug.startDebugging(undefined, configuration);
}

export function registerDebugger(previews: Previews): Disposable {
  return Disposable.from(
    debug.registerDebugConfigurationProvider(type, {
      // F5 with no launch.json gives an empty configuration.
      resolveDebugConfiguration: async (_, given) => {
        const isFree = debug.activeDebugSession?.type !== type;
        return isFree && (await previews.show()) ? { ...configuration, ...given } : undefined;
      },
    }),
    debug.registerDebugAdapterDescriptorFactory(type, {
      createDebugAdapterDescriptor: () =>
        previews.current && new DebugAdapterInlineImplementation(new PreviewAdapter(previews.current)),
    }),
    languages.registerInlineValuesProvider("glsl", inlineValues),
  );
}
