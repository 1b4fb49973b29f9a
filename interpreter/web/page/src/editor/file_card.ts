// What stands in the editor's place for a file that it can't edit.

import { element } from "../view/dom";
import { extensionOf, nameOf } from "../work/paths";

const pictureTypes = new Map([
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".bmp", "image/bmp"],
  [".gif", "image/gif"],
]);

function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function fileCard(path: string, bytes: Uint8Array): HTMLElement {
  const type = pictureTypes.get(extensionOf(path));
  const facts = element("p", {}, `${sizeText(bytes.length)}${type ? "" : ": binary, or too large to edit here"}`);
  const card = element("div", { class: "card" }, element("h2", {}, nameOf(path)), facts);
  if (!type) return card;
  const picture = element("img", { src: URL.createObjectURL(new Blob([bytes.slice()], { type })), alt: "" });
  void picture
    .decode()
    .then(
      () => {
        card.prepend(picture);
        facts.prepend(`${picture.naturalWidth} × ${picture.naturalHeight}, `);
      },
      // The program reads some pictures that a browser doesn't.
      () => undefined,
    )
    .finally(() => URL.revokeObjectURL(picture.src));
  return card;
}
