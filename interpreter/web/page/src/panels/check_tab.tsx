// The Check tab: the score that the work gets from the rubric beside its scene.

import type { CheckOutcome, CriterionModel, FixModel, WorkScoreModel } from "../../program";
import { Button } from "../view/button";
import { Icon, type IconName } from "../view/icons";
import { classes } from "../view/parts";
import { runAction } from "./actions";
import { useAction, useModel, useViewer } from "./models";
import { ProblemView } from "./problems";
import { ImageCanvas } from "./widgets/image_canvas";

const outcomeIcons: Record<CheckOutcome, IconName> = { pass: "fix", fail: "error", review: "warning" };

function Criterion({ model }: { model: CriterionModel }) {
  const { name, outcome, resultText, message, conditions, pictures } = model;
  return (
    <details class="criterion" open={outcome !== "pass"}>
      <summary data-outcome={outcome}>
        <Icon name={outcomeIcons[outcome]} />
        <strong>{name}</strong> <span>{resultText}</span>
        <Icon name="expand" />
      </summary>
      {message && <p>{message}</p>}
      {pictures.length > 0 && (
        <div class="evidence">
          {pictures.map(({ name, settings, picture }) => (
            <figure key={name}>
              <ImageCanvas image={picture} aria-label={`Your shaders in the picture called ${name}`} />
              <figcaption>
                {name} <span class="remark">{settings}</span>
              </figcaption>
            </figure>
          ))}
        </div>
      )}
      {conditions.map(({ text, outcome, outcomeLabel, readings }, index) => (
        <p key={index} class="condition">
          <code>{text}</code> <span data-outcome={outcome}>{outcomeLabel}</span>{" "}
          <span class="remark">{readings.join("; ")}</span>
        </p>
      ))}
    </details>
  );
}

interface CheckProps {
  onFix?: (fix: FixModel) => void;
}

function Details({ score, onFix }: CheckProps & { score: WorkScoreModel }) {
  return (
    <>
      {score.notes.map((note) => (
        <p key={note} class="remark">
          {note}
        </p>
      ))}
      {score.problems.map((problem, index) => (
        <ProblemView key={index} problem={problem} onFix={onFix} />
      ))}
      <div>
        {score.criteria.map((model) => (
          // A new outcome opens or closes the criterion afresh.
          <Criterion key={`${model.name} ${model.outcome}`} model={model} />
        ))}
      </div>
    </>
  );
}

export function CheckTab({ onFix }: CheckProps) {
  const viewer = useViewer();
  const check = useModel(({ workCheck }) => workCheck);
  const score = useModel(({ workScore }) => workScore);
  const tooltip = useAction("checkWork")?.tooltip;
  if (!check) return null;
  const { progress, isOutOfDate, status } = check;
  const isRunning = progress !== null;
  const toggle = () => (isRunning ? viewer.send({ type: "stopWorkCheck" }) : runAction(viewer, "checkWork"));
  return (
    <div class={classes("stack check", (isRunning || isOutOfDate) && "superseded")}>
      <div class="row">
        <Button kind={isRunning ? undefined : "primary"} title={isRunning ? undefined : tooltip} onClick={toggle}>
          {isRunning ? "Stop" : score ? "Check again" : "Check my work"}
        </Button>
        {isRunning && <progress aria-label="Progress of the check" value={progress} />}
      </div>
      <div role="status" aria-label="Score" aria-busy={isRunning} class="stack">
        {status && <p class={isOutOfDate && !isRunning ? "out-of-date" : "remark"}>{status}</p>}
        {score && (
          <hgroup>
            <p class="remark">{score.title}</p>
            <h3>{score.headline}</h3>
            <p class="remark">{score.summary}</p>
          </hgroup>
        )}
      </div>
      {score && <Details score={score} onFix={onFix} />}
    </div>
  );
}
