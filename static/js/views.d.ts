// What py/bestline/page sends to be displayed.

type Settings = Record<string, string | number | boolean | unknown[] | null>;

interface Work {
  text: string;
  settings: Settings;
  /** The earlier format that the settings are in, until Python has migrated them. */
  version?: number;
  /** What changed since Python last settled the settings, oldest first. */
  changes?: string[];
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
}

interface Result {
  equation: string;
  curve: string;
  variables: string;
  method: string;
  coefficients: Coefficient[];
  figures: { label: string; cell: Cell; note: string }[];
  transformed: boolean;
  sentences: string[];
}

interface Overview {
  reading: Reading | null;
  result: Result | null;
  message: { text: string; choices: Choice[] } | null;
}

interface Verdict {
  findings: string[];
  quiet: string;
  checked: boolean;
}

/** Its place in the frame from 0 to 1, its data row, and what to call it. */
type Target = [x: number, y: number, row: number, label: string];

/** The handles of the steepest and shallowest lines, and what Python needs to read them back. */
interface Grips {
  handles: Record<string, [u: number, v: number][]>;
  axes: unknown;
}

interface Drawing {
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

interface Step {
  text: string;
  symbols: string[];
  numbers: string[];
}

interface Working {
  routes: { name: string; title: string }[];
  route: string;
  credit: string;
  steps: Step[];
  tables: Block[];
  can_guess: boolean;
  slope: string;
  intercept: string;
}

interface PointRow {
  row: number;
  line: number;
  x: string;
  y: string;
  used: boolean;
  switchable: boolean;
  reason: string;
  measures: Cell[];
}

interface PointsView {
  x_label: string;
  y_label: string;
  x_editable: boolean;
  measures: string[];
  rows: PointRow[];
  page: number;
  pages: number;
}
