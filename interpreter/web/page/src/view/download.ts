export function download(name: string, content: Uint8Array | string | Blob): void {
  const blob = new Blob([content instanceof Uint8Array ? content.slice() : content], {
    type: "application/octet-stream",
  });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads it only once the user has answered a question.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
