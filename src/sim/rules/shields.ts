/**
 * Shields as bitmasks, as in Space Invaders. A shot inside a shield's box is tested against its pixels, row by row in
 * its direction of travel, and erases those around the first solid one. Later shots pass through the holes. With
 * `shieldTest: 'box'`, a shield stops every shot, whatever pixels remain.
 */
import type { DebugDraw } from '../../catalog/debug-draw.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import { mixBits } from '../../support/hash.ts';
import { defineRule } from './rule.ts';

export const shields = defineRule({
  id: 'shields',
  fields: ({ z, name, size }) => ({
    bodies: name,
    shots: name,
    /** A pixel for each character, from the body's min corner; `#` is solid. */
    rows: z.array(z.string().max(64)).min(1).max(64),
    blast: size.max(32).default(3),
  }),
  options: {
    shieldTest: {
      label: 'Shields are',
      help: 'A bitmask is tested pixel by pixel, so its holes let shots through. A box has no holes.',
      choices: { bitmask: 'Bitmasks', box: 'Boxes' },
      default: 'bitmask',
    },
  },
  create(game, { bodies, shots: shotName, rows, blast }, { shieldTest }) {
    const ids = game.findIds(bodies);
    const shots = game.findIds(shotName);
    const width = Math.max(...rows.map((row) => row.length));
    const state = game.createState('stopped');
    const erasedPixels = new Map(ids.map((id) => [id, game.createStateArray(width * rows.length)]));
    const isSolid = (id: number, x: number, y: number): boolean =>
      rows[y]?.[x] === '#' && !erasedPixels.get(id)![y * width + x];

    /** The first solid pixel in the columns of `shot`, along this tick's move extended by `lookAhead` px. */
    function findFirstSolidPixel(shield: number, shot: number, lookAhead: number): Point | undefined {
      const [left, top] = game.getBounds(shield);
      const [minX, minY, maxX, maxY] = game.getBounds(shot);
      const { vy, id } = game.bodies;
      const move = vy[shot] / game.motion.timeStep.rate;
      const [from, to] = move < 0 ? [minY - lookAhead, maxY - move] : [minY - move, maxY + lookAhead];
      const first = Math.max(0, Math.floor(from - top));
      const last = Math.min(rows.length, Math.ceil(to - top));
      for (let n = 0; n < last - first; n++) {
        const y = move < 0 ? last - 1 - n : first + n;
        for (let x = Math.max(0, Math.floor(minX - left)); x < Math.min(width, maxX - left); x++) {
          game.motion.solids.testCount++;
          if (isSolid(id[shield], x, y)) return [x, y];
        }
      }
      return undefined;
    }

    /** Erases a disc of radius `blast`, with a pseudo-random edge. */
    function erasePixels(id: number, [centreX, centreY]: Point): void {
      const pixels = erasedPixels.get(id)!;
      pixels.forEach((_, n) => {
        const dx = (n % width) - centreX;
        const dy = Math.floor(n / width) - centreY;
        const radius = blast + (mixBits(n + game.tick) & 1);
        if (dx * dx + dy * dy < radius * radius) pixels[n] = 1;
      });
    }

    /** Returns whether the shield stopped the shot. */
    function resolveShot(shield: number, shot: number): boolean {
      // In box mode the erasure is only visual, at the first solid pixel in the shot's path.
      const pixel = findFirstSolidPixel(shield, shot, shieldTest === 'box' ? rows.length : 0);
      if (pixel) erasePixels(game.bodies.id[shield], pixel);
      if (!pixel && shieldTest !== 'box') return false;
      game.remove(game.bodies.id[shot]);
      game.motion.hitCount++;
      state.stopped++;
      return true;
    }

    function drawShield(shield: number, out: DebugDraw): void {
      const bounds = game.getBounds(shield);
      if (shieldTest === 'box') {
        out.fillRect(bounds, 'lane', 0.15);
        out.strokeRect(bounds, 'lane');
      }
      rows.forEach((_, y) => {
        for (let x = 0, start = 0; x <= width; x++) {
          if (isSolid(game.bodies.id[shield], x, y)) continue;
          if (x > start) out.fillRect([bounds[0] + start, bounds[1] + y, bounds[0] + x, bounds[1] + y + 1], 'good');
          start = x + 1;
        }
      });
    }

    return {
      afterMove() {
        for (const shot of game.getIndices(shots)) {
          for (const { other } of game.findTouches(shot, game.getIndices(ids))) if (resolveShot(other, shot)) break;
        }
      },
      draw: (out) => game.getIndices(ids).forEach((shield) => drawShield(shield, out)),
      getValues: () => ({ stopped: state.stopped }),
    };
  },
});
