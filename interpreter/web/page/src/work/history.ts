// The one undo history of a project. Every change to its files is a step here, wherever it came from. So the newest
// step always fits the files as they are, and no step ever has to be adjusted.

import { inverted, storedBytes, type Edit } from "./edits";

export type Direction = "undo" | "redo";
export type Step = readonly Edit[];

/** The last step of each list is the next one to be taken. A step in `undone` is as it was first made. */
export interface Steps {
  done: Step[];
  undone: Step[];
}

const maxSteps = 1000;
/** The history is stored again with every key that is typed, so only this much of each list outlasts the tab. */
const maxStoredBytes = 100_000;

function newestThatFit(steps: Step[]): Step[] {
  let bytes = 0;
  const tooOld = steps.findLastIndex((step) => {
    for (const edit of step) bytes += storedBytes(edit);
    return bytes > maxStoredBytes;
  });
  return steps.slice(tooOld + 1);
}

export class History {
  private steps: Steps = { done: [], undone: [] };

  get canUndo(): boolean {
    return this.steps.done.length > 0;
  }

  get canRedo(): boolean {
    return this.steps.undone.length > 0;
  }

  /** The step that undo would take back. */
  get newest(): Step | undefined {
    return this.steps.done.at(-1);
  }

  record(step: Step): void {
    if (step.length === 0) return;
    this.steps = { done: [...this.steps.done.slice(1 - maxSteps), step], undone: [] };
  }

  replaceNewest(step: Step): void {
    this.steps.done.pop();
    this.record(step);
  }

  /** Returns the edits that take the newest step back. */
  undo(): Step {
    const step = this.steps.done.pop();
    if (!step) return [];
    this.steps.undone.push(step);
    return step.map(inverted).reverse();
  }

  redo(): Step {
    const step = this.steps.undone.pop();
    if (!step) return [];
    this.steps.done.push(step);
    return step;
  }

  toStored(): Steps {
    return { done: newestThatFit(this.steps.done), undone: newestThatFit(this.steps.undone) };
  }

  /** The steps must have been stored with the very files that the project has now. */
  adopt(steps: Steps): void {
    this.steps = steps;
  }
}
