import type { Mark } from '../../drawing/mark.ts';
import type { Hit, input, Point } from '../examples/slab-sweep.ts';
import { getCentre, getCorners, OFFSCREEN_DISTANCE, translateBox, type Explainer, type Figure } from '../figure.ts';
import { formatDirection, formatNumber } from '../format.ts';
import { createMark, type Tone } from '../marks.ts';

type Axis = 'X' | 'Y';
type Scope = Record<`${'low' | 'high' | 'enter' | 'exit'}${Axis}` | 'enter' | 'exit', number> & {
  isSideHit: boolean;
  normal: Point;
};

const SLAB_TONES = { X: 3, Y: 2 };
const SIDE_NAMES = { lowX: 'left side', highX: 'right side', lowY: 'top', highY: 'bottom' };

function describeMiss({ enter, exit }: Scope): string {
  if (enter >= exit) return 'The ray is never inside both slabs at once, so it misses.';
  if (enter > 1) return 'The ray would be inside both slabs only after time 1, when the move is over.';
  return exit > 0
    ? 'The boxes overlap before the move starts, which is no hit.'
    : 'The ray was inside both slabs only before time 0, so the target is behind it.';
}

export const figure: Figure<typeof input, Hit | null, Scope> = {
  height: 256,
  handles: [
    {
      name: 'Target',
      tone: 1,
      getOutline: ({ target }) => getCorners(target),
      translate: (sweep, dx, dy) => ({ ...sweep, target: translateBox(sweep.target, dx, dy) }),
    },
    {
      name: 'End of the move',
      tone: 0,
      isGhost: true,
      getOutline: ({ mover, dx, dy }) => getCorners(translateBox(mover, dx, dy)),
      translate: (sweep, dx, dy) => ({ ...sweep, dx: sweep.dx + dx, dy: sweep.dy + dy }),
    },
    {
      name: 'Mover',
      tone: 0,
      getOutline: ({ mover }) => getCorners(mover),
      translate: (sweep, dx, dy) => ({
        ...sweep,
        mover: translateBox(sweep.mover, dx, dy),
        dx: sweep.dx - dx,
        dy: sweep.dy - dy,
      }),
    },
  ],
  legend: [
    { name: 'Slab on x', tone: SLAB_TONES.X },
    { name: 'Slab on y', tone: SLAB_TONES.Y },
  ],

  createExplainers({ mover, dx, dy }) {
    // The listing measures distances from the mover, so the ray starts at its centre.
    const [x, y] = getCentre(mover);
    const getRayPoint = (time: number): Point => [x + dx * time, y + dy * time];
    const offscreenTime = OFFSCREEN_DISTANCE / (Math.hypot(dx, dy) || 1);
    /** The ray, and then each slab and crossing that has been computed. */
    const background = [
      createMark('guide', 'faint', [getRayPoint(-offscreenTime), getRayPoint(offscreenTime)]),
      createMark('arrow', 0, [getRayPoint(0), getRayPoint(1)]),
    ];

    const drawDot = (time: number, tone: Tone): Mark[] =>
      Number.isFinite(time) ? [createMark('dot', tone, [getRayPoint(time)])] : [];
    const drawOverlapInterval = ({ enter, exit }: Scope): Mark[] =>
      enter < exit && Number.isFinite(enter)
        ? [createMark('bar', 'text', [getRayPoint(enter), getRayPoint(exit)])]
        : [];

    function drawHit({ enter, normal }: Scope): Mark[] {
      const [hitX, hitY] = getRayPoint(enter);
      return [
        ...background,
        createMark('outline', 0, getCorners(translateBox(mover, dx * enter, dy * enter))),
        createMark('arrow', 'text', [getRayPoint(enter), [hitX + 40 * normal[0], hitY + 40 * normal[1]]]),
      ];
    }

    function getSlabCorners(axis: Axis, low: number, high: number): Point[] {
      const [min, max] = [-OFFSCREEN_DISTANCE, OFFSCREEN_DISTANCE];
      if (axis === 'X') return getCorners({ minX: x + low, minY: min, maxX: x + high, maxY: max });
      return getCorners({ minX: min, minY: y + low, maxX: max, maxY: y + high });
    }

    function explainSide(side: 'low' | 'high', axis: Axis): Explainer<Scope> {
      return (scope) => {
        const name = `${side}${axis}` as const;
        const distance = scope[name];
        const axisName = axis.toLowerCase();
        background.push(createMark('line', SLAB_TONES[axis], getSlabCorners(axis, distance, distance)));
        if (side === 'low') {
          const text = `The mover touches the line of the target's ${SIDE_NAMES[name]} once it has moved ${distance} along ${axisName}.`;
          return [text, ...background];
        }
        background.push(createMark('area', SLAB_TONES[axis], getSlabCorners(axis, scope[`low${axis}`], distance)));
        const text = `It is past the target's ${SIDE_NAMES[name]} at ${distance}. Between the two lies the slab on ${axisName}, drawn for the mover's centre.`;
        return [text, ...background];
      };
    }

    function explainCrossing(axis: Axis): Explainer<Scope> {
      return (scope) => {
        const enter = scope[`enter${axis}`];
        const exit = scope[`exit${axis}`];
        const axisName = axis.toLowerCase();
        background.push(...drawDot(enter, SLAB_TONES[axis]), ...drawDot(exit, SLAB_TONES[axis]));
        const text = Number.isFinite(enter)
          ? `The ray enters the slab on ${axisName} at time ${formatNumber(enter)}, and leaves it at ${formatNumber(exit)}. The move runs from time 0 to time 1.`
          : `Nothing moves along ${axisName}, so the ray is ${enter < 0 ? 'always' : 'never'} in that slab.`;
        return [text, ...background];
      };
    }

    return {
      sweepBox: {
        'const lowX': explainSide('low', 'X'),
        'const highX': explainSide('high', 'X'),
        'const lowY': explainSide('low', 'Y'),
        'const highY': explainSide('high', 'Y'),
        'const [enterX': explainCrossing('X'),
        'const [enterY': explainCrossing('Y'),
        'const enter =': ({ enter }) => [
          `The boxes overlap only while the ray is in both slabs. That cannot start before the later entry, at ${formatNumber(enter)}.`,
          ...background,
          ...drawDot(enter, 'text'),
        ],
        'const exit =': (scope) => [
          `It cannot last beyond the earlier exit, at ${formatNumber(scope.exit)}.`,
          ...background,
          ...drawOverlapInterval(scope),
          ...drawDot(scope.exit, 'text'),
        ],
        'if (enter': (scope, isMiss) => [
          isMiss
            ? describeMiss(scope)
            : 'The entry comes before the exit, and lies between times 0 and 1. That is a hit.',
          ...background,
          ...drawOverlapInterval(scope),
        ],
        'return null': (scope) => [
          `${describeMiss(scope)} There is no hit to return.`,
          ...background,
          ...drawOverlapInterval(scope),
        ],
        'const isSideHit': ({ isSideHit, enter, enterX, enterY }) => [
          enterX === enterY
            ? 'Both slabs were entered at once, corner to corner. That counts as the top or the bottom.'
            : `The slab on ${isSideHit ? 'x' : 'y'} was entered last, so the mover hits ${isSideHit ? 'a side' : 'the top or the bottom'} of the target.`,
          ...background,
          ...drawDot(enter, 'text'),
        ],
        'const normal': (scope) => [
          `The normal points ${formatDirection(scope.normal)}, out of the face that was hit.`,
          ...drawHit(scope),
        ],
        'return {': (scope) => [
          `The mover gets ${formatNumber(scope.enter)} of the way, and then touches the target.`,
          ...drawHit(scope),
        ],
      },
    };
  },

  describeResult: (hit) =>
    hit
      ? `It hits at time ${formatNumber(hit.time)}. The normal points ${formatDirection(hit.normal)}.`
      : 'There is no hit.',
};
