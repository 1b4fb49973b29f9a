// The box that holds the picture. It lays the canvas out, and turns the pointer, the wheel and fingers into commands.

import type { Command, PictureModel, PointerButton } from "../../program";
import { isCommandHeld } from "./keys";

type Pair = [number, number];

const buttons: PointerButton[] = ["primary", "middle", "secondary"];
/** The units of a WheelEvent in one notch: pixels, lines and pages. */
const unitsPerNotch = [100, 3, 1];

export class Stage {
  /** Fills the space that its parent gives it. */
  readonly element = Object.assign(document.createElement("div"), { className: "viewer" });
  /** Lies exactly on the picture, and has the keyboard for the scene. Overlays can be put into it. */
  readonly picture = Object.assign(document.createElement("div"), { className: "picture", tabIndex: 0 });
  /** While this is false, the wheel and fingers scroll the page, and the scene stays as it is. */
  private capturesScrolling = true;
  private model?: PictureModel;
  private room: Pair = [0, 0];
  /** Where each pointer that went down in the picture is. */
  private readonly pointers = new Map<number, Pair>();

  constructor(
    private readonly send: (command: Command) => void,
    signal: AbortSignal,
  ) {
    const { element, picture } = this;
    element.append(picture);
    picture.addEventListener("pointerdown", (event) => this.press(event));
    picture.addEventListener("pointermove", (event) => this.move(event));
    picture.addEventListener("pointerup", (event) => this.release(event));
    picture.addEventListener("pointercancel", (event) => this.release(event));
    picture.addEventListener("pointerleave", () => send({ type: "leavePicture" }));
    picture.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    picture.addEventListener("contextmenu", (event) => event.preventDefault());
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
    // Zooming, or a move to another screen, may change only the density.
    window.addEventListener("resize", () => this.measure(), { signal });
  }

  setCapturesScrolling(captures: boolean): void {
    this.capturesScrolling = captures;
    this.picture.classList.toggle("lets-scroll", !captures);
  }

  setCanvas(canvas: HTMLCanvasElement | undefined): void {
    this.picture.querySelector(":scope > canvas")?.remove();
    this.picture.hidden = !canvas;
    if (canvas) this.picture.prepend(canvas);
  }

  show(model: PictureModel): void {
    this.model = model;
    this.layOut();
  }

  /** Tells the program its room. A box that is hidden keeps the room that it had. */
  measure(): void {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth > 0 && clientHeight > 0) this.room = [clientWidth, clientHeight];
    if (this.room[0] === 0) return;
    const inPixels = (length: number) => Math.round(length * devicePixelRatio);
    this.send({
      type: "resize",
      roomPixels: [inPixels(this.room[0]), inPixels(this.room[1])],
      density: devicePixelRatio,
    });
    this.layOut();
  }

  private layOut(): void {
    const { model, room, picture } = this;
    if (!model?.isRenderTarget && !model?.fixedSize) {
      picture.style.width = picture.style.height = "";
      return;
    }
    const [width, height] = model.size;
    const scale = Math.min(room[0] / width, room[1] / height, model.isRenderTarget ? Infinity : 1 / devicePixelRatio);
    picture.style.width = `${width * scale}px`;
    picture.style.height = `${height * scale}px`;
  }

  /** In the picture's pixels, from the lower left. */
  private positionOf({ clientX, clientY }: MouseEvent): Pair {
    const box = this.picture.getBoundingClientRect();
    const [width, height] = this.model?.size ?? [1, 1];
    // A pointer at the top left corner of a pixel must not be rounded into a neighbour.
    return [
      ((clientX - box.left + 0.01) * width) / box.width,
      height - ((clientY - box.top + 0.01) * height) / box.height,
    ];
  }

  private sendPosition(event: MouseEvent): void {
    this.send({
      type: "movePointer",
      position: this.positionOf(event),
      shift: event.shiftKey,
      command: isCommandHeld(event),
    });
  }

  private press(event: PointerEvent): void {
    if (event.pointerType === "touch" && !this.capturesScrolling) return;
    if (event.isTrusted) this.picture.setPointerCapture(event.pointerId); // A drag may leave the picture.
    this.pointers.set(event.pointerId, this.positionOf(event));
    if (this.pointers.size > 1) {
      this.send({ type: "releasePointer", isCancelled: true });
      return;
    }
    this.sendPosition(event);
    this.send({ type: "pressPointer", button: buttons[event.button] ?? "primary" });
  }

  private move(event: PointerEvent): void {
    const [from, to] = [this.pointers.get(event.pointerId), this.positionOf(event)];
    if (from) this.pointers.set(event.pointerId, to);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) {
      this.sendPosition(event);
    } else if (from) {
      const span = ([x, y]: Pair) => Math.max(Math.hypot(x - other[0], y - other[1]), 6);
      this.send({
        type: "pinch",
        zoom: span(to) / span(from),
        panPixels: [(to[0] - from[0]) / 2, (to[1] - from[1]) / 2],
      });
    }
  }

  private release(event: PointerEvent): void {
    if (this.pointers.delete(event.pointerId))
      this.send({ type: "releasePointer", isCancelled: event.type === "pointercancel" });
  }

  private scroll(event: WheelEvent): void {
    if (!this.capturesScrolling) return;
    event.preventDefault();
    const unit = unitsPerNotch[event.deltaMode] ?? 1;
    const notches: Pair = [-event.deltaX / unit, -event.deltaY / unit];
    // A trackpad's pinch comes as small turns of the wheel, with Ctrl.
    if (event.ctrlKey && Math.abs(notches[1]) < 0.5)
      this.send({ type: "pinch", zoom: Math.exp(notches[1]), panPixels: [0, 0] });
    else this.send({ type: "scroll", notches, shift: event.shiftKey });
  }
}
