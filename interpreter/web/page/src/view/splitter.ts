// The handle between the editor and the picture. It sets the CSS variable --split, in per cent.

import { element } from "./dom";

export function splitter(panes: HTMLElement): HTMLElement {
  const [least, most] = [20, 75];
  const handle = element("div", {
    class: "splitter",
    role: "separator",
    tabindex: "0",
    "aria-label": "Width of the editor",
    "aria-orientation": "vertical",
    "aria-valuemin": String(least),
    "aria-valuemax": String(most),
  });
  let split = 0;
  const move = (to: number) => {
    split = Math.min(Math.max(to, least), most);
    panes.style.setProperty("--split", `${split}%`);
    handle.ariaValueNow = split.toFixed(0);
  };
  move(40);
  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) move((100 * event.clientX) / panes.clientWidth);
  });
  handle.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") move(split + (key === "ArrowLeft" ? -2 : 2));
  });
  return handle;
}
