// Written by tools/generate.py from playground/messages.py. Edit that, and run `make generate`.
export const END: 1000000;
export const EXACT: 1000001;
export const TICKS: 300;
export const PLAYBACK_SECONDS: 5;
export const SMALLEST_POINT: 0.4;
export const NO_LESSON: "none";
export const SCENE_FORMAT: "boundary-lab scene";

export interface PointsData {
  x: Array<Array<number>>;
  y: Array<number>;
  weights?: Array<number>;
  ids: Array<number>;
  recipe: Record<string, any>;
  axes: Array<string>;
  classes: Array<string>;
  private: boolean;
}

export interface TypedWeight {
  id: number;
  text: string;
}

export interface PointWeight {
  id: number;
  weight: number;
}

export interface Navigation {
  lesson: string;
  beat: number;
  present: boolean;
}

export interface State {
  points: PointsData;
  settings: Record<string, any>;
  viewport: Array<[number, number]> | null;
  navigation: Navigation;
}

export interface Request {
  id?: number;
  state?: State | null;
  link?: string | null;
  file?: string | null;
  resume?: Record<string, any> | null;
  points?: PointsData | null;
  change?: Record<string, any>;
  pick?: Array<number> | null;
  weigh?: TypedWeight | null;
  step?: number;
  show?: boolean;
  solver_only?: boolean;
  gesture?: boolean;
  moving?: boolean;
  ahead?: Array<number>;
  view?: boolean;
  orbit?: Array<number> | null;
  rise?: number;
  hover?: number | null;
  spot?: Array<number> | null;
  preview?: string | null;
  gallery?: boolean;
  export?: string | null;
  dark?: boolean;
}

export interface Marks {
  x: Array<number | null>;
  y: Array<number | null>;
  text?: Array<string>;
  marker?: Record<string, any>;
  opacity?: number;
}

export interface Figure {
  data: Array<Record<string, any>>;
  layout: Record<string, any>;
}

export interface Offer {
  label: string;
  change?: Record<string, any>;
  step?: number;
}

export interface Status {
  tone: string;
  text: string;
  offers: Array<Offer>;
}

export interface Readouts {
  head: Array<string>;
  rows: Array<Array<string>>;
}

export interface Frame {
  step: number | null;
  position: number | null;
  exact: boolean;
  marks: Array<Marks>;
  status: Status;
  equations: Array<string>;
  readouts: Readouts;
  along: number;
  rough: boolean;
  footnote: string;
}

export interface Backdrop {
  layout: Record<string, any>;
  classes: number;
  styles: Array<Record<string, any>>;
  hollow: Array<number>;
  rails: Array<number> | null;
  stacked: Record<string, number>;
  unitWeight: number;
}

export interface LayerStyle {
  style: Record<string, any>;
  plain: boolean;
}

export interface LegendEntry {
  label: string;
  style: Record<string, any>;
  help: string;
  layers?: Array<number>;
  scale?: Array<string>;
  focus?: string;
}

export interface ClassPair {
  focus: string;
  label: string;
  classes: Array<number>;
}

export interface Curve {
  data: Array<Record<string, any>>;
  layout: Record<string, any>;
  caption: string;
}

export interface Run {
  timeline: Array<number>;
  steps: number;
  end: number;
  curve: Curve | null;
}

export interface ControlBase {
  key: string;
  label: string;
  place: string;
}

export interface SpecialOption {
  word: string;
  label: string;
}

export interface RangeControl {
  key: string;
  label: string;
  place: string;
  kind: "range";
  help: string;
  value: number | string;
  default: number | string;
  low: number;
  high: number;
  step: number;
  notches: Array<number> | null;
  special: SpecialOption | null;
}

export interface ChoiceControl {
  key: string;
  label: string;
  place: string;
  kind: "choice";
  help: string;
  value: string;
  options: Array<[string, string]>;
}

export interface SwitchControl {
  key: string;
  label: string;
  place: string;
  kind: "switch";
  help: string;
  value: boolean;
}

export interface ButtonControl {
  key: string;
  label: string;
  place: string;
  kind: "button";
  change: Record<string, any>;
}

export interface NumbersControl {
  key: string;
  label: string;
  place: string;
  kind: "numbers";
  help: string;
  boxes: Array<string>;
  value: Array<number>;
  placeholders: Array<string>;
}

export type Control = RangeControl | ChoiceControl | SwitchControl | ButtonControl | NumbersControl;

export interface Tab {
  label: string;
  views: Array<[string, string]>;
}

export interface Thumbnail {
  ranges: Array<[number, number]>;
  traces: Array<Record<string, any>>;
}

export interface GalleryCard {
  name: string;
  title: string;
  question: string;
  beats: number;
  picture: Thumbnail;
}

export interface BeatTools {
  tool: string;
  label: number;
}

export interface LessonCard {
  name: string;
  title: string;
  words: Record<string, string>;
  beat: number;
  beats: number;
  course: Array<[string, number]>;
  tools: BeatTools;
  edited: boolean;
}

export interface Blank {
  points: PointsData;
  settings: Record<string, any>;
}

export interface Show {
  fit: string;
  run: Run | null;
  viewport: Array<[number, number]>;
  backdrop: Backdrop;
  layers: Array<LayerStyle>;
  legend: Array<LegendEntry>;
  pairs: Array<ClassPair>;
  readouts: Array<string> | null;
  trainingReadouts: Array<string>;
  tabs: Array<Tab>;
  view: string | null;
  equation: boolean;
  bumps: boolean;
  controls: Array<RangeControl | ChoiceControl | SwitchControl | ButtonControl | NumbersControl>;
  grips: Array<number> | null;
  lesson: LessonCard | null;
  credit: string;
  limit: number;
  largestFile: number;
  mostClasses: number;
  weightRange: [number, number];
  viewing: boolean;
  blank: Blank;
  exports: Array<[string, string]>;
}

export interface Table {
  head: Array<string>;
  rows: Array<Array<string>>;
  ids?: Array<number>;
  weightColumn?: number;
}

export interface Line {
  caption: string;
  math: string;
}

export interface Option {
  change: Record<string, any>;
  label: string;
  box: Array<number>;
  chosen: boolean;
}

export interface Fold {
  label: string;
  ids: Array<number>;
}

export interface View {
  caption: string;
  name?: string;
  figure?: Figure;
  lowFigure?: Figure;
  table?: Table | null;
  lines?: Array<Line>;
  source?: string;
  pickable?: boolean;
  orbit?: Array<number>;
  rises?: boolean;
  progress?: number;
  options?: Array<Option>;
  offer?: Offer;
  folds?: Array<Fold>;
  foldsLabel?: string;
}

export interface PlayheadMove {
  step: number;
  playing: boolean;
}

export interface File {
  name: string;
  text: string;
  image: string | null;
  slot: string | null;
}

export interface Reply {
  id?: number;
  error?: string;
  settings?: Record<string, any>;
  navigation?: Navigation;
  points?: PointsData;
  viewport?: Array<[number, number]> | null;
  weighed?: PointWeight;
  playhead?: PlayheadMove;
  notice?: string;
  offer?: Offer;
  frames?: Array<Frame>;
  show?: Show;
  address?: string | null;
  view?: View | null;
  tip?: string;
  gallery?: Array<GalleryCard>;
  link?: string;
  file?: File;
  refusal?: string;
}
