// The browser that the tests and the benchmark drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function chromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("install Debian's chromium, or name a browser in CHROMIUM");
  return found;
}

export const launchOptions = {
  executablePath: chromium(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};
