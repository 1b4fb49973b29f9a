// The words that the editor colours and offers, from the program's own tables.

import type { Words } from "../src/editor/words";
import { repositoryText } from "./repository";

const wordsIn = (literals: string): string[] => literals.match(/\w+/g) ?? [];

function glibCommands(): Words["commands"] {
  const table = repositoryText("interpreter/glib/command_table.hpp").replace(/"\s*\\\n\s*"/g, "");
  return [...table.matchAll(/ROW\((\w+), "([^"]*)", "([^"]*)"\)/g)].map(([, name = "", aliases = "", forms = ""]) => ({
    name,
    aliases: wordsIn(aliases),
    usage: forms.replace(/:\w+/g, "").replace(/ \| $/, ""),
  }));
}

function glslNames(call: RegExp): string[] {
  const table = repositoryText("interpreter/glsl/semantics/built_in_table.cpp");
  return [...new Set([...table.matchAll(call)].flatMap(([, literals = ""]) => wordsIn(literals)))];
}

export function languageWords(): Words {
  const words = {
    commands: glibCommands(),
    functions: glslNames(/\bfunctions\(((?:\s*"[^"]*")+)/g),
    variables: glslNames(/\bvariables\([^;]*?,((?:\s*"[A-Zio][^"]*")+)(?:,\s*\d+)?\);/g).map((name) => `gl_${name}`),
  };
  if (Object.values(words).some((list) => list.length < 50))
    throw new Error("the tables of commands and built-ins have changed their form; update bundle/words.ts");
  return words;
}
