// What stands in the editor's place for a file that it can't edit.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../view/button";
import { Card } from "../view/parts";
import { createFile, restoreFile } from "../work/file_actions";
import type { OpenWork } from "../work/open_work";
import { extensionOf, nameOf } from "../work/paths";
import { sizeText } from "../work/words";
import { languageOf } from "./setup";

const pictureTypes = new Map([
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".bmp", "image/bmp"],
  [".gif", "image/gif"],
]);

function BinaryCard({ path, bytes }: { path: string; bytes: Uint8Array }) {
  const type = pictureTypes.get(extensionOf(path));
  const [picture, setPicture] = useState<HTMLImageElement>();
  useLayoutEffect(() => {
    setPicture(undefined);
    if (!type) return undefined;
    const image = new Image();
    // The program reads some pictures that a browser doesn't. Those never load, and have no preview.
    image.onload = () => setPicture(image);
    image.src = URL.createObjectURL(new Blob([bytes.slice()], { type }));
    return () => {
      image.onload = null;
      URL.revokeObjectURL(image.src);
    };
  }, [bytes, type]);
  return (
    <div class="card">
      {picture && <img src={picture.src} alt={`The picture in ${nameOf(path)}`} />}
      <h2>{nameOf(path)}</h2>
      <p>
        {picture && `${picture.naturalWidth} × ${picture.naturalHeight}, `}
        {sizeText(bytes.length)}
        {!type && ": binary, or too large to edit here"}
      </p>
    </div>
  );
}

export function FileCard({ work, path }: { work: OpenWork; path: string }) {
  const { files, deletedFiles } = work.project;
  const bytes = files.get(path);
  if (bytes) return <BinaryCard path={path} bytes={bytes} />;
  const wasDeleted = deletedFiles.has(path);
  const canBeTyped = !pictureTypes.has(extensionOf(path)) && languageOf(path) !== undefined;
  const text = wasDeleted
    ? "The scene names this file, which was deleted."
    : `The scene names this file, which isn't here. Drop it on the page${canBeTyped ? ", or create it" : ""}.`;
  return (
    <Card title={nameOf(path)} text={text}>
      {wasDeleted && (
        <Button kind="primary" onClick={() => restoreFile(work, path)}>
          Bring it back
        </Button>
      )}{" "}
      {canBeTyped && (
        <Button kind={wasDeleted ? undefined : "primary"} onClick={() => createFile(work, path)}>
          Create it
        </Button>
      )}
    </Card>
  );
}
