// The picture, and all that is laid over it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { FixModel } from "../../../program";
import { classes, Embed } from "../../view/parts";
import { useModel, useViewer, WithModels } from "../models";
import { ReasonCard, TopCards } from "./cards";
import { LegendCard, Overlay, type Placement } from "./overlay";

/** Follows where the viewer has put the picture. */
function usePlacement(): Placement {
  const { element, picture } = useViewer();
  const [box, setBox] = useState({ left: 0, top: 0, width: 0 });
  const widthPixels = useModel(({ picture }) => picture.size[0]);
  const heightPixels = useModel(({ picture }) => picture.size[1]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() =>
      setBox({ left: picture.offsetLeft, top: picture.offsetTop, width: picture.getBoundingClientRect().width }),
    );
    for (const box of [element, picture]) observer.observe(box);
    return () => observer.disconnect();
  }, [element, picture]);
  return { left: box.left, top: box.top, scale: box.width / widthPixels, heightPixels };
}

function Labels() {
  const text = useModel(({ picture }) => picture.labels.join("\n"));
  return text ? <pre class="labels">{text}</pre> : null;
}

function CornerCards() {
  const caption = useModel(({ picture }) => picture.dragCaption);
  const { legend, failure, marks } = useModel(({ overlay }) => overlay);
  return (
    <div class="corner-cards">
      {marks && <p class="over">{marks.caption}</p>}
      {caption && <p class="over">{caption}</p>}
      {failure ? <p class="legend warning">{failure}</p> : legend.title && <LegendCard {...legend} />}
    </div>
  );
}

interface StageProps {
  onFix: (fix: FixModel) => void;
  /** These cover the foot of the picture, which keeps its size. */
  children: ComponentChildren;
}

function Layers({ onFix, children }: StageProps) {
  const isStale = useModel(({ picture }) => picture.isStale);
  const failure = useModel(({ picture }) => picture.failure);
  return (
    <>
      <Overlay placement={usePlacement()} />
      <div class={classes("stage-cards", isStale && "stale")}>
        <TopCards />
        <div class="middle-cards">
          <Labels />
          {failure ? <p class="over reason">{failure}</p> : <ReasonCard onFix={onFix} />}
        </div>
        <CornerCards />
        {children}
      </div>
    </>
  );
}

export function Stage(props: StageProps) {
  return (
    <section class="stage" aria-label="Scene">
      <Embed element={useViewer().element} />
      <WithModels>
        <Layers {...props} />
      </WithModels>
    </section>
  );
}
