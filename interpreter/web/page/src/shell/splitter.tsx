// The handle between the editor and the picture.

const [leastPercent, mostPercent] = [20, 70];
/** A click steps through these widths, for those who can't drag. */
const stopsPercent = [30, 40, 55];

interface SplitterProps {
  /** The editor's share of the page's width. */
  percent: number;
  onChange: (percent: number) => void;
}

export function Splitter({ percent, onChange }: SplitterProps) {
  const move = (to: number) => onChange(Math.min(Math.max(to, leastPercent), mostPercent));
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      title="Drag or double-click to change the editor's width"
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuemin={leastPercent}
      aria-valuemax={mostPercent}
      aria-valuenow={Math.round(percent)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) move((100 * clientX) / innerWidth);
      }}
      onDblClick={() => move(stopsPercent.find((stop) => stop > percent + 1) ?? Math.min(...stopsPercent))}
      onKeyDown={({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowRight") move(percent + (key === "ArrowLeft" ? -2 : 2));
      }}
    />
  );
}
