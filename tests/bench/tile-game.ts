/** A minimal tile platformer, as a module for `audit`. Its step is so cheap that an audit's own cost dominates. */
import type { Box } from '../../src/detectors/box-monitor.ts';
import type { Game } from '../../src/audit/game.ts';
import type { Shape } from '../../src/kit/geometry/shapes.ts';

const TILE_SIZE = 16;
const COLUMN_COUNT = 96;
const ROW_COUNT = 24;
const HERO = { width: 10, height: 14, acceleration: 0.4, maxSpeed: 2.4, jumpSpeed: 6.5, gravity: 0.35, maxFall: 7 };

/** A closed room with rows of ledges. */
const SOLID_FLAGS = Uint8Array.from({ length: COLUMN_COUNT * ROW_COUNT }, (_, index) => {
  const column = index % COLUMN_COUNT;
  const row = Math.floor(index / COLUMN_COUNT);
  const isBorder = column === 0 || row === 0 || column === COLUMN_COUNT - 1 || row === ROW_COUNT - 1;
  return Number(isBorder || (row % 3 === 2 && (column + 2 * row) % 11 < 4));
});

const toCell = (coordinate: number): number => Math.floor(coordinate / TILE_SIZE);
const isSolid = (column: number, row: number): boolean => SOLID_FLAGS[row * COLUMN_COUNT + column] === 1;

function overlapsTile(x: number, y: number): boolean {
  const left = toCell(x);
  const top = toCell(y);
  const right = toCell(x + HERO.width - 1e-9);
  const bottom = toCell(y + HERO.height - 1e-9);
  return isSolid(left, top) || isSolid(right, top) || isSolid(left, bottom) || isSolid(right, bottom);
}

function getSolids({ x, y, width, height }: Box): Shape[] {
  const solids: Shape[] = [];
  for (let row = Math.max(0, toCell(y)); row <= Math.min(ROW_COUNT - 1, toCell(y + height)); row++) {
    for (let column = Math.max(0, toCell(x)); column <= Math.min(COLUMN_COUNT - 1, toCell(x + width)); column++) {
      if (isSolid(column, row))
        solids.push({ type: 'box', x: column * TILE_SIZE, y: row * TILE_SIZE, width: TILE_SIZE, height: TILE_SIZE });
    }
  }
  return solids;
}

/** The level `full` has `saveState`, `restoreState` and `getSolids`. The level `minimal` has none of them. */
export const levels = ['full', 'minimal'];

export function createGame({ level }: { level?: string }): Game {
  let hero = { x: 24, y: (ROW_COUNT - 2) * TILE_SIZE, vx: 0, vy: 0, onGround: false };
  const game: Game = {
    buttons: ['left', 'right', 'up'],
    step({ left, right, up }) {
      const speedError = (Number(right) - Number(left)) * HERO.maxSpeed - hero.vx;
      hero.vx += Math.max(-HERO.acceleration, Math.min(HERO.acceleration, speedError));
      hero.vy = up && hero.onGround ? -HERO.jumpSpeed : Math.min(HERO.maxFall, hero.vy + HERO.gravity);
      if (overlapsTile(hero.x + hero.vx, hero.y)) hero.vx = 0;
      hero.x += hero.vx;
      const isBlocked = overlapsTile(hero.x, hero.y + hero.vy);
      hero.onGround = isBlocked && hero.vy > 0;
      if (hero.onGround) hero.y = toCell(hero.y + hero.vy + HERO.height) * TILE_SIZE - HERO.height;
      if (isBlocked) hero.vy = 0;
      hero.y += hero.vy;
    },
    observe: () => ({ box: { x: hero.x, y: hero.y, width: HERO.width, height: HERO.height }, onGround: hero.onGround }),
  };
  if (level === 'minimal') return game;
  return {
    ...game,
    getSolids,
    saveState: () => ({ ...hero }),
    restoreState: (state) => void (hero = { ...(state as typeof hero) }),
  };
}
