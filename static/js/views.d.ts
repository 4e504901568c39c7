// What py/bestline/page sends to be displayed.

type Settings = Record<string, string | number | boolean | unknown[] | null>;

interface Work {
  text: string;
  settings: Settings;
  /** The earlier format that the settings are in, until Python has migrated them. */
  version?: number;
  /** What changed since Python last settled the settings, oldest first. */
  changes?: string[];
  /** The settings before those changes, and the text if it has changed too. */
  before?: { settings: Settings; text?: string };
  /** What was typed since then. */
  typed?: Edit[];
  /** What Python asks to be reminded of when it next settles. */
  memory?: object;
  /** The choices that the last action had to drop. */
  notices?: Notice[];
  workbook?: Workbook;
}

/** Where the text changed, how many characters went, and how many came. */
type Edit = [at: number, gone: number, added: number];

interface Steps {
  undo: Work[];
  redo: Work[];
}

interface Workbook {
  content: Uint8Array;
  sheets: string[];
  sheet: string;
}

interface Notice {
  text: string;
  choices: Choice[];
}

interface Ignored extends Notice {
  names: string[];
  reason: string;
}

interface Settled {
  settings: Settings;
  memory: object | null;
  notices: Notice[];
}

interface Cell {
  text: string;
  stat: string | null;
  value: number | null;
}

interface Block {
  title: string;
  columns: string[];
  rows: Cell[][];
  notes: string[];
}

interface Choice {
  label: string;
  preview?: string;
  change: Settings;
}

interface Reading {
  line: string;
  columns: string[];
  tables: string[];
  table: number;
  x?: number;
  y?: number;
  left_out: { row: number; text: string; restorable: boolean }[];
  more_left_out?: string;
  summary?: string;
  /** What was given in place of points, and what its variables are called. */
  totals?: Record<string, string>;
  names?: Settings;
  mark?: string | null;
  faults: string[];
  offers: Choice[];
}

interface Coefficient {
  label: string;
  matched: string;
  se: Cell;
  full: Cell;
  fraction: string;
  unit: string;
  note: string;
  has_error: boolean;
  interval: string;
  period: string;
}

interface Result {
  equation: string;
  curve: string;
  variables: string;
  method: string;
  coefficients: Coefficient[];
  figures: { label: string; cell: Cell; note: string }[];
  answers: AnswerCard[];
  transformed: boolean;
  has_repeats: boolean;
  several: { lines: LineChoice[]; sentence: string; cautions: string[] } | null;
  sentences: string[];
}

interface LineChoice {
  name: string;
  /** The setting that chooses it. */
  value: string | number;
  fitted: boolean;
  chosen: boolean;
  glyph: string;
  colours: [light: string, dark: string];
}

/** A share of the frame's width, and the setting's value for a split there. */
type SplitStop = [share: number, value: string];

interface SplitHandles {
  handles: SplitStop[];
  stops: SplitStop[];
}

interface Condition {
  column: number;
  value: string;
}

interface Overview {
  ignored?: Ignored[];
  reading: Reading | null;
  result: Result | null;
  message: { text: string; choices: Choice[] } | null;
}

interface Verdict {
  findings: { kind: string; message: string; offers: Choice[] }[];
  /** Empty where there are findings. */
  quiet: string;
}

/** Its place in the frame from 0 to 1, its data row, and what to call it. */
type Target = [x: number, y: number, row: number, label: string];

/** The handles of the steepest and shallowest lines, and what Python needs to read them back. */
interface Grips {
  handles: Record<string, [u: number, v: number][]>;
  axes: unknown;
}

interface Drawing {
  splits: SplitHandles | null;
  svg: string;
  alt: string;
  width: number;
  height: number;
  frame: [left: number, top: number, width: number, height: number];
  targets: Target[];
  worst_lines: Grips | null;
  notes: string[];
  on_paper?: string;
}

interface Share {
  removed: number;
  total_label: string;
  removed_label: string;
  left_label: string;
  has_squares: boolean;
}

interface Step {
  text: string;
  symbols: string[];
  numbers: string[];
  table: Block | null;
  proved_in: string | null;
  reference: string;
  share: Share | null;
  has_anchors: boolean;
}

interface Working {
  routes: { name: string; title: string }[];
  route: string;
  title: string;
  introduction: string;
  subject: string;
  steps: Step[];
  first_year: string;
}

interface TableColumn {
  number: number;
  title: string;
  unit: string;
  role: string;
  is_text: boolean;
  is_used: boolean;
  is_computed: boolean;
}

interface TableRow {
  row: number;
  line: number;
  cells: [typed: string, read: string][];
  switchable: boolean;
  /** Why it is left out, if it is. */
  reason: string;
}

interface TableView {
  columns: TableColumn[];
  by_row_number: boolean;
  rows: TableRow[];
  measures: { titles: string[]; rows: Cell[][] } | null;
  page: number;
  pages: number;
}
