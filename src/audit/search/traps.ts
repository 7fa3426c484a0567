/** Finds traps: standing cells with no known path back to the start cell in the graph of `Cell.successors`. */
import { INITIAL_VARIANT, type Archive, type ArchiveEntry, type Cell } from './archive.ts';

/** A trap is confirmed only after this many rollouts from inside it. */
const MIN_ROLLOUTS = 30;
/** After this many rollouts, a trap gets no further escape attempts. */
const EXHAUSTIVE_ROLLOUTS = { base: 200, perCell: 5 };

export interface Trap {
  /** A strongly connected component. */
  component: Cell[];
  /** `component`, and the smaller components that lead into it, such as a ledge halfway down a pit. */
  cells: Cell[];
  /** Whether it and its successors have had enough rollouts. Otherwise it may be only the search frontier. */
  isConfirmed: boolean;
}

export function findTraps(archive: Archive, startCell: Cell | undefined): Trap[] {
  const traps: Trap[] = [];
  const trapByCell = new Map<Cell, Trap>();
  const connectedToStart = new Set(startCell && [startCell]);
  for (const component of findStronglyConnectedComponents(
    [...archive.cells.values()].filter(({ successors }) => successors),
  )) {
    if (
      component.includes(startCell!) ||
      component.some((cell) => !cell.successors!.isDisjointFrom(connectedToStart))
    ) {
      for (const cell of component) connectedToStart.add(cell);
      continue;
    }
    const next = component.flatMap(({ successors }) => [...successors!]);
    const successorTraps = next.flatMap((cell) => trapByCell.get(cell) ?? []);
    const areSuccessorsConfirmed = successorTraps.every(({ isConfirmed }) => isConfirmed);
    let trap = successorTraps.find(
      ({ component: core, isConfirmed }) => core.length >= component.length && isConfirmed === areSuccessorsConfirmed,
    );
    if (!trap) {
      const isConfirmed = areSuccessorsConfirmed ? countRollouts(component) >= MIN_ROLLOUTS : isExhausted(component);
      traps.push((trap = { component, cells: [], isConfirmed }));
    }
    for (const cell of component) {
      trap.cells.push(cell);
      trapByCell.set(cell, trap);
    }
  }
  return traps;
}

const countRollouts = (cells: readonly Cell[]): number =>
  cells.flatMap(({ entries }) => entries).reduce((sum, { rolloutCount }) => sum + rolloutCount, 0);

const isExhausted = (cells: readonly Cell[]): boolean =>
  countRollouts(cells) >= EXHAUSTIVE_ROLLOUTS.base + EXHAUSTIVE_ROLLOUTS.perCell * cells.length;

/** The entries for escape attempts. A large trap's exit is most likely near an entrance, so entrances make up half. */
export function listEscapeEntries(archive: Archive, traps: readonly Trap[]): ArchiveEntry[] {
  const undecided = traps.filter(({ cells, isConfirmed }) => !isConfirmed || !isExhausted(cells));
  if (undecided.length === 0) return [];
  const trapped = new Set(undecided.flatMap(({ cells }) => cells));
  const outside = [...archive.cells.values()].filter((cell) => cell.successors && !trapped.has(cell));
  const entrances = new Set(outside.flatMap(({ successors }) => [...successors!].filter((cell) => trapped.has(cell))));
  const [all, first] = [trapped, entrances].map((cells) => [...cells].flatMap(listStandingEntries));
  return first.length === 0 ? all : all.flatMap((entry, n) => [entry, first[n % first.length]]);
}

export const listStandingEntries = ({ entries }: Cell): ArchiveEntry[] =>
  entries.filter(({ isStanding, variant }) => isStanding && variant !== INITIAL_VARIANT);

/** Tarjan's algorithm, without recursion. Components are in reverse topological order. */
function findStronglyConnectedComponents(cells: readonly Cell[]): Cell[][] {
  const components: Cell[][] = [];
  /** Each cell's discovery index, or Infinity once it has been assigned to a component. */
  const order = new Map<Cell, number>();
  const stack: Cell[] = [];
  const frames: { cell: Cell; exits: Iterator<Cell>; lowLink: number; stackIndex: number }[] = [];
  const visitCell = (cell: Cell): void => {
    frames.push({ cell, exits: cell.successors!.values(), lowLink: order.size, stackIndex: stack.length });
    order.set(cell, order.size);
    stack.push(cell);
  };
  for (const root of cells) {
    if (!order.has(root)) visitCell(root);
    while (frames.length > 0) {
      const top = frames[frames.length - 1];
      const { done, value: next } = top.exits.next();
      if (!done) {
        if (order.has(next)) top.lowLink = Math.min(top.lowLink, order.get(next)!);
        else visitCell(next);
        continue;
      }
      frames.pop();
      if (top.lowLink < order.get(top.cell)!)
        frames[frames.length - 1].lowLink = Math.min(frames[frames.length - 1].lowLink, top.lowLink);
      else {
        components.push(stack.splice(top.stackIndex));
        for (const cell of components.at(-1)!) order.set(cell, Infinity);
      }
    }
  }
  return components;
}
