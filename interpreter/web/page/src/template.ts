// The page's text. The build writes it from parts, and Export writes it again from the same parts.

const blockTypes = {
  scene: "application/zip",
  wasm: "application/gzip",
  examples: "application/zip",
  catalog: "application/json",
  credits: "application/json",
  worker: "text/plain",
  program: "text/javascript",
  page: "text/javascript",
};

export type BlockName = keyof typeof blockTypes;
export const blockNames = Object.keys(blockTypes) as BlockName[];

export interface Parts {
  policy: string;
  icon: string;
  style: string;
  blocks: Record<BlockName, string>;
}

export function blockText(name: BlockName, content: string): string {
  return `<script id="${name}" type="${blockTypes[name]}">${content}</script>`;
}

export function pageText({ policy, icon, style, blocks }: Parts): string {
  return `<!doctype html>
<html lang="en" data-state="loading">
<head>
<meta charset="utf-8">
<meta id="policy" http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>glibview</title>
<link id="icon" rel="icon" href="${icon}">
<style id="style">${style}</style>
</head>
<body>
<noscript>glibview needs JavaScript. Allow it for this page, or save the file and open it in a browser.</noscript>
${blockNames.map((name) => blockText(name, blocks[name])).join("\n")}
</body>
</html>
`;
}
