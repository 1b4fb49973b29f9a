// The application's dialogs. The program says which one is open.

import type { HardcopyModel, HardcopyOptions, KeyLine, KeysModel, PresetModel } from "../../program";
import { Button } from "../view/button";
import { CodeEntry } from "../view/code_entry";
import { Dialog, NameField } from "../view/dialogs";
import { useDraft, useModel, useSend } from "./models";
import { Checkbox } from "./widgets/choices";
import { commitTypedNumber, VectorFields } from "./widgets/number_field";

function Hardcopy({ model, onClose }: { model: HardcopyModel; onClose: () => void }) {
  const send = useSend();
  const [{ name, options }, edit] = useDraft({ name: model.name, options: model.options }, (form) =>
    send({ type: "editHardcopy", ...form }),
  );
  const set = (changes: Partial<HardcopyOptions>) => edit({ name, options: { ...options, ...changes } });
  const save = () => {
    commitTypedNumber();
    send({ type: "saveHardcopy", mayReplace: false });
  };
  const whole = (side: number) => Math.round(Math.min(Math.max(side, 0), 1e9));
  return (
    <Dialog
      title="Hardcopy"
      agree={{ label: model.saveLabel, disabled: model.isDrawing }}
      onAgree={save}
      onClose={onClose}
    >
      <NameField initial={model.name} hint={model.nameHint} failure="" onInput={(name) => edit({ name, options })} />
      <div class="labelled" role="group" aria-label="Size">
        <span aria-hidden="true">Size</span>
        {model.fixedSizeText ? (
          <p class="dim">{model.fixedSizeText}</p>
        ) : (
          <div class="row hardcopy-size">
            <VectorFields
              label="Picture's"
              names={["width", "height"]}
              value={options.size}
              step={1}
              isUnsigned
              onChange={([width, height]) => set({ size: [whole(width), whole(height)] })}
            />
            {model.sizes.map(({ label, size }) => (
              <Button key={label} onClick={() => set({ size })}>
                {label}
              </Button>
            ))}
          </div>
        )}
      </div>
      <div>
        <Checkbox checked={options.labels} onChange={(labels) => set({ labels })}>
          Print the variables' values on it
        </Checkbox>
        <Checkbox checked={options.axes} onChange={(axes) => set({ axes })}>
          Axes
        </Checkbox>
      </div>
      <p class="error" role="alert">
        {model.failure}
      </p>
    </Dialog>
  );
}

function Preset({ model, onClose }: { model: PresetModel; onClose: () => void }) {
  const send = useSend();
  // A preset that is replaced by mistake comes back with Undo, like any change to a file in the page.
  const save = () => send({ type: "savePreset", mayReplace: model.warning !== "" });
  return (
    <Dialog title="Save a preset" agree={{ label: model.saveLabel }} onAgree={save} onClose={onClose}>
      <NameField
        initial={model.name}
        hint={model.hint}
        failure={model.failure}
        onInput={(name) => send({ type: "editPresetName", name })}
      />
      <p class="warning" role="alert">
        {model.warning}
      </p>
    </Dialog>
  );
}

function KeyList({ title, lines }: { title: string; lines: KeyLine[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {lines.map(({ keys, meaning }) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const editorKeys: KeyLine[] = [
  { keys: "Escape, Tab", meaning: "Move the keyboard out of the editor" },
  { keys: "F8", meaning: "Go to the next problem" },
  { keys: "Alt+Enter", meaning: "Paint the scene with a value that the inspector shows on this line" },
];

function Keys({ commands, letters, gestures }: KeysModel) {
  return (
    <div class="keys wide">
      <p class="dim">Keys without Ctrl or Cmd work while the picture has the focus. Click it, or reach it with Tab.</p>
      <KeyList title="Commands" lines={commands} />
      <KeyList title="In the editor" lines={editorKeys} />
      <KeyList title="Moving and picking" lines={gestures} />
      <KeyList title="Letters" lines={letters} />
    </div>
  );
}

export function Dialogs() {
  const { hardcopy, preset, code, keys } = useModel(({ dialogs }) => dialogs);
  const send = useSend();
  // A dialog closes at once, even while the program is busy with a slow frame.
  const [isOpen, setOpen] = useDraft(true, () => send({ type: "closeDialog" }));
  const onClose = () => setOpen(false);
  if (!isOpen) return null;
  return (
    <>
      {hardcopy && <Hardcopy model={hardcopy} onClose={onClose} />}
      {preset && <Preset model={preset} onClose={onClose} />}
      {code && (
        <Dialog title={code.code} onClose={onClose}>
          {code.blocks.length > 0 ? <CodeEntry blocks={code.blocks} /> : <p>The index has no entry for this code.</p>}
        </Dialog>
      )}
      {keys && (
        <Dialog title="Keys" onClose={onClose}>
          <Keys {...keys} />
        </Dialog>
      )}
    </>
  );
}
