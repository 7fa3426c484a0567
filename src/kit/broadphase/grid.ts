/**
 * Uniform grid: divide the world into equal square cells, insert each box into every cell that it covers, and test only
 * boxes that share a cell.
 *
 * Cost: O(n), as long as a box covers few cells and a cell contains few boxes. It wins when the boxes are of similar
 * size and evenly distributed. It loses when no single cell size fits: a large box covers many small cells, and a dense
 * cluster fills one large cell, where the search degenerates to brute force.
 *
 * Cells are not separate lists. A counting sort stores all their entries contiguously in one array, rebuilt every tick.
 */
import { overlapsBox, MAX_X, MAX_Y, MIN_X, MIN_Y, type Bounds } from '../geometry/boxes.ts';
import { ensureCapacity, type IndexList } from '../buffers.ts';
import { getCellBudget, countCells, FIRST_COLUMN, FIRST_ROW, FLAG_BITS } from './cells.ts';
import type { PairList } from './pair-list.ts';
import { stabilizeSize } from './steady-size.ts';
import { QUERY_BOX, type SearchObserver, type Settings, type Strategy, type WorkCounters } from './strategy.ts';
import { toCellIndex, BoxStatistics } from './box-statistics.ts';

export interface GridOptions {
  /** The side length of a cell. If omitted, it is chosen from the boxes. */
  cellSize?: number;
}

export class Grid implements Strategy {
  boxes: Float64Array = new Float64Array(0);
  private readonly statistics = new BoxStatistics();
  private readonly fixedSize: number | undefined;
  private automaticSize = 0;

  cellSize = 0;
  originX = 0;
  originY = 0;
  columns = 0;
  rows = 0;
  /** The cells that each box covers, laid out like a box: first column, first row, last column, last row. */
  private cellRanges = new Int32Array(0);
  /** Cell c contains entries[starts[c]] up to but excluding entries[starts[c + 1]], by ascending box index. */
  starts = new Uint32Array(0);
  private readonly queryRange = new Int32Array(4);
  /** Each entry is `(boxIndex << FLAG_BITS) | flags`; see `cells.ts`. */
  entries = new Uint32Array(0);

  constructor({ cellSize }: GridOptions = {}) {
    this.fixedSize = cellSize;
  }

  update(boxes: Float64Array, work: WorkCounters): void {
    this.boxes = boxes;
    const count = boxes.length / 4;
    const { boxSize, spacing } = this.statistics.compute(boxes);
    // Large enough that a box covers few cells, and that few cells are empty.
    this.automaticSize = stabilizeSize(this.automaticSize, Math.max(2.5 * boxSize, spacing) || 1);
    this.cellSize = this.fixedSize ?? this.automaticSize;
    const budget = getCellBudget(count);
    this.cellRanges = ensureCapacity(this.cellRanges, 4 * count);
    // Double the cell size until both the cells and their entries fit the memory budget.
    while (!(this.layOutCells() <= budget && this.computeCellRanges(boxes, this.cellRanges) <= budget))
      this.cellSize *= 2;
    this.countEntries(count);
    for (let i = count - 1; i >= 0; i--) this.insertBox(i, work.trace);
  }

  /** Step 1: sets the origin, columns and rows for the current cell size. Returns the number of cells. */
  private layOutCells(): number {
    const { cellSize, statistics } = this;
    this.originX = Math.floor(statistics.minX / cellSize) * cellSize;
    this.originY = Math.floor(statistics.minY / cellSize) * cellSize;
    const columns = countCells(statistics.minX, statistics.maxX, cellSize);
    const rows = countCells(statistics.minY, statistics.maxY, cellSize);
    this.columns = columns | 0;
    this.rows = rows | 0;
    return columns * rows;
  }

  /**
   * Step 2: writes the cell range of each box to `cellRanges`, and returns the number of entries. The border cells
   * extend to infinity, so no box falls outside.
   */
  private computeCellRanges(boxes: Float64Array, cellRanges: Int32Array): number {
    const { originX, originY } = this;
    const cellsPerPixel = Math.min(1 / this.cellSize, Number.MAX_VALUE);
    const lastColumn = this.columns - 1;
    const lastRow = this.rows - 1;
    let entryCount = 0;
    for (let offset = 0; offset < boxes.length; offset += 4) {
      const left = toCellIndex((boxes[offset + MIN_X] - originX) * cellsPerPixel, lastColumn);
      const top = toCellIndex((boxes[offset + MIN_Y] - originY) * cellsPerPixel, lastRow);
      const right = toCellIndex((boxes[offset + MAX_X] - originX) * cellsPerPixel, lastColumn);
      const bottom = toCellIndex((boxes[offset + MAX_Y] - originY) * cellsPerPixel, lastRow);
      cellRanges[offset + MIN_X] = left;
      cellRanges[offset + MIN_Y] = top;
      cellRanges[offset + MAX_X] = right;
      cellRanges[offset + MAX_Y] = bottom;
      entryCount += (right - left + 1) * (bottom - top + 1);
    }
    return entryCount;
  }

  /** Step 3: counts the entries of each cell and takes the prefix sum, so that starts[c] is the end of cell c. */
  private countEntries(count: number): void {
    const cellCount = this.columns * this.rows;
    const starts = (this.starts = ensureCapacity(this.starts, cellCount + 1).fill(0, 0, cellCount + 1));
    for (let i = 0; i < count; i++) this.countBox(i);
    for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
    this.entries = ensureCapacity(this.entries, starts[cellCount]);
  }

  private countBox(i: number): void {
    const { cellRanges, columns, starts } = this;
    for (let row = cellRanges[4 * i + MIN_Y]; row <= cellRanges[4 * i + MAX_Y]; row++) {
      for (let column = cellRanges[4 * i + MIN_X]; column <= cellRanges[4 * i + MAX_X]; column++)
        starts[row * columns + column]++;
    }
  }

  /** Step 4: fills each cell backwards from its end, so that starts[c] becomes the start of cell c. */
  private insertBox(i: number, trace: SearchObserver | undefined): void {
    const { cellRanges, columns, starts, entries } = this;
    const left = cellRanges[4 * i + MIN_X];
    const top = cellRanges[4 * i + MIN_Y];
    for (let row = top; row <= cellRanges[4 * i + MAX_Y]; row++) {
      for (let column = left; column <= cellRanges[4 * i + MAX_X]; column++) {
        const flags = (column === left ? FIRST_COLUMN : 0) | (row === top ? FIRST_ROW : 0);
        entries[--starts[row * columns + column]] = (i << FLAG_BITS) | flags;
        trace?.onStep('insert', i, this.getCellBounds(row * columns + column));
      }
    }
  }

  collect(pairs: PairList, work: WorkCounters): void {
    const { boxes, starts, entries } = this;
    const { trace } = work;
    const cellCount = this.columns * this.rows;
    for (let cell = 0; cell < cellCount; cell++) {
      trace?.onVisit(this.getCellBounds(cell));
      const start = starts[cell];
      for (let second = starts[cell + 1] - 1; second > start; second--) {
        const j = entries[second] >> FLAG_BITS;
        // The other entry must have the flags that this one lacks, or the pair belongs to another cell.
        const requiredFlags = ~entries[second] & (FIRST_COLUMN | FIRST_ROW);
        let tests = 0;
        for (let first = start; first < second; first++) {
          if ((entries[first] & requiredFlags) !== requiredFlags) continue;
          const i = entries[first] >> FLAG_BITS;
          tests++;
          trace?.onTest(j, i);
          pairs.addIf(+overlapsBox(boxes, i, boxes, j), i, j);
        }
        work.countBodyTests(tests);
      }
    }
    work.visits += cellCount;
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters): void {
    const { boxes, starts, entries, columns, queryRange: range } = this;
    // An area beyond all boxes would otherwise be tested against the contents of the border cells.
    if (!overlapsBox(area, 0, this.statistics.extent, 0)) return;
    work.visits += this.computeCellRanges(area, range);
    for (let row = range[MIN_Y]; row <= range[MAX_Y]; row++) {
      for (let column = range[MIN_X]; column <= range[MAX_X]; column++) {
        const requiredFlags = (column === range[MIN_X] ? 0 : FIRST_COLUMN) | (row === range[MIN_Y] ? 0 : FIRST_ROW);
        work.trace?.onVisit(this.getCellBounds(row * columns + column));
        for (let offset = starts[row * columns + column]; offset < starts[row * columns + column + 1]; offset++) {
          if ((entries[offset] & requiredFlags) !== requiredFlags) continue;
          work.bodyTests++;
          work.trace?.onTest(QUERY_BOX, entries[offset] >> FLAG_BITS);
          if (overlapsBox(area, 0, boxes, entries[offset] >> FLAG_BITS)) found.push(entries[offset] >> FLAG_BITS);
        }
      }
    }
  }

  private getCellBounds(cell: number): Bounds {
    const { cellSize, columns } = this;
    const x = this.originX + (cell % columns) * cellSize;
    const y = this.originY + Math.floor(cell / columns) * cellSize;
    return [x, y, x + cellSize, y + cellSize];
  }

  getSettings(): Settings {
    return { cellSize: this.cellSize };
  }
}
