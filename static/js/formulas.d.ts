// What py/bestline/page sends about computed columns and derived quantities.

interface Mistake {
  text: string;
  /** The formula before, at and after the place, if it has one. */
  around: string[];
  repairs: [label: string, formula: string][];
  choices: Choice[];
}

interface FormulaRow {
  latex: string;
  notes: string[];
  uses: { label: string; role: string; column: number }[];
  mistake: Mistake | null;
}

interface Found {
  latex: string;
  answer: string;
  se: Cell | null;
  interval: string;
  notes: string[];
  steps: Step[];
}

interface AnswerCard {
  label: string;
  value: Cell;
  unit: string;
  note: string;
}
