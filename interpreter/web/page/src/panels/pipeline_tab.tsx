// The Pipeline tab: how much of each shape is left after each step.

import { useLayoutEffect } from "preact/hooks";
import type { PipelineCell } from "../../program";
import { useModel, useSend } from "./models";
import { PlaceLink } from "./widgets/parts";

const cellClasses: Record<PipelineCell["kind"], string> = { some: "", none: "dim", lostHere: "lost" };

export function PipelineTab() {
  const { columns, rows, remark } = useModel(({ pipeline }) => pipeline);
  const send = useSend();
  useLayoutEffect(() => {
    send({ type: "showPipeline", isShown: true });
    return () => send({ type: "showPipeline", isShown: false });
  }, []);
  return (
    <div class="stack">
      {rows.length > 0 && (
        <table class="pipeline" aria-label="What is left of each shape after each step">
          <thead>
            <tr>
              <th scope="col">Shape</th>
              {columns.map((title) => (
                <th key={title} scope="col">
                  <span>{title}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, description, where, cells }, index) => (
              <tr key={index}>
                <th scope="row">
                  <PlaceLink place={where} label={label} title={description} />
                </th>
                {cells.map(({ text, description, kind }, column) => (
                  <td key={column} class={cellClasses[kind]} title={description}>
                    {text}
                    {kind === "lostHere" && <span class="visually-hidden">, lost here</span>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="remark">{remark}</p>
    </div>
  );
}
