import { useLayoutEffect, useReducer } from "preact/hooks";

/** Something that tells its listeners when it has changed. */
export class Observable<Event = void> {
  private readonly listeners = new Set<(event: Event) => void>();

  /** Returns a function that removes the listener. */
  listen(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  protected emit(event: Event): void {
    for (const listener of [...this.listeners]) listener(event);
  }
}

/** Draws the calling component again whenever `source` changes. */
export function useChanges(source: { listen(listener: () => void): () => void } | undefined): void {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  useLayoutEffect(() => source?.listen(() => redraw(undefined)), [source, redraw]);
}
