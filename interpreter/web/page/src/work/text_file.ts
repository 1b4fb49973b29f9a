// Converts between a file's bytes and the editor's text, whose lines end in "\n".

export interface TextFile {
  text: string;
  encoding: "UTF-8" | "UTF-16" | "Latin-1";
  hasByteOrderMark: boolean;
  lineEnd: "\n" | "\r\n" | "\r";
}

const maxBytes = 4 << 20;

function decode(bytes: Uint8Array): [string, TextFile["encoding"]] {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return [new TextDecoder("utf-16le").decode(bytes), "UTF-16"];
  if (first === 0xfe && second === 0xff) return [new TextDecoder("utf-16be").decode(bytes), "UTF-16"];
  try {
    return [new TextDecoder("utf-8", { fatal: true }).decode(bytes), "UTF-8"];
  } catch {
    return [new TextDecoder("windows-1252").decode(bytes), "Latin-1"];
  }
}

function commonestLineEnd(text: string): TextFile["lineEnd"] {
  const counts = { "\n": 0, "\r\n": 0, "\r": 0 };
  let commonest: TextFile["lineEnd"] = "\n";
  for (const end of (text.match(/\r\n?|\n/g) ?? []) as TextFile["lineEnd"][])
    if (++counts[end] > counts[commonest]) commonest = end;
  return commonest;
}

/** Returns nothing for a file that is binary, or too large to edit. */
export function readText(bytes: Uint8Array): TextFile | undefined {
  if (bytes.length > maxBytes) return undefined;
  const [text, encoding] = decode(bytes);
  if (text.includes("\0")) return undefined;
  return {
    text: text.replace(/\r\n?/g, "\n"),
    encoding,
    hasByteOrderMark: bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf,
    lineEnd: commonestLineEnd(text),
  };
}

/** Encodes text as UTF-8, which the program reads, with the line ends and the byte order mark that `like` had. */
export function writeText(text: string, like: TextFile): Uint8Array {
  return new TextEncoder().encode((like.hasByteOrderMark ? "\uFEFF" : "") + text.replaceAll("\n", like.lineEnd));
}
