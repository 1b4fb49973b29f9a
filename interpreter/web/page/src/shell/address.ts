// What follows "#" in the page's address.

export interface Address {
  embed: boolean;
  time?: number;
  example?: string;
  /** The id of a stored project. */
  work?: string;
}

export function readAddress(): Address {
  const words = new URLSearchParams(location.hash.slice(1));
  const time = words.get("time");
  if (time !== null && !(time.trim() && Number.isFinite(Number(time))))
    throw new Error("The time in the address must be a number of seconds, as in #embed&time=2.5");
  return {
    embed: words.has("embed"),
    time: time === null ? undefined : Number(time),
    example: words.get("example") ?? undefined,
    work: words.get("work") ?? undefined,
  };
}

export const addressOf = (kind: "example" | "work", name: string): string => `#${kind}=${encodeURIComponent(name)}`;
