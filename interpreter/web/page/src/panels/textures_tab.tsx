// The Textures tab: a thumbnail of each texture and render target.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { TextureModel } from "../../program";
import { Button } from "../view/button";
import { useModel, useSend } from "./models";
import { Segments } from "./widgets/choices";
import { ImageCanvas } from "./widgets/image_canvas";
import { Hint, PlaceLink } from "./widgets/parts";
import { Slider } from "./widgets/slider";

function Thumbnail({ texture, unitLabel, name, thumbnail: image, shape: [width, height] }: TextureModel) {
  return (
    <ImageCanvas
      image={image}
      class="thumbnail"
      aria-label={`${unitLabel}: ${name}`}
      data-texture={texture}
      style={{ "--aspect": width / height }}
    />
  );
}

function Texture({ model }: { model: TextureModel }) {
  const { slice, sliceText } = useModel(({ textures }) => textures);
  const send = useSend();
  const { unitLabel, name, where, description, isLoaded, inspect, isInspected, hasSlices } = model;
  return (
    <li class="texture">
      <header>
        <strong>{unitLabel}</strong>
        <PlaceLink place={where} label={name} title={where.label} />
        {inspect && (
          <Button
            aria-label={`Inspect ${unitLabel}`}
            aria-pressed={isInspected}
            title="Show it in place of the window, and look into the shaders that draw it"
            onClick={() => send(inspect)}
          >
            Inspect
          </Button>
        )}
      </header>
      <p class={isLoaded ? "remark" : "remark error"}>{description}</p>
      {isLoaded && <Thumbnail {...model} />}
      {isLoaded && hasSlices && (
        <div class="slice">
          <Slider label={`Slice of ${unitLabel}`} model={slice} valueText={sliceText} />
          <span class="remark">{sliceText}</span>
        </div>
      )}
    </li>
  );
}

/** Asks the program for the thumbnails that are in sight in `list`, at the size that they are shown. */
function askForThumbnails(list: Element, ask: (canvases: HTMLCanvasElement[]) => void): () => void {
  const inSight = new Set<HTMLCanvasElement>();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      inSight[isIntersecting ? "add" : "delete"](target as HTMLCanvasElement);
    ask([...inSight]);
  });
  for (const canvas of list.querySelectorAll("canvas")) observer.observe(canvas);
  return () => {
    observer.disconnect();
    ask([]);
  };
}

export function TexturesTab() {
  const { channels, textures, hint, example } = useModel(({ textures }) => textures);
  const send = useSend();
  const list = useRef<HTMLUListElement>(null);
  const ask = (canvases: HTMLCanvasElement[]) =>
    send({
      type: "showThumbnails",
      wishes: canvases.map(({ dataset, clientWidth, clientHeight }) => ({
        texture: Number(dataset.texture),
        sizePixels: [Math.ceil(clientWidth * devicePixelRatio), Math.ceil(clientHeight * devicePixelRatio)],
      })),
    });
  const shapes = JSON.stringify(textures.map(({ texture, shape, isLoaded }) => [texture, shape, isLoaded]));
  useLayoutEffect(() => (list.current ? askForThumbnails(list.current, ask) : undefined), [shapes]);

  if (textures.length === 0) return <Hint hint={hint} example={example} />;
  return (
    <div class="stack">
      <Segments label="Channel" menu={channels} />
      <ul ref={list} class="textures">
        {textures.map((model) => (
          <Texture key={model.texture} model={model} />
        ))}
      </ul>
    </div>
  );
}
