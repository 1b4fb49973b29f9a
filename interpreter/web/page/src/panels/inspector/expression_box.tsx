import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { ExpressionModel } from "../../../program";
import { useSend } from "../models";
import { ExcerptLine } from "../problems";
import { Setting } from "../widgets/parts";

/** Paints the scene with what is typed, on Enter or when the focus leaves. */
export function ExpressionBox({ text, failure, excerpt }: ExpressionModel) {
  const send = useSend();
  const failureId = useId();
  const [typed, setTyped] = useState(text);
  useLayoutEffect(() => setTyped(text), [text]);
  return (
    <div class="expression">
      <Setting name="Expression">
        <input
          type="text"
          value={typed}
          placeholder="length(vNormal)"
          title="Paint the scene with any expression. Add :30 for its value after line 30"
          aria-label="Expression"
          aria-invalid={failure !== ""}
          aria-describedby={failureId}
          autocapitalize="none"
          autocomplete="off"
          spellcheck={false}
          enterKeyHint="go"
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onChange={({ currentTarget }) => send({ type: "paintExpression", text: currentTarget.value })}
        />
      </Setting>
      <div id={failureId} role="status">
        <ExcerptLine excerpt={excerpt} />
        {failure && <p class="remark error">{failure}</p>}
      </div>
    </div>
  );
}
