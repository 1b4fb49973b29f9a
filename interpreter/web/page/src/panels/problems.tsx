// The list of problems, with their related places, their fixes and the pages of their codes.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Excerpt, FixModel, Problem, ProblemPixels } from "../../program";
import { Button } from "../view/button";
import { Icon } from "../view/icons";
import { announce } from "../view/notices";
import { ActionButton } from "./actions";
import { useModel, useSend } from "./models";
import { CodeLink, PlaceLink } from "./widgets/parts";

export function ExcerptLine({ excerpt }: { excerpt: Excerpt | null }) {
  return excerpt ? (
    <pre class="excerpt">
      {excerpt.before}
      <mark>{excerpt.marked}</mark>
      {excerpt.after}
    </pre>
  ) : null;
}

function PixelButtons({ isMarked, mark, step }: ProblemPixels) {
  const send = useSend();
  return (
    <>
      <Button icon="inspect" onClick={() => send(mark)}>
        {isMarked ? "Hide the marks" : "Mark its pixels"}
      </Button>
      <Button icon="stepInto" onClick={() => send(step)}>
        Step to one
      </Button>
    </>
  );
}

interface ProblemProps {
  problem: Problem;
  /** Without this there is no editor, so places are plain text and no fix is offered. */
  onFix?: (fix: FixModel) => void;
}

export function ProblemView({ problem, onFix }: ProblemProps) {
  const { severity, code, message, where, excerpt, related, fixes, pixels } = problem;
  return (
    <div class="problem-view" data-severity={severity}>
      <Icon name={severity} />
      <p>
        <span class="visually-hidden">{severity}: </span>
        {onFix ? <PlaceLink place={where} /> : <strong>{where.label}</strong>} {message} <CodeLink code={code} />
      </p>
      <ExcerptLine excerpt={excerpt} />
      {related.map((place, index) => (
        <div key={index} class="related">
          {onFix ? <PlaceLink place={place.where} /> : place.where.label} {place.message}
          <ExcerptLine excerpt={place.excerpt} />
        </div>
      ))}
      {onFix && (fixes.length > 0 || pixels) && (
        <div class="row fixes">
          {fixes.map((fix, index) => (
            <Button key={index} icon="fix" onClick={() => onFix(fix)}>
              {fix.title}
            </Button>
          ))}
          {pixels && <PixelButtons {...pixels} />}
        </div>
      )}
    </div>
  );
}

export function ProblemsPanel({ onFix }: { onFix: (fix: FixModel) => void }) {
  const problems = useModel(({ problems }) => problems);
  const isShown = useModel(({ scene }) => scene.showsProblems);
  if (!problems || !isShown) return null;
  const copy = async () => {
    await navigator.clipboard.writeText(problems.text);
    announce("Copied");
  };
  return (
    <section class="problems" aria-label="Problems">
      <header>
        <h2>Problems</h2>
        {isSecureContext && (
          <Button kind="quiet" onClick={copy}>
            Copy
          </Button>
        )}
        <ActionButton action="problems" icon="close" label="Hide the problems" />
      </header>
      <ul tabIndex={0} aria-label={problems.summary}>
        {problems.items.map((problem, index) => (
          <li key={index}>
            <ProblemView problem={problem} onFix={onFix} />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Tells a screen reader of each new problem, and of what is left when one has gone. It shows nothing. */
export function ProblemAnnouncer() {
  const problems = useModel(({ problems }) => problems);
  const known = useRef<string[]>([]);
  useLayoutEffect(() => {
    // A problem that has only moved to another line is not new.
    const keyOf = ({ where, message }: Problem) => `${where.file} ${message}`;
    const items = problems?.items ?? [];
    const added = items.find((problem) => !known.current.includes(keyOf(problem)));
    if (problems && added) announce(`${added.severity}: ${added.where.label} ${added.message}. ${problems.summary}`);
    else if (items.length < known.current.length) announce(problems?.summary ?? "No problems");
    known.current = items.map(keyOf);
  }, [problems]);
  return null;
}
