/** The options and the result of the audit of a user's game: plain data, in the game's own units. */
import type { Box } from '../../detectors/box-monitor.ts';
import type { Bounds, Point, Shape } from '../../kit/geometry/shapes.ts';

/** The buttons that are held for a number of ticks. */
export interface InputRun {
  ticks: number;
  pressed: string[];
}

export interface GameFinding {
  kind: string;
  isFault: boolean;
  /** Set by the command line on a fault that its baseline accepts. */
  isAccepted?: boolean;
  /** The centre of the hero's box after `input`, or for `leftLevel` where it fell below the height at which it last stood. */
  at: Point;
  /** Played on a new game, it ends at the finding. */
  input: InputRun[];
}

export interface LevelReport {
  /** One of the module's `levels`, or the empty string for a game that has none. */
  name: string;
  /** Played on a new game, it ends with the status `won`. It is null if no win was found. */
  solution: InputRun[] | null;
  findings: GameFinding[];
  /** While it is `searching` or `confirming`, the solution and the findings are provisional. */
  status: 'waiting' | 'searching' | 'confirming' | 'done' | 'stopped' | 'failed';
  /** Why it `failed`, and the input that led there. The message names the tick. */
  error?: { message: string; input: InputRun[] };
  /** The steps that were searched, the step of the first win, and the last step that reached a new state. */
  steps: number;
  firstWinStep: number | null;
  lastNewStep: number;
  /** Sentences on how far the search went, and on what limited it. */
  notes: string[];
}

/** What `auditGame` returns, and `audit GAME.ts --json` prints. */
export interface GameReport {
  levels: LevelReport[];
}

/** What the page and the HTML report need in order to show a level without the game's code. */
export interface LevelPicture {
  /** Set for a y-up game. Every y coordinate of the picture is then the game's, negated. */
  isMirrored?: boolean;
  /** The hero at tick 0. Its size sets every tolerance, such as that of a baseline's locations. */
  heroBox: Box;
  tickRate: number;
  /** The box around all that the hero reached. */
  bounds: Bounds;
  cellSize: number;
  /** The cells that the hero's centre has visited, as column, row, column, row, … Cell (0, 0) starts at the origin. */
  reached: Int32Array;
  /** The solids around `bounds` at tick 0. There are none for a game without `getSolids`. */
  solids: Shape[];
  /** The hero's x, y, width and height at each tick from 0: for the solution, and for each finding. */
  solutionTrack: Float64Array | null;
  findingTracks: Float64Array[];
}

export interface LevelResult {
  report: LevelReport;
  /** It is undefined until the game has been created. */
  picture?: LevelPicture;
}

export interface LevelAuditOptions {
  steps: number;
  seed: number;
  /** A saved solution, which is tried first. */
  solution?: InputRun[];
}
