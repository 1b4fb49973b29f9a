// Puts scripts into a page, under a policy that lets nothing else run.

import { createHash } from "node:crypto";

/** As HTML's parser will hand it over, which is what the policy's hashes are of. */
export function inlineScript(code: string): string {
  if (/<!--|<\/script|\0/i.test(code)) throw new Error("a script holds text that would end its element");
  return code.replace(/\r\n?/g, "\n");
}

/** A library that reads HTML has "<!--" in its strings and patterns. An escape means the same there. */
export const withoutCommentOpeners = (code: string): string => code.replace(/(?<!\(\?)<!--/g, "\\x3C!--");

/** Only the page's own two scripts run, with the Workers that they start, and nothing is fetched. */
export function policyFor(scripts: string[]): string {
  const hashes = scripts.map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  return [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}
