// Turns the language layer's lexicon into what VS Code colours and indents by. No word of either language is listed
// here. docs/reference/language-server.md describes the lexicon.

interface Rule {
  scope: string;
  words?: string[];
  startsStatement?: boolean;
  match?: string;
  begin?: string;
  end?: string;
}

export interface Lexicon {
  extensions: string[];
  lineComment: string;
  ignoreCase: boolean;
  rules: Rule[];
}

/** F# has this extension too. A shader that a scene uses under it is recognised once it is opened. */
const sharedExtensions = [".fs"];

function patternOf({ scope, words, startsStatement, match, begin, end }: Rule, ignoreCase: boolean): object {
  const flags = ignoreCase ? "(?i)" : "";
  if (!words) return match ? { name: scope, match: flags + match } : { name: scope, begin, end };
  const start = startsStatement ? "(?:^|(?<=#\\+))[ \\t]*" : "\\b";
  return { match: `${flags}${start}(${words.join("|")})\\b`, captures: { 1: { name: scope } } };
}

function configurationOf({ lineComment, rules }: Lexicon): object {
  const brackets = ["{}", "[]", "()"].map((pair) => [pair[0], pair[1]]);
  const hasBlockComments = rules.some(({ begin }) => begin);
  return {
    comments: { lineComment, blockComment: hasBlockComments ? ["/*", "*/"] : undefined },
    brackets,
    autoClosingPairs: [...brackets, ['"', '"']].map(([open, close]) => ({ open, close, notIn: ["string", "comment"] })),
    surroundingPairs: [...brackets, ['"', '"'], ["<", ">"]],
  };
}

/** Returns the manifest's two lists, and the files that they name. */
export function languageContributions(lexicons: Record<string, Lexicon>) {
  const files = new Map<string, object>();
  const add = (path: string, content: object) => {
    files.set(path, content);
    return path;
  };
  const languages = Object.entries(lexicons).map(([id, lexicon]) => ({
    id,
    aliases: [id.toUpperCase()],
    extensions: lexicon.extensions.filter((extension) => !sharedExtensions.includes(extension)),
    firstLine: id === "glsl" ? "^\\s*#version\\s+\\d+" : undefined,
    configuration: add(`${id}.configuration.json`, configurationOf(lexicon)),
  }));
  const grammars = Object.entries(lexicons).map(([language, { rules, ignoreCase }]) => {
    const scopeName = `source.${language}`;
    const patterns = rules.map((rule) => patternOf(rule, ignoreCase));
    return { language, scopeName, path: add(`${language}.grammar.json`, { scopeName, patterns }) };
  });
  return { languages, grammars, files };
}
