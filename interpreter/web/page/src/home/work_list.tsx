// The user's projects on the first screen, and those that were deleted.

import { addressOf } from "../shell/address";
import { Button, IconButton } from "../view/button";
import { Icon } from "../view/icons";
import { daysToRestore } from "../work/database";
import type { ProjectSummary } from "../work/library";
import { timeText } from "../work/words";
import type { Workspace } from "../work/workspace";

function Picture({ listed: { picture } }: { listed: ProjectSummary }) {
  return <div class="work-picture">{picture ? <img src={picture} alt="" /> : <Icon name="code" />}</div>;
}

export function WorkRow({ workspace, listed }: { workspace: Workspace; listed: ProjectSummary }) {
  const { id, name, scene, folder, changed } = listed;
  return (
    <li>
      <a href={addressOf("work", id)}>
        <Picture listed={listed} />
        <div>
          <h3>{name || "untitled"}</h3>
          <small>{folder ? `${scene} in the folder ${folder.handle.name}` : scene}</small>{" "}
          <small class={changed ? "" : "error"}>{changed ? timeText(changed) : "Not kept: download it"}</small>
        </div>
      </a>
      <div class="work-actions">
        <IconButton icon="rename" label={`Rename ${name}`} title="Rename" onClick={() => workspace.rename(listed)} />
        <IconButton
          icon="download"
          label={`Download ${name} as a zip`}
          title="Download zip"
          onClick={() => workspace.download(listed)}
        />
        <IconButton icon="trash" label={`Delete ${name}`} title="Delete" onClick={() => workspace.delete(listed)} />
      </div>
    </li>
  );
}

export function DeletedWork({ workspace }: { workspace: Workspace }) {
  const { deleted } = workspace.list;
  return (
    <details class="deleted-work">
      <summary>Deleted work ({deleted.length})</summary>
      <p>It stays here for {daysToRestore} days.</p>
      <ul class="deleted-list">
        {deleted.map((listed) => (
          <li key={listed.id}>
            <Picture listed={listed} />
            <span>
              <strong>{listed.name}</strong>
              <small>Deleted {timeText(listed.deleted ?? 0)}</small>
            </span>
            <Button aria-label={`Bring back ${listed.name}`} onClick={() => workspace.restore(listed)}>
              Bring back
            </Button>
            <Button kind="quiet" aria-label={`Erase ${listed.name}`} onClick={() => workspace.erase(listed)}>
              Erase
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
