export interface Words {
  commands: { name: string; aliases: string[]; usage: string }[];
  functions: string[];
  variables: string[];
}

/** The build fills in these words, from the program's tables. */
declare const LANGUAGE_WORDS: Words;

export const words = LANGUAGE_WORDS;
