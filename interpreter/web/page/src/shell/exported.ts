// A page that holds a scene. It leaves the browser's stored work alone.

import { packedIcon } from "../packed";
import { frameKey, HangGuard } from "../viewer/hang_guard";
import { creditsButton } from "../view/credits";
import { button, element } from "../view/dom";
import { takeDrops } from "../view/drops";
import { Recorder } from "../view/recorder";
import { readListing } from "../work/disk";
import type { Project } from "../work/project";
import { Workbench, downloadZip } from "./workbench";

export function showExported(project: Project, time: number | undefined): void {
  const { name, scene } = project.details;
  const workbench = new Workbench(
    project,
    { chrome: "viewer", time, guard: new HangGuard(() => `${frameKey()} ${scene}`, false) },
    scene,
  );
  const status = element("span", { class: "status warning", role: "status" });
  const save = async () => {
    await downloadZip(project);
    status.textContent = "";
  };
  project.listen((path) => {
    if (path !== undefined) status.textContent = "Changes here aren't kept";
  });
  window.addEventListener("beforeunload", (event) => {
    if (status.textContent) event.preventDefault();
  });
  takeDrops(async (dropped) => {
    if (!(dropped instanceof Map)) throw new Error("This page holds one scene. It takes files, but not a folder.");
    await workbench.source.add(await readListing(dropped));
  });

  const recorder = new Recorder(() => ({ canvas: workbench.canvas, name }));
  recorder.button.classList.add("wide-only");
  const credits = creditsButton();
  credits.classList.add("with-source-only");
  const header = element(
    "header",
    { class: "bar" },
    element("img", { class: "logo", src: packedIcon(), alt: "glibview" }),
    element("h1", {}, name),
    status,
    element(
      "nav",
      {},
      credits,
      button("Download zip", save, { class: "with-source-only" }),
      recorder.button,
      workbench.sourceButton,
    ),
  );
  document.title = name;
  document.body.append(element("div", { class: "screen" }, header, workbench.element));
}
