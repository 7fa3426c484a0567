/** Audits one level of a user's game, and converts the result to a `LevelResult`. */
import type { Box } from '../../detectors/box-monitor.ts';
import { mergeBounds, type Bounds, type Point, type Shape } from '../../kit/geometry/shapes.ts';
import { GameError, type CreateGame } from '../game.ts';
import { Auditor } from '../search/auditor.ts';
import type { FindingCandidate } from '../search/candidates.ts';
import { replayUntil, type AuditError } from '../search/divergence.ts';
import { EMPTY_INPUT, type InputSequence } from '../search/input-sequence.ts';
import { inferGeometry, SearchArea } from '../search/search-area.ts';
import { AuditTarget } from '../search/target.ts';
import { mirrorPicture } from './mirror.ts';
import { packInput, parseNamedInput, toNamedInput, type PackedInput } from './named-input.ts';
import { validateLevelOptions } from './options.ts';
import type { GameFinding, InputRun, LevelAuditOptions, LevelPicture, LevelReport, LevelResult } from './result.ts';
import { listSearchNotes } from './search-notes.ts';
import { createSeededGame } from './seeded-game.ts';
import { formatValue } from './validate-game.ts';

/** `advance` resumes its task this many times, which plays a few hundred ticks. */
const SLICE_YIELD_COUNT = 16;
/** In multiples of the hero's longer side: the margin of the picture's solids, and the largest side of their area. */
const SOLIDS_MARGIN = 8;
const MAX_SOLIDS_AREA_SIDE = 4096;
const TRACK_STRIDE = 4;

interface Session {
  target: AuditTarget;
  area: SearchArea;
  auditor: Auditor;
  heroBox: Box;
}

export class LevelAuditor {
  private readonly createGame: CreateGame;
  private readonly levelName: string;
  private readonly options: LevelAuditOptions;
  /** Both are undefined until the first game has been created. */
  private session: Session | undefined;
  private task: Generator<void> | undefined;
  private isStopped = false;
  private isFinished = false;
  /** An error outside the search: in the first `createGame`, or in the last replays. */
  private error: AuditError | undefined;
  private solids: Shape[] = [];
  private readonly tracks = new Map<InputSequence, Float64Array>();

  /** The empty `levelName` means `createGame({})`. Throws if an argument is invalid. */
  constructor(createGame: CreateGame, levelName: string, options: LevelAuditOptions) {
    if (typeof createGame !== 'function')
      throw new TypeError(`createGame must be a function, got ${formatValue(createGame)}`);
    validateLevelOptions(options);
    this.createGame = createGame;
    this.levelName = levelName;
    this.options = options;
  }

  /** The input that leads to the tick that is being played, including that tick. */
  get currentInput(): PackedInput {
    const target = this.session?.target;
    return packInput(target?.input ?? EMPTY_INPUT, target?.game.buttons ?? []);
  }

  /** Does a short slice of work. Returns whether any remains. An error of the game ends up in the report. */
  async advance(): Promise<boolean> {
    if (this.isFinished) return false;
    try {
      this.session ??= await this.createSession();
      this.task ??= this.run(this.session);
      this.isFinished = await runSlice(this.task, this.session.target);
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      const input = this.session?.target.input ?? EMPTY_INPUT;
      this.error = { message: `${error.message} (in tick ${input.tick})`, input };
      this.isFinished = true;
    }
    return !this.isFinished;
  }

  /** Ends the search. Later calls of `advance` only confirm the findings so far. */
  stop(): void {
    this.isStopped = true;
    this.session?.auditor.cancel();
  }

  getResult(): LevelResult {
    const { session } = this;
    const auditor = session?.auditor;
    const recorder = auditor?.search.recorder;
    const solution = auditor?.getSolution();
    const candidates = auditor?.listFindings() ?? [];
    const error = auditor?.error === undefined ? this.error : { message: auditor.error, input: auditor.errorInput };
    const report: LevelReport = {
      name: this.levelName,
      solution: solution ? this.formatInput(solution) : null,
      findings: candidates.map((candidate) => this.toFinding(candidate)),
      status: error ? 'failed' : this.getStatus(),
      ...(error && { error: { message: error.message, input: this.formatInput(error.input) } }),
      steps: recorder?.stepCount ?? 0,
      firstWinStep: recorder?.firstWinStep ?? null,
      lastNewStep: recorder?.lastEntryStep ?? 0,
      notes:
        session && this.isFinished && !error
          ? listSearchNotes(session.auditor, session.target, this.options.solution !== undefined)
          : [],
    };
    return session ? { report, picture: this.createPicture(session, candidates) } : { report };
  }

  private async createSession(): Promise<Session> {
    const { steps, seed } = this.options;
    const createGame = () => createSeededGame(this.createGame, this.levelName, seed);
    const initialGame = await createGame();
    const target = new AuditTarget(createGame, { mayHaveHiddenState: true, initialGame });
    const area = new SearchArea(inferGeometry(initialGame));
    const solution = this.options.solution && parseNamedInput(this.options.solution, initialGame.buttons);
    const auditor = new Auditor(target, area, { steps, seed, solution, isUserGame: true });
    if (this.isStopped) auditor.cancel();
    return { target, area, auditor, heroBox: { ...target.box } };
  }

  private *run(session: Session): Generator<void> {
    const { target, auditor, heroBox } = session;
    const { x, y, width, height } = heroBox;
    try {
      this.readSolids(session, [x, y, x + width, y + height]);
      while (auditor.advance()) yield;
      const solution = auditor.getSolution();
      const inputs = auditor.listFindings().map(({ best }) => best.input);
      for (const input of solution ? [solution, ...inputs] : inputs) yield* this.recordTrack(target, input);
      yield* target.restart();
      this.readSolids(session, computeReachedBounds(session));
    } finally {
      target.game.dispose?.();
    }
  }

  /** Call at tick 0. */
  private readSolids({ target, heroBox }: Session, [minX, minY, maxX, maxY]: Bounds): void {
    const size = Math.max(heroBox.width, heroBox.height);
    const margin = SOLIDS_MARGIN * size;
    const maxDistance = (MAX_SOLIDS_AREA_SIDE * size) / 2;
    const x = Math.max(minX - margin, heroBox.x - maxDistance);
    const y = Math.max(minY - margin, heroBox.y - maxDistance);
    const width = Math.min(maxX + margin, heroBox.x + maxDistance) - x;
    const height = Math.min(maxY + margin, heroBox.y + maxDistance) - y;
    this.solids = target.game.getSolids?.({ x, y, width, height }).map(copyShape) ?? [];
  }

  private *recordTrack(target: AuditTarget, input: InputSequence): Generator<void> {
    const track = new Float64Array(TRACK_STRIDE * (input.tick + 1));
    yield* replayUntil(target, input, () => {
      const { x, y, width, height } = target.box;
      track.set([x, y, width, height], TRACK_STRIDE * target.tick);
      return false;
    });
    this.tracks.set(input, track);
  }

  private getStatus(): LevelReport['status'] {
    const status = this.session?.auditor.status ?? 'waiting';
    return this.isFinished || status === 'waiting' || status === 'searching' ? status : 'confirming';
  }

  private formatInput(input: InputSequence): InputRun[] {
    return toNamedInput(input, this.session?.target.game.buttons ?? []);
  }

  private toFinding({ kind, best: { position, input } }: FindingCandidate): GameFinding {
    // The input of `leftLevel` ends far from the gap that caused it, so that kind keeps its `position`.
    const lastBox = kind === 'leftLevel' ? undefined : this.tracks.get(input)?.subarray(-TRACK_STRIDE);
    const at: Point = lastBox ? [lastBox[0] + lastBox[2] / 2, lastBox[1] + lastBox[3] / 2] : position;
    return { kind, isFault: kind !== 'trapped', at, input: this.formatInput(input) };
  }

  private createPicture(session: Session, candidates: readonly FindingCandidate[]): LevelPicture {
    const { target, area, auditor, heroBox } = session;
    const solution = auditor.getSolution();
    const cells = [...auditor.search.recorder.archive.cells.values()];
    const picture: LevelPicture = {
      heroBox,
      tickRate: target.tickRate,
      bounds: computeReachedBounds(session),
      cellSize: area.cellSize,
      reached: Int32Array.from(cells.flatMap(({ column, row }) => [column, row])),
      solids: this.solids,
      solutionTrack: (solution && this.tracks.get(solution)) ?? null,
      findingTracks: candidates.map(({ best }) => this.tracks.get(best.input) ?? new Float64Array()),
    };
    return target.isYUp ? mirrorPicture(picture) : picture;
  }
}

/** Returns whether `task` is done. */
async function runSlice(task: Generator<void>, target: AuditTarget): Promise<boolean> {
  for (let count = 0; count < SLICE_YIELD_COUNT; count++) {
    if (task.next().done) return true;
    if (target.pendingRestart) await target.pendingRestart;
  }
  return false;
}

/** The box around the hero in every cell that its center has visited. */
function computeReachedBounds({ auditor, area: { cellSize }, heroBox: { x, y, width, height } }: Session): Bounds {
  return auditor.search.recorder.archive.cells
    .values()
    .map(({ column, row }): Bounds => [
      column * cellSize - width / 2,
      row * cellSize - height / 2,
      (column + 1) * cellSize + width / 2,
      (row + 1) * cellSize + height / 2,
    ])
    .reduce(mergeBounds, [x, y, x + width, y + height]);
}

/** The game may reuse its shapes, and may keep other fields in them that cannot be sent to another thread. */
function copyShape(shape: Shape): Shape {
  switch (shape.type) {
    case 'box':
      return { type: 'box', x: shape.x, y: shape.y, width: shape.width, height: shape.height };
    case 'circle':
      return { type: 'circle', x: shape.x, y: shape.y, radius: shape.radius };
    case 'capsule':
      return { type: 'capsule', start: [...shape.start], end: [...shape.end], radius: shape.radius };
    case 'polygon':
      return { type: 'polygon', points: shape.points.map(([x, y]) => [x, y]) };
  }
}
