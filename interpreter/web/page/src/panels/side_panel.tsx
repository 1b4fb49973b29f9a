// The panel beside or under the picture: its tabs, and the inspector.

import type { FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { indexAfterKey } from "../view/parts";
import { ControlsTab } from "./controls_tab";
import { InspectorPanel } from "./inspector/inspector_panel";
import { useViewerState } from "./models";
import { PipelineTab } from "./pipeline_tab";
import { TexturesTab } from "./textures_tab";
import { ViewTab } from "./view_tab";

const tabs: Record<string, FunctionComponent> = {
  Controls: ControlsTab,
  View: ViewTab,
  Textures: TexturesTab,
  Pipeline: PipelineTab,
};

function TabList({ names, chosen, onChoose }: { names: string[]; chosen: string; onChoose: (name: string) => void }) {
  const onKeyDown = (event: KeyboardEvent & { currentTarget: Element }) => {
    const next = indexAfterKey(event.key, names.indexOf(chosen), names.length);
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    onChoose(names[next] ?? chosen);
    event.currentTarget.querySelectorAll("button")[next]?.focus();
  };
  return (
    <div class="panel-tabs" role="tablist" aria-label="Panels" onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

interface SidePanelProps {
  /** There is room for the inspector under the tabs. Otherwise it is one more tab. */
  isTall: boolean;
  isEditorShown: boolean;
}

export function SidePanel({ isTall, isEditorShown }: SidePanelProps) {
  const isShown = useViewerState(({ models }) => models?.scene.isShown);
  const isInspecting = useViewerState(({ models }) => !!models?.inspector);
  const hasInspectorTab = isInspecting && !isTall;
  const [wanted, choose] = useState("Controls");
  useLayoutEffect(() => {
    if (hasInspectorTab) choose("Inspector");
  }, [hasInspectorTab]);

  const names = [...Object.keys(tabs), ...(hasInspectorTab ? ["Inspector"] : [])];
  const chosen = names.includes(wanted) ? wanted : "Controls";
  const Tab = tabs[chosen];
  const inspector = <InspectorPanel isEditorShown={isEditorShown} />;
  return (
    <section class="side-panel" aria-label="Panel">
      <h2 class="visually-hidden">Panel</h2>
      <TabList names={names} chosen={chosen} onChoose={choose} />
      <div key={chosen} class="tab-panel" role="tabpanel" aria-label={chosen} tabIndex={0}>
        {isShown && (Tab ? <Tab /> : inspector)}
      </div>
      {isTall && isInspecting && inspector}
    </section>
  );
}
