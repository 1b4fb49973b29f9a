// This file is made from the C++, whose headers say what each field means: protocol/messages.hpp,
// app/commands.hpp and app/view_models.hpp. After a change there, run `./dev messages`.

/** Bytes for an ImageData, with the top row first. */
export interface Image {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
}

export type Action =
  | "open"
  | "reload"
  | "edit"
  | "save"
  | "undo"
  | "redo"
  | "hardcopy"
  | "exportPage"
  | "checkWork"
  | "panel"
  | "problems"
  | "quit"
  | "keys"
  | "play"
  | "stepBack"
  | "stepForward"
  | "rewind"
  | "eye"
  | "global"
  | "texture"
  | "object"
  | "frame"
  | "resetView"
  | "axes"
  | "perspective"
  | "wireframe"
  | "labels"
  | "inspect"
  | "highlightNan"
  | "debug"
  | "record"
  | "savePreset"
  | "turnLeft"
  | "turnRight"
  | "turnUp"
  | "turnDown"
  | "panLeft"
  | "panRight"
  | "panUp"
  | "panDown"
  | "zoomIn"
  | "zoomOut"
  | "pick"
  | "pinLeft"
  | "pinRight"
  | "pinUp"
  | "pinDown"
  | "debugBack"
  | "debugOver"
  | "debugInto"
  | "debugOut";

export interface ActionModel {
  action: Action;
  description: string;
  tooltip: string;
  shortcuts: Shortcut[];
}

export interface Arrow {
  from: [number, number];
  to: [number, number];
}

export interface CatalogEntry {
  path: string;
  name: string;
  detail: string;
  isFolder: boolean;
}

export type CheckOutcome =
  | "pass"
  | "fail"
  | "review";

export type Chrome =
  | "full"
  | "viewer"
  | "none";

export interface ClockModel {
  isAnimated: boolean;
  isPlaying: boolean;
  slider: SliderModel;
  secondsText: string;
  timerText: string;
}

export interface CodeEntry {
  code: string;
  blocks: CodeEntryBlock[];
}

export interface CodeEntryBlock {
  kind: Kind;
  text: string;
  fileName: string;
}

export type Command =
  | { type: "run"; action: Action; }
  | { type: "hold"; isHeld: boolean; }
  | { type: "restore"; snapshot: Snapshot; }
  | { type: "reloadValues"; }
  | { type: "resize"; roomPixels: [number, number]; density: number; }
  | { type: "movePointer"; position: [number, number]; shift: boolean; command: boolean; }
  | { type: "pressPointer"; button: PointerButton; }
  | { type: "releasePointer"; isCancelled: boolean; }
  | { type: "leavePicture"; }
  | { type: "scroll"; notches: [number, number]; shift: boolean; }
  | { type: "pinch"; zoom: number; panPixels: [number, number]; }
  | { type: "grabSlider"; slider: SliderId; }
  | { type: "moveSlider"; slider: SliderId; fraction: number; }
  | { type: "stepSlider"; slider: SliderId; steps: number; }
  | { type: "setSlider"; slider: SliderId; value: number; }
  | { type: "setNumber"; key: ParameterKey; index: number; number: number; }
  | { type: "setColor"; key: ParameterKey; color: [number, number, number, number]; }
  | { type: "resetValue"; key: ParameterKey; }
  | { type: "resetValues"; program: number | null; }
  | { type: "choosePreset"; name: string; }
  | { type: "chooseShape"; shape: string; }
  | { type: "setDragTarget"; target: DragTarget; }
  | { type: "setRotation"; degrees: [number, number, number]; }
  | { type: "setTranslation"; translation: [number, number, number]; }
  | { type: "resetTransform"; }
  | { type: "resetBackground"; }
  | { type: "setSamples"; samples: number; }
  | { type: "inspectUnit"; unit: number | null; }
  | { type: "pinPixel"; pixel: [number, number]; }
  | { type: "setWatch"; variable: VariableId | null; }
  | { type: "paintExpression"; text: string; }
  | { type: "paintCost"; }
  | { type: "setWatchColumn"; column: number; }
  | { type: "setWatchComponent"; component: number | null; }
  | { type: "setWatchRange"; range: [number, number] | null; }
  | { type: "showDiscarded"; isOn: boolean; }
  | { type: "setStage"; stage: Stage; }
  | { type: "setInvocation"; index: number; }
  | { type: "setArrows"; variable: VariableId | null; }
  | { type: "setArrowSpace"; isModelSpace: boolean; }
  | { type: "showThumbnails"; wishes: ThumbnailWish[]; }
  | { type: "setTextureChannel"; channel: number | null; }
  | { type: "showPipeline"; isShown: boolean; }
  | { type: "goToStop"; stop: number; }
  | { type: "goToInvocation"; index: number; }
  | { type: "runToLine"; file: string; line: number; }
  | { type: "chooseFrame"; index: number; }
  | { type: "toggleVariable"; path: string; }
  | { type: "showOrigin"; invocation: number; step: number; }
  | { type: "leaveOrigin"; }
  | { type: "chooseLoop"; index: number; }
  | { type: "goToIteration"; iteration: number; }
  | { type: "plotColumn"; column: number; }
  | { type: "markProblem"; index: number | null; }
  | { type: "stepToProblem"; index: number; }
  | { type: "editPlace"; file: string; line: number; column: number; }
  | { type: "editSource"; file: string; }
  | { type: "dropFiles"; files: string[]; }
  | { type: "openPath"; path: string; }
  | { type: "openTypedPath"; text: string; }
  | { type: "closeStartScreen"; }
  | { type: "setRecordingOptions"; format: VideoFormat; labels: boolean; }
  | { type: "dismissMessages"; }
  | { type: "dismissToast"; }
  | { type: "openToastFile"; }
  | { type: "followReason"; }
  | { type: "explainCode"; code: string; }
  | { type: "editHardcopy"; name: string; options: HardcopyOptions; }
  | { type: "saveHardcopy"; mayReplace: boolean; }
  | { type: "editPresetName"; name: string; }
  | { type: "savePreset"; mayReplace: boolean; }
  | { type: "closeDialog"; }
  | { type: "stopWorkCheck"; };

export interface ConditionModel {
  text: string;
  outcome: CheckOutcome;
  outcomeLabel: string;
  readings: string[];
}

export type ControlKind =
  | "slider"
  | "checkboxes"
  | "color"
  | "fields";

export interface ControlModel {
  key: ParameterKey;
  description: string;
  kind: ControlKind;
  value: number[];
  isSet: boolean;
  isLocked: boolean;
  isUndeclared: boolean;
  heading: string;
  slider: SliderModel | null;
  fields: FieldsModel | null;
  curve: CurveModel | null;
}

export interface ControlsModel {
  presets: string[];
  shapes: Menu;
  shapeHint: string;
  programs: ProgramControls[];
  canReset: boolean;
  hint: string;
  example: string;
}

export type CountKind =
  | "some"
  | "none"
  | "lostHere";

export interface CriterionModel {
  name: string;
  outcome: CheckOutcome;
  resultText: string;
  message: string;
  conditions: ConditionModel[];
  pictures: EvidenceModel[];
}

export interface CurveLine {
  heights: number[];
  keys: [number, number][];
  heightNow: number;
}

export interface CurveModel {
  lines: CurveLine[];
  description: string;
}

export interface DebuggerModel {
  stop: StopModel | null;
  remark: string;
}

export interface DialogsModel {
  hardcopy: HardcopyModel | null;
  preset: PresetModel | null;
  code: CodeEntry | null;
  keys: KeysModel | null;
}

export type DragTarget =
  | "eye"
  | "global"
  | "texture"
  | "object";

export interface EditModel {
  where: Place;
  text: string;
}

export type Event =
  | { type: "fileWritten"; path: string; bytes: Uint8Array; values: Snapshot; }
  | { type: "pictureSaved"; name: string; bytes: Uint8Array; }
  | { type: "sceneExported"; name: string; zip: Uint8Array; }
  | { type: "editWanted"; path: string; line: number; column: number; }
  | { type: "actionWanted"; action: Action; }
  | { type: "stepTaken"; step: Step; }
  | { type: "valuesChanged"; scene: string; values: string; }
  | { type: "sessionChanged"; manifest: string; }
  | { type: "openingFailed"; reason: string; }
  | { type: "filesLookedFor"; lookups: FileLookups; }
  | { type: "debugReply"; message: string; };

export interface EvidenceModel {
  name: string;
  settings: string;
  picture: Image | null;
}

export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

export interface ExpressionModel {
  text: string;
  failure: string;
  excerpt: Excerpt | null;
}

export interface FieldsModel {
  perLine: number;
  decimals: number | null;
  step: number;
  foldedLabel: string;
}

export interface FileLookups {
  paths: string[];
  folders: string[];
}

export interface FilesModel {
  sources: CatalogEntry[];
  used: string[];
  missing: string[];
}

export interface FixModel {
  title: string;
  edits: EditModel[];
}

export type Focus =
  | "scene"
  | "widget"
  | "text";

export interface HardcopyModel {
  name: string;
  nameHint: string;
  options: HardcopyOptions;
  sizes: SizeChoice[];
  fixedSizeText: string;
  failure: string;
  warning: string;
  saveLabel: string;
  isDrawing: boolean;
}

export interface HardcopyOptions {
  size: [number, number];
  labels: boolean;
  axes: boolean;
}

export interface HoverModel {
  pixel: [number, number];
  paintedValue: string;
  facts: PixelFacts | null;
  failure: string;
}

export type Input =
  | { type: "start"; chrome: Chrome; hasCommandKey: boolean; }
  | { type: "writeFile"; path: string; bytes: Uint8Array; }
  | { type: "removeFile"; path: string; }
  | { type: "openScene"; path: string; manifest: string; values: string; shape: string; seconds: number | null; isResumed: boolean; }
  | { type: "replaceValues"; values: string; }
  | { type: "redraw"; }
  | { type: "apply"; command: Command; }
  | { type: "debugRequest"; message: string; };

export interface InspectorModel {
  surfaces: Menu;
  watches: Menu;
  expression: ExpressionModel;
  columns: Menu;
  components: Menu;
  range: RangeModel | null;
  highlightsNan: boolean;
  showsDiscarded: boolean | null;
  arrows: Menu;
  isModelSpace: boolean | null;
  pinned: PinnedModel | null;
  advice: string;
  warning: string;
}

export interface KeyLine {
  keys: string;
  meaning: string;
}

export interface KeysModel {
  commands: KeyLine[];
  letters: KeyLine[];
  gestures: KeyLine[];
}

export type Kind =
  | "heading"
  | "paragraph"
  | "file"
  | "command";

export interface Legend {
  title: string;
  rows: LegendRow[];
}

export interface LegendRow {
  before: string;
  colors: [number, number, number][];
  after: string;
}

export interface ListedFile {
  file: string;
  name: string;
  lines: ListedLine[];
  currentLine: number;
}

export interface ListedLine {
  code: string;
  hasStatements: boolean;
  isSkipped: boolean;
  runs: string;
  values: ListedValue[];
  costShare: number;
  cost: string;
}

export interface ListedValue {
  prefix: string;
  rows: string[];
  exact: string;
  geometry: string;
  mostCharacters: number;
  swatch: [number, number, number] | null;
  isFinite: boolean;
  isWatched: boolean;
  command: Command;
}

export interface ListingModel {
  files: ListedFile[];
  main: Place;
  cost: string;
}

export interface LoopCell {
  text: string;
  isFinite: boolean;
  command: Command | null;
}

export interface LoopModel {
  iterationCount: number;
  summary: string;
  iteration: number | null;
  columns: Menu;
  rows: LoopRow[];
  plot: PlotModel | null;
}

export interface LoopRow {
  iteration: number;
  cells: LoopCell[];
}

export interface MarksModel {
  image: Image | null;
  caption: string;
}

export interface Menu {
  shown: string;
  items: MenuItem[];
}

export interface MenuItem {
  label: string;
  group: string;
  isChosen: boolean;
  command: Command;
}

export interface NoticesModel {
  stale: string;
  progress: ProgressModel | null;
  busy: string;
  messages: string[];
  hasMoreMessages: boolean;
  reason: ReasonModel | null;
  toast: ToastModel | null;
}

export interface OriginModel {
  value: ValueRow;
  story: string;
  sources: ValueRow[];
  corners: Menu;
}

export interface OverlayModel {
  legend: Legend;
  failure: string;
  pin: [number, number] | null;
  arrows: Arrow[];
  hover: HoverModel | null;
  marks: MarksModel | null;
}

export interface PackedFile {
  path: string;
  bytes: Uint8Array;
}

export interface ParameterKey {
  program: string;
  occurrence: number;
  uniform: string;
}

export interface PictureModel {
  size: [number, number];
  fixedSize: [number, number] | null;
  isRenderTarget: boolean;
  fillsView: boolean;
  isStale: boolean;
  failure: string;
  labels: string[];
  dragCaption: string;
  sizeText: string;
  timeText: string;
}

export interface PinnedModel {
  pixel: [number, number];
  facts: PixelFacts | null;
  stages: Menu;
  invocations: Menu;
}

export interface PipelineCell {
  text: string;
  description: string;
  kind: CountKind;
}

export interface PipelineModel {
  columns: string[];
  rows: PipelineRow[];
  remark: string;
}

export interface PipelineRow {
  label: string;
  description: string;
  where: Place;
  cells: PipelineCell[];
}

export interface PixelFacts {
  swatch: [number, number, number] | null;
  color: string;
  isBackground: boolean;
  depth: string;
  program: string;
  commandText: string;
  where: Place;
}

export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  label: string;
}

export interface PlotModel {
  lines: [number, number][][][];
  low: string;
  high: string;
  description: string;
}

export type PointerButton =
  | "primary"
  | "secondary"
  | "middle";

export interface PresetModel {
  name: string;
  hint: string;
  failure: string;
  warning: string;
  saveLabel: string;
}

export interface Problem {
  severity: Severity;
  code: string;
  message: string;
  where: Place;
  excerpt: Excerpt | null;
  related: RelatedModel[];
  fixes: FixModel[];
  pixels: ProblemPixels | null;
}

export interface ProblemPixels {
  isMarked: boolean;
  mark: Command;
  step: Command;
}

export interface ProblemsModel {
  items: Problem[];
  summary: string;
  text: string;
}

export interface ProgramControls {
  program: number;
  label: string;
  controls: ControlModel[];
}

export interface ProgressModel {
  text: string;
  fraction: number;
}

export interface RangeModel {
  range: [number, number];
  isHeld: boolean;
}

export interface ReasonModel {
  problem: Problem;
  canFrame: boolean;
}

export interface RecordingModel {
  format: VideoFormat;
  labels: boolean;
  stopLabel: string;
}

export interface RelatedModel {
  where: Place;
  message: string;
  excerpt: Excerpt | null;
}

export interface SceneModel {
  state: SceneState;
  serial: number;
  isShown: boolean;
  path: string;
  name: string;
  fullName: string;
  title: string;
  isStandIn: boolean;
  shape: string;
  canSave: boolean;
  saveLabel: string;
  showsPanel: boolean;
  showsProblems: boolean;
  windowSize: [number, number] | null;
  recording: RecordingModel;
}

export type SceneState =
  | "closed"
  | "loading"
  | "drawn"
  | "error"
  | "gpuReset";

export type Severity =
  | "note"
  | "warning"
  | "error";

export interface Shortcut {
  key: string;
  command: boolean;
  shift: boolean | null;
  repeats: boolean;
  reach: Focus;
  label: string;
}

export interface ShownValue {
  key: ParameterKey;
  value: number[];
}

export interface SizeChoice {
  label: string;
  size: [number, number];
}

export interface SliderId {
  kind: SliderKind;
  key: ParameterKey;
}

export type SliderKind =
  | "uniform"
  | "scale"
  | "background"
  | "clock"
  | "slice";

export interface SliderModel {
  id: SliderId;
  value: number;
  fraction: number;
  min: number;
  max: number;
  isInteger: boolean;
  mark: number | null;
}

export interface Snapshot {
  values: ShownValue[];
  view: View | null;
}

export type Stage =
  | "vertex"
  | "tessControl"
  | "tessEvaluation"
  | "geometry"
  | "fragment"
  | "compute";

export interface StartScreenModel {
  examples: CatalogEntry[];
  recent: CatalogEntry[];
  folderName: string;
  parentFolder: string;
  entries: CatalogEntry[];
  ifNoEntries: string;
  canClose: boolean;
}

export interface Step {
  before: Snapshot;
  after: Snapshot;
}

export interface StopModel {
  stop: number;
  stopCount: number;
  moveCount: number;
  position: string;
  where: Place;
  code: string;
  invocations: Menu;
  callStack: Menu;
  variables: VariableGroup[];
  origin: OriginModel | null;
  loops: Menu;
  loop: LoopModel | null;
}

export interface TextureModel {
  texture: number;
  unitLabel: string;
  name: string;
  where: Place;
  description: string;
  isLoaded: boolean;
  shape: [number, number];
  inspect: Command | null;
  isInspected: boolean;
  hasSlices: boolean;
  thumbnail: Image | null;
}

export interface TexturesModel {
  channels: Menu;
  slice: SliderModel;
  sliceText: string;
  textures: TextureModel[];
  hint: string;
  example: string;
}

export interface ThumbnailWish {
  texture: number;
  sizePixels: [number, number];
}

export interface ToastModel {
  text: string;
  isFailure: boolean;
  hasFile: boolean;
}

export type ToolReply =
  | { type: "zipped"; zip: Uint8Array; }
  | { type: "unzipped"; files: PackedFile[]; }
  | { type: "codeEntryFound"; entry: CodeEntry; }
  | { type: "scenesFound"; paths: string[]; }
  | { type: "languageServed"; messages: string[]; lookups: FileLookups; }
  | { type: "refused"; reason: string; };

export type ToolRequest =
  | { type: "zip"; files: PackedFile[]; }
  | { type: "unzip"; zip: Uint8Array; }
  | { type: "findCodeEntry"; code: string; }
  | { type: "findScenes"; files: PackedFile[]; }
  | { type: "serveLanguage"; isFirst: boolean; removed: string[]; written: PackedFile[]; messages: string[]; };

export interface Transform {
  rotation: [number, number, number, number];
  translation: [number, number, number];
  scale: number;
}

export interface TransformModel {
  isEditable: boolean;
  canReset: boolean;
  degrees: [number, number, number];
  translation: [number, number, number];
  scale: SliderModel;
}

export interface ValueRow {
  name: string;
  text: string;
  exact: string;
  geometry: string;
  swatch: [number, number, number] | null;
  isFinite: boolean;
  isNew: boolean;
  depth: number;
  isUnfolded: boolean | null;
  command: Command | null;
}

export interface VariableGroup {
  title: string;
  rows: ValueRow[];
}

export interface VariableId {
  name: string;
  file: string;
  line: number | null;
}

export type VideoFormat =
  | "mp4"
  | "gif";

export interface View {
  global: Transform;
  eye: Transform;
  texture: Transform;
  objects: [number, Transform][];
  selected: number | null;
  perspective: boolean | null;
  backgroundIntensity: number | null;
  axes: boolean;
  wireframe: boolean;
}

export interface ViewModels {
  actions: ActionModel[] | null;
  scene: SceneModel;
  files: FilesModel | null;
  problems: ProblemsModel | null;
  notices: NoticesModel;
  dialogs: DialogsModel;
  startScreen: StartScreenModel | null;
  picture: PictureModel;
  clock: ClockModel;
  view: ViewSettingsModel;
  controls: ControlsModel;
  textures: TexturesModel;
  pipeline: PipelineModel;
  workCheck: WorkCheckModel | null;
  workScore: WorkScoreModel | null;
  inspector: InspectorModel | null;
  listing: ListingModel | null;
  debugger: DebuggerModel | null;
  overlay: OverlayModel;
}

export interface ViewSettingsModel {
  isMovable: boolean;
  isMoved: boolean;
  dragTargets: Menu;
  dragExplanation: string;
  transform: TransformModel;
  axes: boolean;
  perspective: boolean;
  wireframe: boolean;
  labels: boolean;
  background: SliderModel;
  isBackgroundSet: boolean;
  samples: Menu;
  driver: string;
}

export interface WorkCheckModel {
  serial: number;
  progress: number | null;
  isOutOfDate: boolean;
  status: string;
}

export interface WorkScoreModel {
  title: string;
  headline: string;
  summary: string;
  notes: string[];
  problems: Problem[];
  criteria: CriterionModel[];
}
