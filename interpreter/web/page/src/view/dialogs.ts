import { button, element, primary } from "./dom";

/** Resolves to whether the user agreed. Without `agree` there is only a button to close it. */
export function showDialog(title: string, content: Node[], agree?: HTMLButtonElement): Promise<boolean> {
  const cancel = button(agree ? "Cancel" : "Close", () => dialog.close());
  const form = element("form", {}, element("h2", {}, title), ...content, element("footer", {}, cancel, agree));
  const dialog = element("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close("agreed");
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "agreed");
    });
  });
}

/** Asks the user to confirm something that can't be undone. */
export function confirmDestructive(title: string, text: string, verb: string): Promise<boolean> {
  return showDialog(title, [element("p", {}, text)], element("button", { class: "danger" }, verb));
}

export interface NameQuestion {
  title: string;
  hint?: string;
  verb: string;
  initial: string;
  /** Returns why the name can't be used, or "" if it can. */
  validate(name: string): string;
}

export async function askName(question: NameQuestion): Promise<string | undefined> {
  const input = element("input", { "aria-label": "Name", autocapitalize: "off", spellcheck: "false" });
  const errorLine = element("p", { class: "error", role: "alert" });
  const agree = element("button", primary, question.verb);
  agree.addEventListener("click", (event) => {
    errorLine.textContent = question.validate(input.value.trim());
    if (errorLine.textContent) event.preventDefault();
  });
  input.addEventListener("input", () => (errorLine.textContent = ""));
  input.value = question.initial;
  const answer = showDialog(question.title, [element("p", {}, question.hint), input, errorLine], agree);
  input.setSelectionRange(0, question.initial.replace(/\.[^.]*$/, "").length);
  return (await answer) ? input.value.trim() : undefined;
}
