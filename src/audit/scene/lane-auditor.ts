/** Audits a scene's stand-in hero under one lane, and converts the result to a `LaneReport`. */
import { USER_MOTION } from '../../catalog/motion-options.ts';
import { getLaneMethod } from '../../scene/lanes.ts';
import type { Lane, Scene } from '../../scene/schema.ts';
import { createWorldSetup } from '../../scene/setup.ts';
import { decodeButtons } from '../../sim/input.ts';
import type { OwnMovement } from '../../sim/own-movement.ts';
import { formatCount } from '../../support/format.ts';
import { isComparisonLane, type AuditOptions, type Finding, type LaneReport } from '../result.ts';
import type { Archive, Cell } from '../search/archive.ts';
import { Auditor } from '../search/auditor.ts';
import type { FindingCandidate } from '../search/candidates.ts';
import type { InputSequence } from '../search/input-sequence.ts';
import { SearchArea } from '../search/search-area.ts';
import { AuditTarget } from '../search/target.ts';
import { selectGoals } from './goals.ts';
import { findHeroIndex } from './hero.ts';
import { LevelTiming } from './level-timing.ts';
import { MovementCodeMonitor } from './movement-code-monitor.ts';
import { SceneGame } from './scene-game.ts';
import { SceneGeometry } from './scene-geometry.ts';
import { SceneGoal } from './scene-goal.ts';
import { findUnreachedRegions, MAX_CANDIDATE_CELLS, type Unreached } from './unreached.ts';

const GRAVITY_NOTE = 'Places to stand are listed only where gravity points straight down.';
const SIZE_NOTE = `Places to stand are not listed, as the level has more than ${formatCount(MAX_CANDIDATE_CELLS)} cells of them.`;

export class LaneAuditor {
  private readonly scene: Scene;
  private readonly geometry: SceneGeometry;
  private readonly area: SearchArea;
  private readonly auditor: Auditor;
  private readonly isComparison: boolean;
  private readonly optionalGoalIds: readonly string[];
  private readonly codeMonitor = new MovementCodeMonitor();
  private unreached: Unreached = { cells: [], areas: [] };

  /** `scene` is a result of `prepareAuditScene`. A lane whose motion is `own` requires `movement`. */
  constructor(scene: Scene, lane: Lane, options: AuditOptions, movement?: OwnMovement) {
    const { steps, seed } = options;
    const setup = { ...createWorldSetup(scene), ownMovement: movement && this.codeMonitor.wrapMovement(movement) };
    const method = getLaneMethod(lane);
    const heroId = findHeroIndex(scene);
    this.scene = scene;
    this.geometry = new SceneGeometry(scene, setup, heroId);
    this.area = new SearchArea(this.geometry);
    const timing = new LevelTiming(setup, this.area.cellSize);
    const { required, optional } = selectGoals(scene, options);
    this.optionalGoalIds = optional;
    this.isComparison = isComparisonLane(lane, scene.lanes);
    const goals = [...required, ...optional].map((id) => new SceneGoal(id, scene, heroId));
    const createGame = () => new SceneGame({ setup, method, heroId, timing, goals });
    const target = new AuditTarget(createGame, { mayHaveHiddenState: method.motion === USER_MOTION });
    const analyzeArchive = (archive: Archive) => this.updateUnreached(archive);
    this.auditor = new Auditor(target, this.area, { steps, seed, goals, analyzeArchive });
  }

  /** Does a short slice of work. Returns whether any remains. */
  advance(): boolean {
    return this.auditor.advance();
  }

  /** Ends the search. Later calls of `advance` only confirm the findings so far. */
  stop(): void {
    this.auditor.cancel();
  }

  report(): LaneReport {
    const { auditor, area, unreached } = this;
    const { recorder, traps } = auditor.search;
    return {
      status: auditor.status,
      error: auditor.error,
      steps: recorder.stepCount,
      lastNewStep: recorder.lastDiscoveryStep,
      findings: auditor.listFindings().map((candidate) => toFinding(candidate, this.isFault(candidate))),
      map: {
        cellSize: area.cellSize,
        bounds: area.bounds,
        reached: packCells([...recorder.archive.cells.values()]),
        trapped: packCells(traps.filter(({ isConfirmed }) => isConfirmed).flatMap(({ cells }) => cells)),
        unreached: Int32Array.from(unreached.cells.flat()),
        unreachedAreas: unreached.areas,
      },
      notes: [...this.codeMonitor.listNotes(this.geometry), ...auditor.listNotes()],
    };
  }

  private isFault({ kind, goal }: FindingCandidate): boolean {
    const isOptionalGoal = goal !== undefined && this.optionalGoalIds.includes(goal.id);
    return !this.isComparison && kind !== 'trapped' && !isOptionalGoal;
  }

  /** Returns a note if the unreached cells cannot be listed. */
  private *updateUnreached(archive: Archive): Generator<void, string | undefined> {
    const [gravityX, gravityY] = this.scene.gravity;
    if (this.area.hasGround && (gravityX !== 0 || gravityY < 0)) return GRAVITY_NOTE;
    const unreached = yield* findUnreachedRegions(this.geometry, this.area, archive);
    if (!unreached) return SIZE_NOTE;
    this.unreached = unreached;
    return undefined;
  }
}

const packCells = (cells: readonly Cell[]): Int32Array =>
  Int32Array.from(cells.flatMap(({ column, row }) => [column, row]));

function toFinding({ kind, best: { position, input }, positions, goal }: FindingCandidate, isFault: boolean): Finding {
  return {
    // Only the audit of a user's game finds the other kinds.
    kind: kind as Finding['kind'],
    isFault,
    at: position,
    tick: input.tick,
    input: toSceneInput(input),
    places: positions,
    ...(goal && { goal }),
  };
}

/** All buttons are released at the last tick. */
function toSceneInput(input: InputSequence): Scene['input'] {
  const events: Scene['input'] = input.buttons === 0 ? [] : [{ tick: input.tick, hold: [] }];
  for (let node = input; node.prefix; node = node.prefix) {
    if (node.buttons !== 0 || node.prefix.tick > 0)
      events.push({ tick: node.prefix.tick, hold: decodeButtons(node.buttons) });
  }
  return events.reverse();
}
