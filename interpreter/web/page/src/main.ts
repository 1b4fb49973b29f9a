// Chooses what the page is: a place to work, an exported scene, or its picture alone.

import { packedCatalog, packedScene } from "./packed";
import { readAddress } from "./shell/address";
import { showEmbedded } from "./shell/embedded";
import { showExported } from "./shell/exported";
import { Workspace } from "./shell/workspace";
import { prepareToDraw } from "./viewer/launcher";
import { setPageState } from "./viewer/page_state";
import { card, element } from "./view/dom";
import { messageOf, notify } from "./view/notices";
import { exampleProject, openExported } from "./work/sources";

async function start(): Promise<void> {
  const { embed, time, example: wanted } = readAddress();
  const scene = packedScene();
  window.addEventListener("hashchange", () => {
    if (scene || embed || readAddress().embed) location.reload();
  });
  if (scene || wanted) prepareToDraw();
  if (scene) {
    (embed ? showEmbedded : showExported)(await openExported(scene), time);
  } else if (embed) {
    const example = packedCatalog().examples.find(({ name }) => name === wanted);
    if (!example) throw new Error("This page holds no scene. Export one, or name an example: #embed&example=oval");
    showEmbedded(await exampleProject(example), time);
  } else {
    await new Workspace().start();
  }
}

// Every action that fails is reported from this one place.
window.addEventListener("unhandledrejection", (event) => {
  notify("failure", "error", messageOf(event.reason));
  // A plain Error is a sentence for the user. Any other is a fault, which the console should have too.
  if (event.reason instanceof Error && event.reason.name === "Error") event.preventDefault();
});
window.addEventListener("error", ({ error }) => {
  if (error) notify("failure", "error", messageOf(error));
});

start().catch((error: unknown) => {
  document.body.append(
    element("div", { class: "viewer", role: "alert" }, card("Nothing can be shown", messageOf(error))),
  );
  setPageState("error");
});
