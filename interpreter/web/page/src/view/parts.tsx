// Small parts that every screen uses.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Joins the names of the classes that apply. */
export const classes = (...names: (string | false | undefined)[]): string => names.filter(Boolean).join(" ");

/** A heading and a sentence, in the middle of a pane that has nothing else to show. */
export function Card({ title, text, children }: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <div class="card">
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Shows an element that something other than Preact has made, such as CodeMirror's. */
export function Embed({ element }: { element: Element }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div ref={holder} class="embedded-node" />;
}

/** The index that an arrow key, Home or End leads to in a list, which wraps round. Undefined for any other key. */
export function indexAfterKey(key: string, index: number, count: number): number | undefined {
  const [before, after] = [(index + count - 1) % count, (index + 1) % count];
  return { ArrowUp: before, ArrowLeft: before, ArrowDown: after, ArrowRight: after, Home: 0, End: count - 1 }[key];
}

/** Whether a CSS media query matches. The component is drawn again when that changes. */
export function useMedia(query: string): boolean {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const [list, onChange] = [matchMedia(query), () => redraw({})];
    list.addEventListener("change", onChange);
    return () => list.removeEventListener("change", onChange);
  }, [query]);
  return matchMedia(query).matches;
}
