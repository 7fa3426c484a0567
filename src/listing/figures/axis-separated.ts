import type { Mark } from '../../drawing/mark.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import type { Box, input, moveBox } from '../examples/axis-separated.ts';
import { getCorners, type Explainer, type Figure } from '../figure.ts';
import { formatNumber } from '../format.ts';
import { createMark } from '../marks.ts';

interface Scope {
  box: Box;
  axis: 'x' | 'y';
  distance: number;
  tile: { x: number; y: number } | null;
  isBlocked: boolean;
}

const CURRENT_BOX_TONE = 2;

const getOutline = ({ x, y, width, height }: Box): Point[] =>
  getCorners({ minX: x, minY: y, maxX: x + width, maxY: y + height });
const getCentre = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];
const translateBox = (box: Box, dx: number, dy: number): Box => ({ ...box, x: box.x + dx, y: box.y + dy });
const intersects = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const figure: Figure<typeof input, ReturnType<typeof moveBox>, Scope> = {
  height: 256,
  handles: [
    {
      name: 'End of the move',
      tone: 0,
      isGhost: true,
      getOutline: ({ box, dx, dy }) => getOutline(translateBox(box, dx, dy)),
      translate: (move, dx, dy) => ({ ...move, dx: move.dx + dx, dy: move.dy + dy }),
    },
    {
      name: 'Start',
      tone: 0,
      getOutline: ({ box }) => getOutline(box),
      translate: (move, dx, dy) => ({
        ...move,
        box: translateBox(move.box, dx, dy),
        dx: move.dx - dx,
        dy: move.dy - dy,
      }),
    },
  ],
  legend: [
    { name: 'The box now', tone: CURRENT_BOX_TONE },
    { name: 'Tile in the way', tone: 'bad' },
  ],

  createExplainers({ level: { tileSize, rows }, box: start, dx, dy }) {
    const createTile = (x: number, y: number): Box => ({ x, y, width: tileSize, height: tileSize });
    const solidTiles = rows.flatMap((text, row) =>
      [...text].flatMap((character, column) =>
        character === '#' ? createTile(column * tileSize, row * tileSize) : [],
      ),
    );
    /** The tiles, and then an arrow for each finished axis. */
    const background = solidTiles.map((tile) => createMark('area', 'solid', getOutline(tile)));
    let stepStart = getCentre(start);

    const drawScene = ({ box }: Scope): Mark[] => [
      ...background,
      createMark('area', CURRENT_BOX_TONE, getOutline(box)),
      createMark('outline', CURRENT_BOX_TONE, getOutline(box)),
    ];
    const drawStep = (end: Box): Mark => createMark('arrow', 'faint', [stepStart, getCentre(end)]);

    const explainLookup: Explainer<Scope> = (scope) => {
      const { tile } = scope;
      if (!tile) return ['The box overlaps no tile here.', ...drawScene(scope)];
      return [
        `The box overlaps the tile whose top left corner is at ${tile.x}, ${tile.y}.`,
        ...drawScene(scope),
        createMark('outline', 'bad', getOutline(createTile(tile.x, tile.y))),
      ];
    };

    return {
      moveBox: {
        'const box': (scope) => [
          solidTiles.some((tile) => intersects(tile, start))
            ? 'The box starts inside a tile, which this code does not expect. It may be thrown a long way.'
            : `The move is ${dx} along x and ${dy} along y. It will be made as two steps.`,
          ...drawScene(scope),
          drawStep(translateBox(start, dx, dy)),
        ],
        return: (scope) => ['Both axes are done.', ...drawScene(scope)],
      },
      moveAlongAxis: {
        'box[axis] +=': (scope) => [
          `The box jumps ${scope.distance} along ${scope.axis}. Nothing on the way is tested.`,
          ...drawScene(scope),
          drawStep(scope.box),
        ],
        'let tile': explainLookup,
        'box[axis] =': (scope) => [
          `The box backs out along ${scope.axis} until it is flush with that tile.`,
          ...drawScene(scope),
        ],
        'tile =': explainLookup,
        return: (scope) => {
          background.push(createMark('arrow', 'text', [stepStart, getCentre(scope.box)]));
          stepStart = getCentre(scope.box);
          return [
            scope.isBlocked
              ? `A tile stopped the box, so the rest of the move along ${scope.axis} is dropped.`
              : `Nothing stopped the box, so it makes the whole step along ${scope.axis}.`,
            ...drawScene(scope),
          ];
        },
      },
    };
  },

  describeResult({ x, y, isBlockedX, isBlockedY }) {
    const blockedAxes = [isBlockedX && 'x', isBlockedY && 'y'].filter(Boolean).join(' and ') || 'neither axis';
    return `Its top left corner ends at ${formatNumber(x)}, ${formatNumber(y)}. It is blocked on ${blockedAxes}.`;
  },
};
