/**
 * Finds softlocks. A suspect is a state with no known path to a win or a death, which is also true of the search
 * frontier. So each suspect gets a search of its own, and is a softlock only if that search runs out of new states.
 */
import { mergeBounds, type Bounds } from '../../kit/geometry/shapes.ts';
import { Random } from '../../support/random.ts';
import type { Archive, ArchiveEntry } from './archive.ts';
import { computeInputCost, type InputSequence } from './input-sequence.ts';
import type { RolloutOptions } from './rollout-recorder.ts';
import { RolloutRunner } from './rollout.ts';
import type { SearchArea } from './search-area.ts';
import type { GraphCell, GraphNode } from './state-graph.ts';
import type { AuditTarget } from './target.ts';

/** The steps for all suspects together: a fraction of the main search's, and a minimum. */
const TOTAL_STEPS = { fraction: 0.5, min: 400_000 };
/** One suspect gets at most this fraction of the remaining steps. */
const MAX_SUSPECT_FRACTION = 0.7;
/** A search is exhausted after this many steps without a new standing entry, and at least as many as led to the last. */
const STALL_STEPS = { fraction: 0.025, min: 25_000 };
/** An exhausted search has also played this many steps for each standing entry. */
const MIN_STEPS_PER_ENTRY = 200;
const PROGRESS_FRACTION = 0.5;
/** A softlock with at most this fraction of the level's cells is a region, such as a pit, that is reported for one layer. */
const MAX_REGION_FRACTION = 0.5;
/** Two softlocks are the same if they share this fraction of the larger one's cells. */
const MIN_SHARED_FRACTION = 0.8;

export interface Softlock {
  /** Leads to a state that was searched. */
  input: InputSequence;
  node: GraphNode;
  /** Each cell that is reachable from there, with the bounds of the hero's center in it, as a cell may straddle a door. */
  graphCells: Map<GraphCell, Bounds>;
  /** The same cells, without regard to the layer. */
  cellKeys: Set<number>;
}

export class SoftlockSearch {
  softlocks: Softlock[] = [];
  stepCount = 0;
  /** The suspects for which the steps did not suffice. */
  undecidedCount = 0;

  private readonly target: AuditTarget;
  private readonly area: SearchArea;
  private readonly options: RolloutOptions;
  private readonly random: Random;

  /** `options` are those of the main search, including its `graph`. */
  constructor(target: AuditTarget, area: SearchArea, options: RolloutOptions & { seed: number }) {
    this.target = target;
    this.area = area;
    this.options = options;
    this.random = new Random(options.seed + 1);
  }

  *run(archive: Archive): Generator<void> {
    const totalSteps = Math.max(TOTAL_STEPS.min, TOTAL_STEPS.fraction * this.options.maxSteps);
    const cells = [...archive.cells.values()];
    const maxRegionSize = MAX_REGION_FRACTION * cells.filter(({ successors }) => successors).length;
    const isOpen = (entry: ArchiveEntry): boolean => isSuspect(entry) && !this.isCovered(entry, maxRegionSize);
    // Rollouts cannot leave a softlock, so its entries have more visits than those of the frontier.
    const suspects = cells
      .flatMap(({ entries }) => entries.filter(isSuspect))
      .sort((a, b) => b.visitCount - a.visitCount);
    for (const suspect of suspects) {
      const maxSteps = Math.floor(MAX_SUSPECT_FRACTION * (totalSteps - this.stepCount));
      if (maxSteps < STALL_STEPS.min) break;
      if (isOpen(suspect)) yield* this.searchSuspect(suspect, maxSteps);
    }
    this.undecidedCount = new Set(suspects.filter(isOpen).map(({ node }) => node!.cell)).size;
  }

  private isCovered({ cell, node }: ArchiveEntry, maxRegionSize: number): boolean {
    return this.softlocks.some(
      ({ graphCells, cellKeys }) =>
        graphCells.has(node!.cell) || (cellKeys.size <= maxRegionSize && cellKeys.has(cell.key)),
    );
  }

  private *searchSuspect(suspect: ArchiveEntry, maxSteps: number): Generator<void> {
    const { target, random, options } = this;
    const graphCells = new Map<GraphCell, Bounds>();
    // An airborne suspect is not yet at rest in the softlock, so the input to report ends where it first is.
    let input = suspect.isStanding ? suspect.input : undefined;
    const onRest = ({ cell }: GraphNode): void => {
      if (target.tick > suspect.input.tick) input ??= target.input;
      const point: Bounds = [target.x, target.y, target.x, target.y];
      graphCells.set(cell, mergeBounds(graphCells.get(cell) ?? point, point));
    };
    const runner = new RolloutRunner(target, this.area, random, { ...options, maxSteps, sites: undefined, onRest });
    const { recorder } = runner;
    const { archive } = recorder;
    const stallSteps = Math.max(STALL_STEPS.min, STALL_STEPS.fraction * options.maxSteps);
    recorder.addInitialEntry(suspect);
    let isExhausted = false;
    let lastNewStep = 0;
    while (suspect.node!.outcomes === 0 && !isExhausted && recorder.stepCount < maxSteps) {
      const previousCount = archive.standingEntryCount;
      yield* runner.runRollout(archive.selectEntry(random, PROGRESS_FRACTION));
      const playedSteps = recorder.stepCount - recorder.replayedStepCount;
      if (archive.standingEntryCount > previousCount) lastNewStep = playedSteps;
      isExhausted =
        playedSteps - lastNewStep >= Math.max(stallSteps, lastNewStep) &&
        playedSteps >= MIN_STEPS_PER_ENTRY * archive.standingEntryCount;
    }
    this.stepCount += recorder.stepCount;
    if (input && isExhausted && suspect.node!.outcomes === 0 && !recorder.isArchiveFull)
      this.addSoftlock(input, suspect.node!, graphCells);
  }

  /** Merges it with each known softlock that it leads into, or that has the same cells in another layer. */
  private addSoftlock(input: InputSequence, node: GraphNode, graphCells: Softlock['graphCells']): void {
    const cellKeys = new Set(graphCells.keys().map(({ cellKey }) => cellKey));
    const isSame = (other: Softlock): boolean =>
      graphCells.keys().some((cell) => other.graphCells.has(cell)) ||
      other.cellKeys.intersection(cellKeys).size >= MIN_SHARED_FRACTION * Math.max(other.cellKeys.size, cellKeys.size);
    const merged = this.softlocks.filter(isSame).reduce(mergeSoftlocks, { input, node, graphCells, cellKeys });
    this.softlocks = [...this.softlocks.filter((other) => !isSame(other)), merged];
  }
}

const isSuspect = ({ node, cell, layer }: ArchiveEntry): boolean =>
  node?.cell.cellKey === cell.key && node.cell.layer === layer && node.cell.outcomes === 0;

function mergeSoftlocks(a: Softlock, b: Softlock): Softlock {
  const graphCells = new Map(a.graphCells);
  for (const [cell, bounds] of b.graphCells) graphCells.set(cell, mergeBounds(graphCells.get(cell) ?? bounds, bounds));
  const { input, node } = computeInputCost(a.input) <= computeInputCost(b.input) ? a : b;
  return { input, node, graphCells, cellKeys: a.cellKeys.union(b.cellKeys) };
}
