import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const pageFolder = fileURLToPath(new URL("..", import.meta.url));

export const inRepository = (path: string): string => join(pageFolder, "../../..", path);
export const repositoryText = (path: string): string => readFileSync(inRepository(path), "utf8");
