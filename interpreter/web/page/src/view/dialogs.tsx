// Modal dialogs. The browser's own <dialog> holds the focus inside, and gives it back afterwards.

import { render, type ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonKind } from "./button";
import { historySettled, openLayer } from "./history";

export interface Agreement {
  label: string;
  kind?: ButtonKind;
  disabled?: boolean;
}

interface DialogProps {
  title: string;
  /** The button that says yes. Without one, there is only a button to close the dialog. */
  agree?: Agreement;
  onAgree?: () => void;
  /** Called for Cancel, Escape and the browser's Back. */
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog is open for as long as it is rendered. */
export function Dialog({ title, agree, onAgree, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    const leaveLayer = openLayer(() => element?.close());
    return () => {
      element?.close();
      void leaveLayer();
    };
  }, []);

  const submit = (event: Event) => {
    event.preventDefault();
    onAgree?.();
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => dialog.current && onClose()}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {/* A dialog that is only read starts with the focus on its text, so that keys scroll it from the top. */}
        <div class="dialog-body" tabIndex={agree ? undefined : 0}>
          {children}
        </div>
        <footer>
          <Button onClick={onClose}>{agree ? "Cancel" : "Close"}</Button>
          {agree && (
            <Button type="submit" kind={agree.kind ?? "primary"} disabled={agree.disabled}>
              {agree.label}
            </Button>
          )}
        </footer>
      </form>
    </dialog>
  );
}

/** Shows what `make` returns, until that calls `answer`. */
async function ask<Answer>(make: (answer: (value: Answer) => void) => ComponentChildren): Promise<Answer> {
  const root = document.body.appendChild(document.createElement("div"));
  const answer = await new Promise<Answer>((resolve) => render(make(resolve), root));
  render(null, root);
  root.remove();
  await historySettled();
  return answer;
}

/** Resolves to whether the user agreed. */
export function showDialog(title: string, content: ComponentChildren, agree?: Agreement): Promise<boolean> {
  return ask((answer) => (
    <Dialog title={title} agree={agree} onAgree={() => answer(true)} onClose={() => answer(false)}>
      {content}
    </Dialog>
  ));
}

/** Asks the user to confirm something that can't be undone. */
export function confirmDestructive(title: string, text: string, verb: string): Promise<boolean> {
  return showDialog(title, <p>{text}</p>, { label: verb, kind: "danger" });
}

interface NameFieldProps {
  initial: string;
  hint?: string;
  /** Why the name can't be used, or "". */
  failure: string;
  onInput: (name: string) => void;
}

/** The field of a dialog that asks for a name. It starts with the name selected, up to its extension. */
export function NameField({ initial, hint, failure, onInput }: NameFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = initial;
    input.current.setSelectionRange(0, initial.replace(/\.[^.]*$/, "").length);
  }, []);
  return (
    <div class="labelled">
      <label for="name-field">Name</label>
      <input
        ref={input}
        id="name-field"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        aria-invalid={failure !== ""}
        aria-describedby="name-hint"
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <p id="name-hint" class="dim" hidden={!hint}>
        {hint}
      </p>
      <p class="error" role="alert">
        {failure}
      </p>
    </div>
  );
}

export interface NameQuestion {
  title: string;
  hint?: string;
  verb: string;
  initial: string;
  /** Returns why the name can't be used, or "" if it can. */
  validate(name: string): string;
}

function NameDialog({ question, answer }: { question: NameQuestion; answer: (name: string | undefined) => void }) {
  const name = useRef(question.initial.trim());
  const [failure, setFailure] = useState("");
  const agree = () => {
    const reason = question.validate(name.current);
    if (reason) setFailure(reason);
    else answer(name.current);
  };
  const onInput = (text: string) => {
    name.current = text.trim();
    setFailure("");
  };
  return (
    <Dialog title={question.title} agree={{ label: question.verb }} onAgree={agree} onClose={() => answer(undefined)}>
      <NameField initial={question.initial} hint={question.hint} failure={failure} onInput={onInput} />
    </Dialog>
  );
}

export function askName(question: NameQuestion): Promise<string | undefined> {
  return ask((answer) => <NameDialog question={question} answer={answer} />);
}
