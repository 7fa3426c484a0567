/** The transitions between the states in which the hero was at rest, and which of them have led to a win or a death. */
import type { Layer } from './layers.ts';

/** The bits of `outcomes`. */
export const OUTCOME = { dead: 1, won: 2 };
/** The bits of `GraphNode.direction`. */
const INCREASING_COLUMN = 1;
const INCREASING_ROW = 2;

/** One cell in one layer. */
export interface GraphCell {
  cellKey: number;
  column: number;
  row: number;
  layer: Layer;
  /** By `direction`. */
  nodes: (GraphNode | undefined)[];
  /** The union of its nodes' outcomes. */
  outcomes: number;
}

/**
 * A cell can straddle a one-way door, and would then connect the two sides. The states behind the door enter that cell
 * from the opposite direction, so they get a node of their own.
 */
export interface GraphNode {
  cell: GraphCell;
  /** The signs of the last change of column and of row. */
  direction: number;
  /** The outcomes to which a path is known. */
  outcomes: number;
  predecessors: GraphNode[];
}

export class StateGraph {
  /** By layer id, and then by cell key. */
  private readonly cells: (Map<number, GraphCell> | undefined)[] = [];

  findCell(layer: Layer, cellKey: number): GraphCell | undefined {
    return this.cells[layer.id]?.get(cellKey);
  }

  /** Records a transition from `previous`, and returns the node at which it ends. */
  addTransition(
    previous: GraphNode | undefined,
    layer: Layer,
    archiveCell: { key: number; column: number; row: number; graphCell?: GraphCell },
  ): GraphNode {
    const { key, column, row, graphCell } = archiveCell;
    if (previous?.cell.cellKey === key && previous.cell.layer === layer) return previous;
    let cell = graphCell?.layer === layer ? graphCell : this.findCell(layer, key);
    if (!cell) {
      cell = { cellKey: key, column, row, layer, nodes: [undefined, undefined, undefined, undefined], outcomes: 0 };
      (this.cells[layer.id] ??= new Map()).set(key, cell);
    }
    archiveCell.graphCell = cell;
    const direction = previous ? computeDirection(previous, cell) : 0;
    const node = (cell.nodes[direction] ??= { cell, direction, outcomes: 0, predecessors: [] });
    if (previous && !node.predecessors.includes(previous)) {
      node.predecessors.push(previous);
      this.addOutcomes(previous, node.outcomes);
    }
    return node;
  }

  /** Adds `outcomes` to `start` and to every node that leads to it. */
  addOutcomes(start: GraphNode, outcomes: number): void {
    if ((start.outcomes & outcomes) === outcomes) return;
    const stack = [start];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if ((node.outcomes & outcomes) === outcomes) continue;
      node.outcomes |= outcomes;
      node.cell.outcomes |= outcomes;
      for (const predecessor of node.predecessors) stack.push(predecessor);
    }
  }
}

function computeDirection({ cell: from, direction }: GraphNode, to: GraphCell): number {
  const isColumnIncreasing = to.column === from.column ? direction & INCREASING_COLUMN : to.column > from.column;
  const isRowIncreasing = to.row === from.row ? direction & INCREASING_ROW : to.row > from.row;
  return (isColumnIncreasing ? INCREASING_COLUMN : 0) | (isRowIncreasing ? INCREASING_ROW : 0);
}
