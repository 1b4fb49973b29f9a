// The dialog from which a project's deleted files are brought back.

import { Button } from "../view/button";
import { showDialog } from "../view/dialogs";
import { daysToRestore } from "./database";
import { restoreFile } from "./file_actions";
import { useChanges } from "./observable";
import type { OpenWork } from "./open_work";
import { sizeText, timeText } from "./words";

function DeletedFiles({ work }: { work: OpenWork }) {
  const { project } = work;
  useChanges(project);
  const files = [...project.deletedFiles].sort(([, one], [, other]) => other.deleted - one.deleted);
  if (files.length === 0) return <p role="status">There are no more deleted files.</p>;
  const period = work.autosaver ? `for ${daysToRestore} days` : "until you close this page";
  return (
    <>
      <p class="dim">A file that you deleted or replaced stays here {period}.</p>
      <ul class="deleted-list">
        {files.map(([path, { bytes, deleted }]) => (
          <li key={path}>
            <span>
              <strong>{path}</strong>
              <small>
                {sizeText(bytes.length)} · {timeText(deleted)}
              </small>
            </span>
            <Button aria-label={`Bring back ${path}`} onClick={() => restoreFile(work, path)}>
              Bring back
            </Button>
            <Button kind="quiet" aria-label={`Erase ${path}`} onClick={() => project.discard(path)}>
              Erase
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

export const showDeletedFiles = (work: OpenWork): Promise<unknown> =>
  showDialog("Deleted files", <DeletedFiles work={work} />);
