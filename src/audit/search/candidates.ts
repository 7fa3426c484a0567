/** Converts a search's results into candidates: each has an input, and a test that a replay must pass. */
import type { Point } from '../../kit/geometry/shapes.ts';
import type { Finding, FindingKind } from '../result.ts';
import type { Cell } from './archive.ts';
import { toCellKey } from './cell-grid.ts';
import { getFaultPosition, type FaultCluster } from './fault-clusters.ts';
import { compareByInputCost, type InputSequence } from './input-sequence.ts';
import type { FindingMatcher, Reproduction } from './minimizer.ts';
import type { GoalApproach } from './rollout-recorder.ts';
import type { SearchArea } from './search-area.ts';
import type { Search } from './search.ts';
import type { Softlock } from './softlocks.ts';
import { OUTCOME } from './state-graph.ts';
import type { AuditTarget } from './target.ts';
import { listStandingEntries, type Trap } from './traps.ts';

/** In pixels: a minimized input may end this much further from a goal than the closest approach. */
const GOAL_DISTANCE_TOLERANCE = 0.5;
const MAX_COLLISION_INPUTS = 16;

/** A win or a finding, with its best reproduction so far. */
export interface Candidate {
  kind: string;
  best: Reproduction;
  matchFinding: FindingMatcher;
  /** For a fault that was detected through `getSolids`: the cheapest inputs that caused it. */
  collisionInputs?: InputSequence[];
}

export interface FindingCandidate extends Candidate {
  kind: FindingKind | 'unwinnable' | 'softlock';
  positions: Point[];
  goal?: Finding['goal'];
}

export function collectCandidates(search: Search, target: AuditTarget, area: SearchArea): FindingCandidate[] {
  const compareByCost = (a: Candidate, b: Candidate): number => compareByInputCost(a.best, b.best);
  const { softlocks } = search.softlockSearch;
  // A region on the way to a win is not a trap, and one that is a softlock is reported as that.
  const isExplained = ({ key, entries }: Cell): boolean =>
    softlocks.some(({ cellKeys }) => cellKeys.has(key)) ||
    entries.some(({ node, isStanding }) => isStanding && node && node.outcomes & OUTCOME.won);
  return [
    // A later search may have found a way out of a softlock.
    ...softlocks
      .filter(({ node }) => node.outcomes === 0)
      .map((softlock) => createSoftlockCandidate(softlock, search, target, area))
      .sort(compareByCost),
    ...search.recorder.faults.computeClusters().map((cluster) => createFaultCandidate(cluster, search, target)),
    ...search.traps
      .filter(({ isConfirmed, component }) => isConfirmed && !component.some(isExplained))
      .map((trap) => createTrapCandidate(trap, search, target, area))
      .sort(compareByCost),
  ];
}

/** Softlocks in different layers whose minimized inputs end within the hero's size of each other are one finding. */
export function removeDuplicateSoftlocks(candidates: FindingCandidate[], { heroSize }: SearchArea): FindingCandidate[] {
  const areDuplicates = (a: FindingCandidate, b: FindingCandidate): boolean =>
    a.kind === 'softlock' &&
    b.kind === 'softlock' &&
    heroSize.every((size, axis) => Math.abs(a.best.position[axis] - b.best.position[axis]) <= size);
  return candidates.filter(
    (candidate, index) => !candidates.slice(0, index).some((other) => areDuplicates(candidate, other)),
  );
}

export function createWinCandidate(input: InputSequence, target: AuditTarget): Candidate {
  const matchFinding: FindingMatcher = () => (target.status === 'won' ? [target.x, target.y] : undefined);
  return { kind: 'won', best: { position: [target.x, target.y], input }, matchFinding };
}

/** Its input leads to the highest `progress`, and is empty if that never rose. */
export function createUnwinnableCandidate({ recorder }: Search, target: AuditTarget): FindingCandidate {
  const { value, input } = recorder.bestProgress;
  const matchFinding: FindingMatcher = () =>
    target.progress >= value && !target.isTerminal ? [target.x, target.y] : undefined;
  return { kind: 'unwinnable', best: { position: [target.x, target.y], input }, positions: [], matchFinding };
}

export function createGoalCandidate({ goal, distance, input }: GoalApproach): FindingCandidate {
  const { id, position } = goal;
  const matchFinding: FindingMatcher = () =>
    goal.distance <= distance + GOAL_DISTANCE_TOLERANCE ? position : undefined;
  return {
    kind: 'unreachable',
    best: { position, input },
    positions: [position],
    goal: { id, distance },
    matchFinding,
  };
}

const getCellCenter = ({ column, row }: { column: number; row: number }, { cellSize }: SearchArea): Point => [
  (column + 0.5) * cellSize,
  (row + 0.5) * cellSize,
];

function createSoftlockCandidate(
  { input, graphCells }: Softlock,
  search: Search,
  target: AuditTarget,
  area: SearchArea,
): FindingCandidate {
  const { graph, layers } = search.options;
  const matchFinding: FindingMatcher = () => {
    const { x, y, isOnGround, velocityX, velocityY } = target;
    if (area.hasGround && !isOnGround && (velocityX !== 0 || velocityY !== 0)) return undefined;
    const layer = layers.getLayer(target.stateKey, target.progress);
    const cell = graph!.findCell(layer, toCellKey(area.toCellIndex(x), area.toCellIndex(y)));
    const bounds = cell && graphCells.get(cell);
    return bounds && x >= bounds[0] && y >= bounds[1] && x <= bounds[2] && y <= bounds[3] ? [x, y] : undefined;
  };
  const positions = [...graphCells.keys()].map((cell) => getCellCenter(cell, area));
  return { kind: 'softlock', best: { position: positions[0], input }, positions, matchFinding };
}

function createFaultCandidate(cluster: FaultCluster, { recorder }: Search, target: AuditTarget): FindingCandidate {
  const { kind, occurrences } = cluster;
  const matchFinding: FindingMatcher = (faults, exitPoint) => {
    for (const event of faults) {
      const position = getFaultPosition(event, exitPoint);
      if (event.fault === kind && recorder.faults.isInCluster(cluster, position)) return position;
    }
    return undefined;
  };
  const usesSolids = !target.game.instrumentation && kind !== 'leftLevel';
  return {
    kind,
    best: occurrences[0],
    positions: occurrences.map(({ position }) => position),
    matchFinding,
    ...(usesSolids && { collisionInputs: occurrences.slice(0, MAX_COLLISION_INPUTS).map(({ input }) => input) }),
  };
}

function createTrapCandidate(
  { component, cells }: Trap,
  { recorder: { archive } }: Search,
  target: AuditTarget,
  area: SearchArea,
): FindingCandidate {
  const { cell, input } = component
    .flatMap(listStandingEntries)
    .reduce((a, b) => (compareByInputCost(b, a) < 0 ? b : a));
  const trapCells = new Set<Cell | undefined>(component);
  const matchFinding: FindingMatcher = () => {
    const { x, y, isOnGround } = target;
    const isInTrap = trapCells.has(archive.findCell(area.toCellIndex(x), area.toCellIndex(y)));
    return isInTrap && (isOnGround || !area.hasGround) ? [x, y] : undefined;
  };
  return {
    kind: 'trapped',
    best: { position: getCellCenter(cell, area), input },
    positions: cells.map((each) => getCellCenter(each, area)),
    matchFinding,
  };
}
