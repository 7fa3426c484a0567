/**
 * A moving formation, as in Space Invaders. Its members occupy the cells of one grid, so a shot need not be tested
 * against all of them: its offset from the grid's corner, divided by `pitch`, is the index of the cell that it is in.
 */
import type { Bounds } from '../../kit/geometry/shapes.ts';
import { defineRule } from './rule.ts';

export const formation = defineRule({
  id: 'formation',
  fields: ({ z, name, size, ticks }) => ({
    /** Listed row by row. */
    members: name,
    columns: z.int().min(1),
    pitch: z.tuple([size, size]),
    shots: name,
    /**
     * It moves `step` px every `every` ticks, reverses and descends by `drop` after `travel` px, and restarts after
     * `drops` reversals.
     */
    step: size.default(2),
    every: ticks.min(1).default(8),
    travel: size,
    drop: size.default(6),
    drops: ticks.default(8),
  }),
  options: {
    shotLookup: {
      label: 'A shot finds its target',
      help: 'By address, it divides to find the one cell that it is in. Otherwise it is tested against every member.',
      choices: { address: 'By address', every: 'By testing all' },
      default: 'address',
    },
  },
  create(game, spec, { shotLookup }) {
    const { pitch } = spec;
    const members = game.findIds(spec.members);
    const shots = game.findIds(spec.shots);
    const startPositions = members.map((id) => game.getStartPosition(id));
    // Clamped, because a shot could overlap any number of empty cells beyond the last member.
    const columns = Math.min(spec.columns, members.length);
    const rows = Math.ceil(members.length / columns);
    const state = game.createState('steps', 'shotDown', 'lookups');
    const stepsPerPass = Math.ceil(spec.travel / spec.step);

    function getOffset(): [number, number] {
      const pass = Math.floor(state.steps / stepsPerPass);
      const distance = (state.steps % stepsPerPass) * spec.step;
      return [pass % 2 === 0 ? distance : stepsPerPass * spec.step - distance, pass * spec.drop];
    }

    /** Each member starts at its cell's corner. */
    function getCellBounds(column: number, row: number): Bounds {
      const [dx, dy] = getOffset();
      const x = startPositions[0][0] + dx + column * pitch[0];
      const y = startPositions[0][1] + dy + row * pitch[1];
      return [x, y, x + pitch[0], y + pitch[1]];
    }

    /** The cells that a box overlaps: one for a small shot, or two or four on a cell boundary. */
    function findOverlappedCells([minX, minY, maxX, maxY]: Bounds): [column: number, row: number][] {
      const [left, top] = getCellBounds(0, 0);
      const firstRow = Math.max(0, Math.floor((minY - top) / pitch[1]));
      const endRow = Math.min(rows, (maxY - top) / pitch[1]);
      const firstColumn = Math.max(0, Math.floor((minX - left) / pitch[0]));
      const endColumn = Math.min(columns, (maxX - left) / pitch[0]);
      const cells: [number, number][] = [];
      for (let row = firstRow; row < endRow; row++) {
        for (let column = firstColumn; column < endColumn; column++) cells.push([column, row]);
      }
      return cells;
    }

    const findCandidates = (area: Bounds): number[] =>
      game.getIndices(
        shotLookup === 'every'
          ? members
          : findOverlappedCells(area).flatMap(([column, row]) => members[row * columns + column] ?? []),
      );

    function advanceFormation(): void {
      const shouldRestart = members.every((id) => game.isRemoved(id)) || state.steps >= stepsPerPass * spec.drops;
      state.steps = shouldRestart ? 0 : state.steps + 1;
      const [dx, dy] = getOffset();
      members.forEach((id, index) => {
        const [x, y] = startPositions[index];
        if (shouldRestart || !game.isRemoved(id)) game.queuePlacement(id, [x + dx, y + dy]);
      });
    }

    return {
      afterMove() {
        for (const shot of game.getIndices(shots)) {
          const tested = findCandidates(game.motion.trajectories!.getNewlyCoveredBounds(shot));
          const hit = game.findTouches(shot, tested)[0]?.other;
          state.lookups += tested.length;
          if (hit === undefined) continue;
          for (const i of [shot, hit]) game.remove(game.bodies.id[i]);
          state.shotDown++;
          game.motion.hitCount++;
        }
        if (game.tick % spec.every === 0) advanceFormation();
      },
      draw(out) {
        const activeShots = game.getIndices(shots);
        if (shotLookup === 'every') {
          for (const shot of activeShots) {
            for (const i of game.getIndices(members))
              out.drawLine([...game.getCentre(shot), ...game.getCentre(i)], 'lane', 0.16);
          }
          return;
        }
        members.forEach((_, n) => out.strokeRect(getCellBounds(n % columns, Math.floor(n / columns)), 'lane', 0.25));
        for (const cell of activeShots.flatMap((shot) => findOverlappedCells(game.getBounds(shot))))
          out.fillRect(getCellBounds(...cell), 'lane', 0.5);
      },
      getStatus: () => `Shot down: ${state.shotDown}`,
      getValues: () => ({ shotDown: state.shotDown, lookups: state.lookups }),
    };
  },
});
