// The first screen: ways to start, the user's work, and the examples.

import type { ComponentChildren } from "preact";
import { packedIcon, type Example } from "../packed";
import { addressOf } from "../shell/address";
import { Button } from "../view/button";
import { showCredits } from "../view/credits";
import { useChanges } from "../work/observable";
import { pickFiles, pickFolder } from "../work/pickers";
import type { Workspace } from "../work/workspace";
import { DeletedWork, WorkRow } from "./work_list";

function Section({ title, remark, children }: { title: string; remark: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>{remark}</p>
      </header>
      {children}
    </section>
  );
}

function ExampleCard({ example: { name, description, picture } }: { example: Example }) {
  return (
    <li>
      <a href={addressOf("example", name)}>
        <img src={picture} alt="" />
        <strong>{name}</strong> <small>{description}</small>
      </a>
    </li>
  );
}

export function Home({ workspace }: { workspace: Workspace }) {
  useChanges(workspace);
  const { list, risks, catalog } = workspace;
  const warning = ["It is only in this browser.", ...risks.map(({ text }) => text), "Download a zip to be safe."];
  return (
    <main class="home">
      <header>
        <h1>
          <img src={packedIcon()} alt="" />
          glibview
        </h1>
        <p>Write shaders, and see them as you type. It opens glman's .glib scenes as they are.</p>
        <div class="ways-in">
          <Button kind="primary" icon="add" onClick={() => workspace.newScene()}>
            New scene
          </Button>
          <Button onClick={async () => workspace.take(await pickFolder())}>Open a folder</Button>
          <Button onClick={async () => workspace.take(await pickFiles())}>Open files or a zip</Button>
          <span>or drop them here</span>
        </div>
      </header>
      {list.projects.length > 0 && (
        <Section title="Your work" remark={warning.join(" ")}>
          <ul class="works">
            {list.projects.map((listed) => (
              <WorkRow key={listed.id} workspace={workspace} listed={listed} />
            ))}
          </ul>
        </Section>
      )}
      {list.deleted.length > 0 && <DeletedWork workspace={workspace} />}
      <Section title="Examples" remark="Change one, and it becomes your own copy.">
        <ul class="examples">
          {catalog.examples.map((example) => (
            <ExampleCard key={example.name} example={example} />
          ))}
        </ul>
      </Section>
      <footer>
        <p>This page is one file, and sends nothing anywhere.</p>
        <Button kind="quiet" onClick={showCredits}>
          Licences
        </Button>
      </footer>
    </main>
  );
}
