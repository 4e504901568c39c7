// What py/bestline/page/play.py sends. Places are shares of a figure's frame, from 0 to 1.

type BoardPoint = [u: number, v: number, weight: number];

interface PlayedLine {
  /** Its heights at the frame's two edges. */
  ends: number[];
  /** Where it is on the error surface. */
  spot: [u: number, v: number] | null;
  error: string;
}

interface PlayView {
  slope_name: string;
  intercept_name: string;
  is_fixed: boolean;
  best_name: string;
  error_name: string;
  about_error: string;
  about_surface: string;
  handles: number[];
  /** One point in this many has its square drawn. */
  square_step: number;
  draws_points: boolean;
  /** Empty where the points cannot be dragged. */
  point_names: string[];
  slope: string;
  intercept: string;
  yours: PlayedLine;
  heights: number[];
  points: BoardPoint[];
  matches: boolean;
  fault: string;
  note: string;
  best: (PlayedLine & { equation: string }) | null;
  move?: { to: { row: number; cells: [number, string][] }; before: string; after: string };
}
