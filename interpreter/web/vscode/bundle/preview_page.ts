// Makes the preview's page from glibview.html. It keeps every part of that page, since Export writes them out again, but
// it runs a script of its own. So the extension carries the WebAssembly only once.

import { inlineScript, policyFor } from "../../page/bundle/scripts";
import { blockText } from "../../page/src/template";

function replaceOnce(text: string, old: string, replacement: string): string {
  const at = text.indexOf(old);
  if (at < 0) throw new Error(`glibview.html lacks ${old}`);
  return text.slice(0, at) + replacement + text.slice(at + old.length);
}

export function previewPage(page: string, parts: { program: string; script: string; style: string }): string {
  const script = inlineScript(parts.script);
  const policy = policyFor([inlineScript(parts.program), script]);
  const policyHeader = 'http-equiv="Content-Security-Policy"';
  const pageScriptTag = blockText("page", "").replace("</script>", "");
  const replacements = [
    [`<meta id="policy" ${policyHeader}`, `<meta ${policyHeader} content="${policy}">\n<meta id="policy"`],
    ["</head>", `<style>${parts.style}</style>\n</head>`],
    [pageScriptTag, '<script id="page" type="text/plain">'],
    ["</script>\n</body>\n</html>", `</script>\n<script>${script}</script>\n</body>\n</html>`],
  ] as const;
  return replacements.reduce((text, [old, replacement]) => replaceOnce(text, old, replacement), page);
}
