// The cards over the picture: what is being waited for, the scene's message boxes, and why the picture is empty.

import type { FixModel } from "../../../program";
import { Button, IconButton } from "../../view/button";
import { useModel, useSend, useViewer, useViewerState } from "../models";
import { ProblemView } from "../problems";

function BusyCard() {
  const viewer = useViewer();
  const seconds = useViewerState(({ busySeconds }) => busySeconds ?? 0);
  if (seconds === 0) return null;
  return (
    <div class="over message-box">
      <div>
        Still drawing<span aria-hidden="true">, after {seconds} s</span>. You can go on editing.
      </div>
      <Button onClick={() => viewer.restart()}>Start again</Button>
    </div>
  );
}

export function TopCards() {
  const { stale, progress, messages, hasMoreMessages } = useModel(({ notices }) => notices);
  const send = useSend();
  return (
    <div class="top-cards" role="status">
      {stale && <p class="over error">{stale}</p>}
      {progress && (
        <label class="over progress">
          {progress.text}
          <progress value={progress.fraction} aria-live="off" />
        </label>
      )}
      <BusyCard />
      {messages.length > 0 && (
        <div class="over message-box" role="group" aria-label="Message from the scene">
          <div>
            {messages.map((message, index) => (
              <p key={index}>{message}</p>
            ))}
          </div>
          <Button kind="primary" onClick={() => send({ type: "dismissMessages" })}>
            {hasMoreMessages ? "Next" : "OK"}
          </Button>
        </div>
      )}
    </div>
  );
}

export function ReasonCard({ onFix }: { onFix?: (fix: FixModel) => void }) {
  const reason = useModel(({ notices }) => notices.reason);
  const send = useSend();
  if (!reason) return null;
  return (
    <section class="over reason" aria-label="Why the picture is empty">
      <ProblemView problem={reason.problem} onFix={onFix} />
      {reason.canFrame && (
        <Button kind="primary" onClick={() => send({ type: "followReason" })}>
          Frame the scene
        </Button>
      )}
    </section>
  );
}

export function Toast() {
  const toast = useModel(({ notices }) => notices.toast);
  const send = useSend();
  return (
    <div class="toast" role="status">
      {toast && (
        <div class={toast.isFailure ? "notice error" : "notice"}>
          <p>{toast.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => send({ type: "dismissToast" })} />
        </div>
      )}
    </div>
  );
}
