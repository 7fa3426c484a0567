import type { Mark } from '../../drawing/mark.ts';
import type { Contact, input, Point } from '../examples/box-test.ts';
import { getCentre, getCorners, translateBox, type Explainer, type Figure } from '../figure.ts';
import { formatDirection } from '../format.ts';
import { createMark, type Tone } from '../marks.ts';

const UNIT_VECTORS = { right: [1, 0], left: [-1, 0], down: [0, 1], up: [0, -1] };
type Direction = keyof typeof UNIT_VECTORS;
type Scope = Record<Direction | 'depthX' | 'depthY' | 'depth', number> & { normal: Point };

const CONTACT_DESCRIPTIONS = {
  right: 'its left side reaches the right side of a',
  left: 'its right side reaches the left side of a',
  down: 'its top reaches the bottom of a',
  up: 'its bottom reaches the top of a',
};

const getDirectionX = ({ right, left }: Scope): Direction => (right < left ? 'right' : 'left');
const getDirectionY = ({ down, up }: Scope): Direction => (down < up ? 'down' : 'up');
const getShortestDirection = (scope: Scope): Direction =>
  scope.depthX < scope.depthY ? getDirectionX(scope) : getDirectionY(scope);

export const figure: Figure<typeof input, Contact | null, Scope> = {
  height: 256,
  handles: (['a', 'b'] as const).map((key, tone) => ({
    name: `Box ${key}`,
    tone,
    getOutline: (boxes) => getCorners(boxes[key]),
    translate: (boxes, dx, dy) => ({ ...boxes, [key]: translateBox(boxes[key], dx, dy) }),
  })),

  createExplainers({ b }) {
    const measuredDirections: Direction[] = [];

    /** Starts at the side of `b` that must clear `a`. A distance of 0 or less is dashed. */
    function drawArrow(scope: Scope, direction: Direction, tone: Tone): Mark {
      const [dx, dy] = UNIT_VECTORS[direction];
      const distance = scope[direction];
      const [centreX, centreY] = getCentre(b);
      // Offset from the centre line, so that opposite arrows do not coincide.
      const startPoints = {
        right: [b.minX, centreY + 8],
        left: [b.maxX, centreY - 8],
        down: [centreX + 8, b.minY],
        up: [centreX - 8, b.maxY],
      };
      const [x, y] = startPoints[direction];
      return createMark(distance > 0 ? 'arrow' : 'guide', tone, [
        [x, y],
        [x + dx * distance, y + dy * distance],
      ]);
    }

    /** Draws the translation of `b` in `direction`, over faint arrows for `alternatives`. */
    function drawPush(scope: Scope, direction: Direction, alternatives: Direction[] = [], tone: Tone = 'text'): Mark[] {
      const [dx, dy] = UNIT_VECTORS[direction].map((unit) => unit * scope[direction]);
      return [
        ...alternatives.filter((other) => other !== direction).map((other) => drawArrow(scope, other, 'faint')),
        ...(scope[direction] > 0 ? [createMark('ghost', 1, getCorners(translateBox(b, dx, dy)))] : []),
        drawArrow(scope, direction, tone),
      ];
    }

    function explainDistance(direction: Direction): Explainer<Scope> {
      return (scope) => {
        const distance = scope[direction];
        measuredDirections.push(direction);
        const text =
          distance > 0
            ? `Push b ${direction} by ${distance}, and ${CONTACT_DESCRIPTIONS[direction]}.`
            : `Box b needs no push ${direction}: it is ${distance < 0 ? `already ${-distance} clear` : 'just clear'} that way.`;
        return [text, ...drawPush(scope, direction, measuredDirections)];
      };
    }

    return {
      collideBoxes: {
        'const right': explainDistance('right'),
        'const left': explainDistance('left'),
        'const down': explainDistance('down'),
        'const up': explainDistance('up'),
        'const depthX': (scope) => [
          `Of left and right, the lesser depth is ${scope.depthX}.`,
          ...drawPush(scope, getDirectionX(scope), ['left', 'right']),
        ],
        'const depthY': (scope) => [
          `Of up and down, the lesser depth is ${scope.depthY}.`,
          ...drawPush(scope, getDirectionY(scope), ['up', 'down']),
        ],
        'const depth =': (scope) => [
          `The depth is the least of the four distances: ${scope.depth}.`,
          ...drawPush(scope, getShortestDirection(scope), [getDirectionX(scope), getDirectionY(scope)]),
        ],
        'if (depth <= 0': (scope, isApart) => [
          isApart
            ? 'One of the four distances is 0 or less.'
            : 'Even the least distance is above 0, so the boxes overlap.',
          ...drawPush(scope, getShortestDirection(scope)),
        ],
        'return null': (scope) => [
          'The boxes do not overlap, so there is no contact to return.',
          ...drawPush(scope, getShortestDirection(scope), [], 'good'),
        ],
        'const normal': (scope) => [
          `The normal is the direction of the least distance, so it points ${formatDirection(scope.normal)}.`,
          ...drawPush(scope, getShortestDirection(scope)),
        ],
        'return {': (scope) => [
          'The depth and the normal together are the minimum translation vector (MTV).',
          ...drawPush(scope, getShortestDirection(scope), [], 'good'),
        ],
      },
    };
  },

  describeResult: (contact) =>
    contact ? `They overlap. Push b ${formatDirection(contact.normal)} by ${contact.depth}.` : 'They do not overlap.',
};
