import type { Problem } from "../../program";
import { Button } from "../view/button";
import { CodeEntry } from "../view/code_entry";
import { showDialog } from "../view/dialogs";
import { findCodeEntry } from "../viewer/tools";
import type { MarkActions } from "./marks";

async function explain(code: string): Promise<void> {
  await showDialog(code, <CodeEntry blocks={(await findCodeEntry(code)).blocks} />);
}

/** A problem's message, with its code and its related places, which can be pressed. */
export function ProblemText({ problem, actions }: { problem: Problem; actions: MarkActions }) {
  const { message, code, related } = problem;
  return (
    <>
      {message}{" "}
      {code && (
        <Button kind="link" title="Explain this problem" onClick={() => explain(code)}>
          {code}
        </Button>
      )}
      {related.map(({ where, message }, index) => (
        <p key={index} class="related">
          {where.file && (
            <Button kind="link" onClick={() => actions.showPlace(where.file, where.line, where.column)}>
              {where.label}
            </Button>
          )}{" "}
          {message}
        </p>
      ))}
    </>
  );
}
