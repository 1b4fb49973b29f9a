// The panel beside or under the picture: its tabs, and the inspector.

import type { FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { FixModel } from "../../program";
import { indexAfterKey } from "../view/parts";
import { CheckTab } from "./check_tab";
import { ControlsTab } from "./controls_tab";
import { InspectorPanel } from "./inspector/inspector_panel";
import { useViewerState } from "./models";
import { PipelineTab } from "./pipeline_tab";
import { TexturesTab } from "./textures_tab";
import { ViewTab } from "./view_tab";

const tabs: Record<string, FunctionComponent<Pick<SidePanelProps, "onFix">>> = {
  Controls: ControlsTab,
  View: ViewTab,
  Textures: TexturesTab,
  Pipeline: PipelineTab,
  Check: CheckTab,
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
  onFix?: (fix: FixModel) => void;
}

export function SidePanel({ isTall, isEditorShown, onFix }: SidePanelProps) {
  const isShown = useViewerState(({ models }) => models?.scene.isShown);
  const isInspecting = useViewerState(({ models }) => !!models?.inspector);
  const hasInspectorTab = isInspecting && !isTall;
  const [wanted, choose] = useState("Controls");
  useLayoutEffect(() => {
    if (hasInspectorTab) choose("Inspector");
  }, [hasInspectorTab]);
  const checkSerial = useViewerState(({ models }) => models?.workCheck?.serial);
  useLayoutEffect(() => {
    if (checkSerial) choose("Check");
  }, [checkSerial]);

  const offered = Object.keys(tabs).filter((name) => name !== "Check" || checkSerial !== undefined);
  const names = [...offered, ...(hasInspectorTab ? ["Inspector"] : [])];
  const chosen = names.includes(wanted) ? wanted : "Controls";
  const Tab = tabs[chosen];
  const inspector = <InspectorPanel isEditorShown={isEditorShown} />;
  return (
    <section class="side-panel" aria-label="Panel">
      <h2 class="visually-hidden">Panel</h2>
      <TabList names={names} chosen={chosen} onChoose={choose} />
      <div key={chosen} class="tab-panel" role="tabpanel" aria-label={chosen} tabIndex={0}>
        {isShown && (Tab ? <Tab onFix={onFix} /> : inspector)}
      </div>
      {isTall && isInspecting && inspector}
    </section>
  );
}
