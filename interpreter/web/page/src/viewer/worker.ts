// The script of a Worker. program.js comes before it.

import { Runtime, type Launch } from "./runtime";

addEventListener("message", ({ data }: MessageEvent<Launch>) => new Runtime(data));
// The page then goes on without a Worker, as it does if this script can't be run at all.
addEventListener("messageerror", () => {
  throw new Error("the compiled program can't be passed to a Worker");
});
