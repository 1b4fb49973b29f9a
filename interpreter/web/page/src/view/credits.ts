import { packedCredits } from "../packed";
import { showDialog } from "./dialogs";
import { button, element } from "./dom";

export function creditsButton(): HTMLElement {
  const show = () =>
    showDialog("Licences", [
      element("p", {}, "glman and the GLIB language are the work of Mike Bailey, at Oregon State University."),
      ...packedCredits().map(({ name, licence }) =>
        element("details", {}, element("summary", {}, name), element("pre", {}, licence)),
      ),
    ]);
  return button("Licences", show, { class: "quiet" });
}
