/** Records where faults occurred, and clusters the occurrences that probably have one cause. */
import { FAULT_NAMES, type FaultEvent, type FaultName } from '../../detectors/faults.ts';
import { mergeBounds, type Bounds, type Point } from '../../kit/geometry/shapes.ts';
import { toCellKey } from './cell-grid.ts';
import { DisjointSets } from './disjoint-sets.ts';
import { compareByInputCost, computeInputCost, type InputSequence } from './input-sequence.ts';
import type { SearchArea } from './search-area.ts';

/** In cells: occurrences this close to each other are one cluster. */
const CLUSTER_DISTANCE = 3;
/** Most faults come from the motion method, so a few examples suffice. These two depend on a location in the level. */
const MAX_CLUSTERS: Partial<Record<FaultName, number>> = { leftLevel: 16, tunnelled: 8 };
const DEFAULT_MAX_CLUSTERS = 4;
/** The number of following clusters, in sorted order along each axis, that are candidates for a merge. */
const MERGE_CANDIDATES = 8;

/** The cheapest known input that causes a fault in one cell. */
export interface FaultOccurrence {
  position: Point;
  input: InputSequence;
}

export interface FaultCluster {
  kind: FaultName;
  /** Sorted by input cost. */
  occurrences: FaultOccurrence[];
}

/** `leftLevel` is detected far from the gap that caused it, so its position is `exitPoint`. */
export const getFaultPosition = ({ fault, x, y }: FaultEvent, exitPoint: Point | undefined): Point =>
  (fault === 'leftLevel' && exitPoint) || [x, y];

/** The Chebyshev gap between two boxes. It is negative if they overlap. */
export const measureGap = (a: Bounds, b: Bounds): number =>
  Math.max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]);

const measureDistance = (a: Point, b: Point): number => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

export class FaultClusters {
  private readonly area: SearchArea;
  /** By kind, and then by cell key. */
  private readonly occurrences = new Map<FaultName, Map<number, FaultOccurrence>>();

  constructor(area: SearchArea) {
    this.area = area;
  }

  addOccurrence(event: FaultEvent, exitPoint: Point | undefined, input: InputSequence): void {
    const position = getFaultPosition(event, exitPoint);
    const key = toCellKey(...this.toGridCell(position, 1));
    const byCell = this.occurrences.get(event.fault) ?? new Map<number, FaultOccurrence>();
    this.occurrences.set(event.fault, byCell);
    const existing = byCell.get(key);
    if (!existing || computeInputCost(input) < computeInputCost(existing.input)) byCell.set(key, { position, input });
  }

  computeClusters(): FaultCluster[] {
    return FAULT_NAMES.flatMap((kind) => {
      const all = [...(this.occurrences.get(kind)?.values() ?? [])];
      const sets = new DisjointSets(all.length);
      this.joinNearby(all, sets);
      this.joinCollinear(kind, all, sets);
      return mergeNearestClusters(sets.partition(all), MAX_CLUSTERS[kind] ?? DEFAULT_MAX_CLUSTERS)
        .map((occurrences) => ({ kind, occurrences: occurrences.sort(compareByInputCost) }))
        .sort((a, b) => compareByInputCost(a.occurrences[0], b.occurrences[0]));
    });
  }

  /** Whether `position` is within one cell of an occurrence of the cluster. */
  isInCluster({ occurrences }: FaultCluster, position: Point): boolean {
    return occurrences.some((occurrence) => measureDistance(occurrence.position, position) <= this.area.cellSize);
  }

  /** The cell of a coarser grid, whose cells are `scale` archive cells wide. */
  private toGridCell([x, y]: Point, scale: number): Point {
    return [Math.floor(x / (scale * this.area.cellSize)), Math.floor(y / (scale * this.area.cellSize))];
  }

  private joinNearby(occurrences: readonly FaultOccurrence[], sets: DisjointSets): void {
    const maxDistance = CLUSTER_DISTANCE * this.area.cellSize;
    const grid = new Map<number, number[]>();
    for (const [index, { position }] of occurrences.entries()) {
      const [column, row] = this.toGridCell(position, CLUSTER_DISTANCE);
      for (let neighbor = 0; neighbor < 9; neighbor++) {
        const key = toCellKey(column - 1 + (neighbor % 3), row - 1 + Math.floor(neighbor / 3));
        for (const other of grid.get(key) ?? [])
          if (measureDistance(occurrences[other].position, position) <= maxDistance) sets.union(index, other);
      }
      grid.set(toCellKey(column, row), [...(grid.get(toCellKey(column, row)) ?? []), index]);
    }
  }

  /** Joins occurrences along one floor or wall, or for `leftLevel` across one opening. */
  private joinCollinear(kind: FaultName, occurrences: readonly FaultOccurrence[], sets: DisjointSets): void {
    const { area } = this;
    const positions = occurrences.map(({ position }) => position);
    const surfaceDistance = Math.max(...area.heroSize) / 2 + area.cellSize;
    const areConnected = (a: Point, b: Point): boolean =>
      kind === 'leftLevel'
        ? area.measureSolidFraction(a, b, 0) === 0
        : area.measureSolidFraction(a, b, surfaceDistance) === 1;
    for (const axis of [0, 1]) {
      const lines = positions.map((position) => this.toGridCell(position, 2)[1 - axis]);
      const order = [...positions.keys()].sort(
        (a, b) => lines[a] - lines[b] || positions[a][axis] - positions[b][axis],
      );
      for (let n = 1; n < order.length; n++) {
        const a = order[n - 1];
        const b = order[n];
        if (lines[a] === lines[b] && sets.find(a) !== sets.find(b) && areConnected(positions[a], positions[b]))
          sets.union(a, b);
      }
    }
  }
}

/** Merges the nearest clusters until at most `maxCount` remain: Kruskal's algorithm, on neighbors along x and y. */
function mergeNearestClusters(clusters: FaultOccurrence[][], maxCount: number): FaultOccurrence[][] {
  if (clusters.length <= maxCount) return clusters;
  const boxes = clusters.map((cluster) =>
    cluster.map(({ position }): Bounds => [...position, ...position]).reduce(mergeBounds),
  );
  const edges = [0, 1].flatMap((axis) => {
    const order = [...clusters.keys()].sort((a, b) => boxes[a][axis] - boxes[b][axis]);
    return order.flatMap((a, n) =>
      order.slice(n + 1, n + 1 + MERGE_CANDIDATES).map((b) => ({ a, b, gap: measureGap(boxes[a], boxes[b]) })),
    );
  });
  const sets = new DisjointSets(clusters.length);
  for (const { a, b } of edges.sort((first, second) => first.gap - second.gap))
    if (sets.count > maxCount) sets.union(a, b);
  return sets.partition(clusters).map((merged) => merged.flat());
}
