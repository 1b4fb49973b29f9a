// The row of tabs: one for each file, with the scene's own first.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../view/button";
import { Icon } from "../view/icons";
import { classes, indexAfterKey } from "../view/parts";
import { counted } from "../work/words";
import type { Editor } from "./editor";

function Tab({ editor, path }: { editor: Editor; path: string }) {
  const isSelected = path === editor.path;
  const severities = editor.marks
    .filter(({ problem }) => problem.where.file === path)
    .map(({ problem }) => problem.severity);
  const worst = (["error", "warning"] as const).find((severity) => severities.includes(severity));
  const isMissing = !editor.project.files.has(path);
  const summary = worst && counted(severities.filter((severity) => severity === worst).length, worst);
  return (
    <Button
      role="tab"
      aria-selected={isSelected}
      tabIndex={isSelected ? 0 : -1}
      title={isMissing ? "Missing" : summary}
      class={classes(worst, isMissing && "missing", !editor.isUsed(path) && "unused")}
      onClick={() => editor.select(path)}
    >
      <span>{path}</span>
      {worst && <Icon name={worst} />}
    </Button>
  );
}

export function Tabs({ editor }: { editor: Editor }) {
  const list = useRef<HTMLDivElement>(null);
  const paths = editor.paths();
  useLayoutEffect(() => {
    const selected = list.current?.querySelector<HTMLElement>("[aria-selected=true]");
    selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (list.current?.contains(document.activeElement)) selected?.focus();
  }, [editor.path]);

  const onKeyDown = (event: KeyboardEvent) => {
    const next = indexAfterKey(event.key, paths.indexOf(editor.path), paths.length);
    if (next === undefined) return;
    event.preventDefault();
    editor.select(paths[next]);
  };
  return (
    <div ref={list} class="file-tabs" role="tablist" aria-label="Files" onKeyDown={onKeyDown}>
      {paths.map((path) => (
        <Tab key={path} editor={editor} path={path} />
      ))}
    </div>
  );
}
