// One run of a loop: a table with a row for each iteration, and a plot of one of its columns.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { LoopModel, PlotModel, StopModel } from "../../../program";
import { IconButton } from "../../view/button";
import { classes } from "../../view/parts";
import { useSend } from "../models";
import { DropDown } from "../widgets/choices";

const mostDots = 48;

const pointText = ([x, y]: [number, number]) => `${x} ${1 - y}`;

/** Dragging in the plot goes to the iteration under the pointer. */
function Plot({ plot, loop }: { plot: PlotModel; loop: LoopModel }) {
  const send = useSend();
  const last = loop.iterationCount - 1;
  const scrub = ({ currentTarget, clientX, pointerId }: PointerEvent & { currentTarget: Element }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const iteration = Math.max(Math.round(((clientX - left) / width) * last), 0);
    if (currentTarget.hasPointerCapture(pointerId)) send({ type: "goToIteration", iteration });
  };
  return (
    <div class="plot" title={plot.description}>
      <div aria-hidden="true">
        <span>{plot.high}</span>
        <span>{plot.low}</span>
      </div>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        role="img"
        aria-label={plot.description}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          if (event.pointerType === "mouse") scrub(event);
        }}
        onPointerMove={scrub}
        onPointerUp={scrub}
      >
        <path class="rule" d="M0 0h1M0 1h1" />
        {loop.iteration !== null && <path class="now" d={`M${last > 0 ? loop.iteration / last : 0.5} -0.1v1.2`} />}
        {plot.lines.map((pieces, component) => (
          <g key={component} data-component={plot.lines.length > 1 ? component : undefined}>
            <path d={pieces.map((piece) => `M${piece.map(pointText).join("L")}`).join("")} />
            <path
              class="dots"
              d={pieces
                .flatMap((piece) => (piece.length <= mostDots ? piece : []))
                .map((point) => `M${pointText(point)}h0`)
                .join("")}
            />
          </g>
        ))}
      </svg>
    </div>
  );
}

function Table({ columns, rows, iteration }: LoopModel) {
  const send = useSend();
  const box = useRef<HTMLDivElement>(null);
  // scrollIntoView() would also scroll the panel that holds the table.
  useLayoutEffect(() => {
    const row = box.current?.querySelector<HTMLElement>("tr[aria-current]");
    if (!box.current || !row) return;
    const { scrollTop, clientHeight } = box.current;
    const [least, most] = [row.offsetTop + row.offsetHeight - clientHeight, row.offsetTop - row.offsetHeight];
    box.current.scrollTop = Math.min(Math.max(scrollTop, least), most);
  }, [iteration]);
  return (
    <div ref={box} class="iterations">
      <table aria-label="Iterations">
        <thead>
          <tr>
            <th scope="col" abbr="Iteration">
              #
            </th>
            {columns.items.map(({ label, isChosen, command }, index) => (
              <th key={index} scope="col">
                <button type="button" title="Plot this value" aria-pressed={isChosen} onClick={() => send(command)}>
                  {label}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            // Tab passes through one row only. The buttons above the table move to another.
            const tabIndex = row.iteration === iteration ? 0 : -1;
            return (
              <tr key={row.iteration} aria-current={row.iteration === iteration || undefined}>
                <th scope="row">
                  <button
                    type="button"
                    title="Go to this iteration"
                    tabIndex={tabIndex}
                    onClick={() => send({ type: "goToIteration", iteration: row.iteration })}
                  >
                    {row.iteration}
                  </button>
                </th>
                {row.cells.map(({ text, isFinite, command }, index) => (
                  <td key={index}>
                    {command && (
                      <button
                        type="button"
                        class={classes(!isFinite && "not-finite")}
                        title="Where did this come from?"
                        tabIndex={tabIndex}
                        onClick={() => send(command)}
                      >
                        {text}
                      </button>
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

export function Loop({ loops, loop }: StopModel) {
  const send = useSend();
  if (loops.items.length === 0) return null;
  const iteration = loop?.iteration ?? -1;
  return (
    <section class="loop" aria-label="Loop">
      <header>
        <DropDown label="Loop" menu={loops} />
        {loop && (
          <>
            <IconButton
              icon="stepBack"
              label="The iteration before"
              disabled={iteration <= 0}
              onClick={() => send({ type: "goToIteration", iteration: iteration - 1 })}
            />
            <IconButton
              icon="stepForward"
              label="The next iteration"
              disabled={iteration + 1 >= loop.iterationCount}
              onClick={() => send({ type: "goToIteration", iteration: iteration + 1 })}
            />
            <span class="remark">{loop.summary}</span>
          </>
        )}
      </header>
      {loop && (loop.plot ? <Plot plot={loop.plot} loop={loop} /> : <div class="plot" />)}
      {loop && <Table {...loop} />}
    </section>
  );
}
