// Chooses what the page is: a place to work, an exported scene, an assignment, or its picture alone.

import { render, type ComponentChildren } from "preact";
import { Home } from "./home/home";
import { packedCatalog, packedScene } from "./packed";
import { readAddress } from "./shell/address";
import { Embedded, embeddedViewer } from "./shell/embedded";
import { Workbench } from "./shell/workbench";
import { onNavigate } from "./view/history";
import { messageOf, notify } from "./view/notices";
import { Card } from "./view/parts";
import { prepareToDraw } from "./viewer/launcher";
import { setPageState } from "./viewer/page_state";
import { assignmentOf, openAssignment } from "./work/assignment";
import { useChanges } from "./work/observable";
import { OpenWork } from "./work/open_work";
import { exampleProject, openExported } from "./work/sources";
import { Workspace } from "./work/workspace";

const root = document.createElement("div");
document.body.prepend(root);
const show = (screen: ComponentChildren) => render(screen, root);

function WorkspaceScreen({ workspace }: { workspace: Workspace }) {
  useChanges(workspace);
  const { work, isReady } = workspace;
  if (work) return <Workbench key={work} work={work} hasHome />;
  return isReady ? <Home workspace={workspace} /> : null;
}

async function start(): Promise<void> {
  const scene = packedScene();
  const { embed, time, example: wanted } = readAddress();
  onNavigate(() => {
    if (scene || embed || readAddress().embed) location.reload();
  });
  if (scene || wanted) prepareToDraw();
  if (!scene && !embed) {
    const workspace = new Workspace();
    show(<WorkspaceScreen workspace={workspace} />);
    await workspace.start();
    return;
  }
  const example = scene ? undefined : packedCatalog().examples.find(({ name }) => name === wanted);
  const project = scene ? await openExported(scene) : example && (await exampleProject(example));
  if (!project) throw new Error("This page holds no scene. Export one, or name an example: #embed&example=oval");
  document.title = project.details.name;
  const assignment = assignmentOf(project);
  if (embed) show(<Embedded viewer={embeddedViewer(project, time)} />);
  else if (assignment) show(<Workbench work={await openAssignment(project, assignment)} hasHome={false} />);
  else show(<Workbench work={OpenWork.exported(project, time)} hasHome={false} />);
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
  show(
    <main class="screen">
      <div class="card" role="alert">
        <Card title="Nothing can be shown" text={messageOf(error)} />
      </div>
    </main>,
  );
  setPageState("error");
  // The address may be what is wrong, and the user may now correct it.
  onNavigate(() => location.reload());
});
