/** Debug drawing of each broad phase, read from the fields of its live structure. */
import { NULL_NODE } from '../kit/broadphase/aabb-tree.ts';
import type { Bvh } from '../kit/broadphase/bvh.ts';
import type { DynamicTree } from '../kit/broadphase/dynamic-tree.ts';
import type { Grid } from '../kit/broadphase/grid.ts';
import { COLUMN, ENTRY_STRIDE, ROW } from '../kit/broadphase/grid-level.ts';
import { hashCell } from '../kit/broadphase/hashed-cells.ts';
import type { HierarchicalGrid } from '../kit/broadphase/hierarchical-grid.ts';
import type { Quadtree } from '../kit/broadphase/quadtree.ts';
import { END_OF_CHAIN, type SpatialHash } from '../kit/broadphase/spatial-hash.ts';
import { NO_CHILDREN, type SlabSearch } from '../kit/broadphase/strategy.ts';
import { ENTRY_SIZE, HIGH, LOW, SENTINEL, X_SHIFT, type StripedSweep } from '../kit/broadphase/striped-sweep.ts';
import { BoxStatistics } from '../kit/broadphase/box-statistics.ts';
import type { SweepAndPrune } from '../kit/broadphase/sweep-and-prune.ts';
import { readBounds, MAX_X, MAX_Y, MIN_X, MIN_Y, type Bounds } from '../kit/geometry/boxes.ts';
import { createEmptyBounds } from '../kit/geometry/shapes.ts';
import type { DebugDraw } from './debug-draw.ts';

/** More highlights would obscure the tree. */
const MAX_REINSERTS_DRAWN = 375;
const CHANGE_ALPHA = 0.9;

export function drawGrid({ cellSize, originX, originY, columns, rows, starts }: Grid, out: DebugDraw): void {
  const x = (column: number): number => originX + column * cellSize;
  const y = (row: number): number => originY + row * cellSize;
  const bounds = createEmptyBounds();
  for (let row = 0; row < rows; row++) {
    bounds[MIN_Y] = y(row);
    bounds[MAX_Y] = y(row + 1);
    if (!out.showsRows(bounds[MIN_Y], bounds[MAX_Y])) continue;
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      const boxCount = starts[cell + 1] - starts[cell];
      if (boxCount === 0) continue;
      bounds[MIN_X] = x(column);
      bounds[MAX_X] = x(column + 1);
      out.drawCell(bounds, boxCount);
    }
  }
  // A finer grid is drawn at a greater depth, and so fainter, so that its lines do not obscure the bodies.
  const depth = 2 + Math.max(columns, rows) / 16;
  for (let column = 0; column <= columns; column++)
    out.drawStructure('line', [x(column), y(0), x(column), y(rows)], depth);
  for (let row = 0; row <= rows; row++) out.drawStructure('line', [x(0), y(row), x(columns), y(row)], depth);
}

/** Draws each occupied cell once. */
export function drawSpatialHash(hash: SpatialHash, out: DebugDraw): void {
  const { count, column, row, next } = hash.entries;
  const isDrawn = new Uint8Array(count);
  for (let entry = count - 1; entry >= 0; entry--) {
    if (isDrawn[entry]) continue;
    let boxCount = 0;
    for (let other = entry; other !== END_OF_CHAIN; other = next[other]) {
      if (column[other] !== column[entry] || row[other] !== row[entry]) continue;
      isDrawn[other] = 1;
      boxCount++;
    }
    const bounds = hash.getEntryBounds(entry);
    out.drawCell(bounds, boxCount);
    out.drawStructure('frame', bounds, 7);
  }
}

/** Draws each occupied cell once. The finest level is shaded like a spatial hash, and the coarser ones are outlined. */
export function drawHierarchicalGrid({ levels }: HierarchicalGrid, out: DebugDraw): void {
  levels.forEach((level, levelIndex) => {
    const { entries, entriesEnd } = level;
    const isDrawn = new Uint8Array(entriesEnd);
    for (let entry = 0; entry < entriesEnd; entry += ENTRY_STRIDE) {
      if (isDrawn[entry]) continue;
      const column = entries[entry + COLUMN];
      const row = entries[entry + ROW];
      const bucketEnd = level.starts[hashCell(column, row, level.hashShift) + 1];
      let boxCount = 0;
      for (let other = entry; other < bucketEnd; other += ENTRY_STRIDE) {
        if (entries[other + COLUMN] !== column || entries[other + ROW] !== row) continue;
        isDrawn[other] = 1;
        boxCount++;
      }
      const bounds = level.getEntryBounds(entry);
      if (levelIndex === 0) out.drawCell(bounds, boxCount);
      out.drawLevelOutline(bounds, levelIndex);
    }
  });
}

export function drawQuadtree(tree: Quadtree, out: DebugDraw): void {
  const { centreX, centreY, halfSide, firstChild, start, end } = tree.nodes;
  const drawDividingLines = (node: number, depth: number): void => {
    const x = centreX[node];
    const y = centreY[node];
    const half = halfSide[node];
    if (firstChild[node] === NO_CHILDREN) {
      // A loose leaf is shaded over its whole region, which shows how the regions overlap.
      if (tree.slack > 0 && depth > 0 && start[node] < end[node]) out.drawCell(tree.getNodeBounds(node), 0.6);
      return;
    }
    out.drawStructure('line', [x - half, y, x + half, y], depth);
    out.drawStructure('line', [x, y - half, x, y + half], depth);
    if (tree.slack === 0 && !out.showsStructureWithin('line', tree.getNodeBounds(node))) return;
    for (let quadrant = 0; quadrant < 4; quadrant++) drawDividingLines(firstChild[node] + quadrant, depth + 1);
  };
  out.drawStructure('frame', tree.getNodeBounds(0), 0);
  drawDividingLines(0, 0);
}

export function drawBvh({ nodes: { count, boxes, firstChild } }: Bvh, out: DebugDraw): void {
  const drawNode = (node: number, depth: number): void => {
    const bounds = readBounds(boxes, node);
    out.drawStructure('frame', bounds, depth);
    if (firstChild[node] === NO_CHILDREN || !out.showsStructureWithin('frame', bounds)) return;
    drawNode(firstChild[node], depth + 1);
    drawNode(firstChild[node] + 1, depth + 1);
  };
  if (count > 0) drawNode(0, 0);
}

/** Draws the branches by depth and the fat boxes, and highlights those that were just reinserted. */
export function drawDynamicTree({ tree, moved, hasFreshNeighbours }: DynamicTree, out: DebugDraw): void {
  const { boxes, left, right, root } = tree;
  const drawNode = (node: number, depth: number): void => {
    const isBranch = (node & 1) === 1;
    out.drawStructure('frame', readBounds(boxes, node), isBranch ? 2 * depth : 7);
    if (isBranch) for (const child of [left[node], right[node]]) drawNode(child, depth + 1);
  };
  if (root !== NULL_NODE) drawNode(root, 0);
  // A static layer never collects pairs, so all its leaves count as moved and none is highlighted.
  if (!hasFreshNeighbours) return;
  for (let n = 0; n < Math.min(moved.length, MAX_REINSERTS_DRAWN); n++) {
    out.strokeRect(readBounds(boxes, 2 * moved.items[n]), 'alarm', CHANGE_ALPHA);
  }
}

/**
 * Draws each box's interval, staggered along one edge of the world, with a line to the box, and a line for each swap.
 */
export function drawSweepAndPrune({ sorted, source, count, axis, swapped }: SweepAndPrune, out: DebugDraw): void {
  const { minX, minY, maxX, maxY } = new BoxStatistics().compute(source);
  const edge = axis === 0 ? maxY : maxX;
  const band = (axis === 0 ? maxY - minY : maxX - minX) / 8;
  const drawAxisLine = (along0: number, across0: number, along1: number, across1: number, depth: number): void =>
    out.drawStructure(
      'line',
      axis === 0 ? [along0, across0, along1, across1] : [across0, along0, across1, along1],
      depth,
    );
  for (let slot = 0; slot < count; slot++) {
    const start = sorted[4 * slot + MIN_X + axis];
    const end = sorted[4 * slot + MAX_X + axis];
    const level = edge - (band * (slot % 12)) / 12;
    drawAxisLine(start, level, end, level, 0);
    drawAxisLine(start, sorted[4 * slot + MAX_X + 1 - axis], start, level, 4 + count / 16);
  }
  const getCentre = (n: number, side: number): number =>
    (source[4 * swapped.items[n] + side] + source[4 * swapped.items[n] + side + 2]) / 2;
  for (let n = 0; n < swapped.length; n += 2) {
    out.drawLine(
      [getCentre(n, 0), getCentre(n, 1), getCentre(n + 1, 0), getCentre(n + 1, 1)],
      'alarm',
      CHANGE_ALPHA,
      1,
    );
  }
}

/** Draws the slabs' borders across the bounding box of the boxes that have a bit. */
export function drawSlabMasks(search: SlabSearch, out: DebugDraw): void {
  const layout = search.getLayout();
  if (!layout) return;
  const { slabCount, bounds } = layout;
  const [minX, minY, maxX, maxY] = bounds;
  for (let slab = 0; slab <= slabCount; slab++) {
    const x = minX + ((maxX - minX) * slab) / slabCount;
    const y = minY + ((maxY - minY) * slab) / slabCount;
    out.drawStructure('line', [x, minY, x, maxY], slabCount / 10);
    out.drawStructure('line', [minX, y, maxX, y], slabCount / 10);
  }
}

export function drawStripedSweep(sweep: StripedSweep, out: DebugDraw): void {
  const { stripCount, statistics } = sweep;
  const y = (strip: number): number => sweep.originY + strip * sweep.stripHeight;
  for (let strip = 0; strip <= stripCount; strip++) {
    out.drawStructure('line', [statistics.minX, y(strip), statistics.maxX, y(strip)], 1 + stripCount / 12);
  }
  const bounds = createEmptyBounds();
  for (let strip = 0; strip < stripCount; strip++) {
    bounds[MIN_Y] = y(strip);
    bounds[MAX_Y] = y(strip + 1);
    if (out.showsRows(bounds[MIN_Y], bounds[MAX_Y])) drawStripIntervals(sweep, strip, bounds, out);
  }
}

/** Draws the merged x intervals of a strip's boxes, shaded by the number merged. `bounds` has the strip's y range. */
function drawStripIntervals(sweep: StripedSweep, strip: number, bounds: Bounds, out: DebugDraw): void {
  const { entries, starts, unsortedBits, originX, scaleX } = sweep;
  let offset = ENTRY_SIZE * starts[strip];
  while (entries[offset + LOW] !== SENTINEL) {
    const start = entries[offset + LOW];
    let end = start;
    let boxCount = 0;
    do {
      end = Math.max(end, entries[offset + HIGH]);
      boxCount++;
      offset += ENTRY_SIZE;
    } while (entries[offset + LOW] <= (end | unsortedBits));
    bounds[MIN_X] = originX + (start >> X_SHIFT) / scaleX;
    bounds[MAX_X] = originX + (end >> X_SHIFT) / scaleX;
    out.drawCell(bounds, 2 * boxCount);
  }
}
