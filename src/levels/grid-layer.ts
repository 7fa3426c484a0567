import type { Point, Shape } from '../kit/geometry/shapes.ts';
import { toNumber } from '../support/field-reader.ts';
import { formatCount } from '../support/format.ts';
import { InputError, quoteValue } from '../support/input-error.ts';
import type { Layer, LayerValue } from './level-map.ts';
import type { OmissionLog } from '../support/omission-log.ts';

/** A rectangle of cells in row-major order. `x` and `y` are in cells, and a cell of 0 is empty. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  cells: Uint32Array;
}

interface Grid {
  chunks: Chunk[];
  /** The bits of a cell that hold its value. The other bits are flip flags. */
  mask: number;
  describe(value: number): Omit<LayerValue, 'count'>;
  getCellCorner(column: number, row: number): Point;
  /** Returns shapes relative to the cell's corner. It is called once for each distinct `cell`. */
  createCellShapes(cell: number, omissions: OmissionLog): Shape[];
}

/** Creates a layer from a Tiled tile layer or an LDtk IntGrid. */
export function createGridLayer(
  name: string,
  { chunks, mask, describe, getCellCorner, createCellShapes }: Grid,
): Layer {
  const values = new Map<number, LayerValue>();
  for (const { cells } of chunks) {
    for (let index = 0; index < cells.length; index++) {
      const id = cells[index] & mask;
      if (id === 0) continue;
      if (!values.has(id)) values.set(id, { ...describe(id), count: 0 });
      values.get(id)!.count++;
    }
  }
  return {
    name,
    kind: 'tiles',
    values: [...values].sort(([a], [b]) => a - b).map(([, value]) => value),
    visit(selectedValues, omissions, visitor) {
      const shapesByCell = new Map<number, Shape[]>();
      for (const { x, y, width, cells } of chunks) {
        for (let index = 0; index < cells.length; index++) {
          const cell = cells[index];
          const value = cell === 0 ? undefined : values.get(cell & mask);
          if (!value || !selectedValues.has(value)) continue;
          if (!shapesByCell.has(cell)) shapesByCell.set(cell, createCellShapes(cell, omissions));
          visitor(shapesByCell.get(cell)!, getCellCorner(x + (index % width), y + Math.floor(index / width)), value);
        }
      }
    },
  };
}

export function checkCellCount(actualCount: number, expectedCount: number): void {
  if (actualCount !== expectedCount)
    throw new InputError(`expected ${formatCount(expectedCount)} cells, found ${formatCount(Math.floor(actualCount))}`);
}

export function parseCells(list: readonly unknown[], expectedCount: number): Uint32Array {
  checkCellCount(list.length, expectedCount);
  const cells = new Uint32Array(expectedCount);
  for (let index = 0; index < expectedCount; index++) {
    const cell = toNumber(list[index]);
    if (cell >>> 0 !== cell)
      throw new InputError(`cell ${index} is ${quoteValue(list[index])}: expected a whole number of 32 bits`);
    cells[index] = cell;
  }
  return cells;
}
