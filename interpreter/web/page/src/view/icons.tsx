// The page's icons. Each is one stroked path in a square of 16 units.

const paths = {
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5 4.5L1.5 8L5 11.5M11 4.5L14.5 8L11 11.5M9.2 3L6.8 13",
  download: "M8 2v8.5M4.5 7L8 10.5L11.5 7M2.5 13.5h11",
  error: "M8 1.75a6.25 6.25 0 100 12.5a6.25 6.25 0 000-12.5zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4",
  expand: "M4 6l4 4l4-4",
  fix: "M2.5 8.5L6 12L13.5 4",
  inspect: "M8 3.5a4.5 4.5 0 100 9a4.5 4.5 0 000-9zM8 1v4.5M8 10.5V15M1 8h4.5M10.5 8H15",
  more: "M2.5 4h11M2.5 8h11M2.5 12h11",
  note: "M8 1.75a6.25 6.25 0 100 12.5a6.25 6.25 0 000-12.5zM8 7.5V11M8 5v.1",
  panel: "M2 3h12v10H2zM10 3v10",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l8 5l-8 5z",
  record: "M2 4.5h8v7H2zM10 7l4-2v6l-4-2",
  redo: "M10.5 3L13.5 6L10.5 9M13.5 6H6a3.5 3.5 0 000 7h3",
  rename: "M2.5 13.5l.7-3L11 2.7L13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3",
  reset: "M2.5 2.5v3.5H6M2.8 6A5.5 5.5 0 112.6 9.2",
  rewind: "M3.5 3.5v9M12.5 3.5L6.5 8l6 4.5z",
  stepBack: "M10 4L6 8l4 4",
  stepBackwards: "M14 9a6 6 0 00-11.4-2.4M2.5 2.5V7H7M8 12.5v.1",
  stepForward: "M6 4l4 4l-4 4",
  stepInto: "M8 1.5v8M4.5 6L8 9.5L11.5 6M8 13.5v.1",
  stepOut: "M8 10V2M4.5 5.5L8 2l3.5 3.5M8 13.5v.1",
  stepOver: "M2 9a6 6 0 0111.4-2.4M13.5 2.5V7H9M8 12.5v.1",
  stop: "M4 4h8v8H4z",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9",
  undo: "M5.5 3L2.5 6L5.5 9M2.5 6H10a3.5 3.5 0 010 7H7",
  warning: "M8 2L14.5 13.5h-13zM8 6.5v3M8 11.5v.1",
};

export type IconName = keyof typeof paths;

/** An icon says nothing to a screen reader, so what holds it needs a name of its own. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
