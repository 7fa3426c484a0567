import type { Mark } from '../../drawing/mark.ts';
import type { Contact, input, Point } from '../examples/sat.ts';
import { OFFSCREEN_DISTANCE, PICTURE_WIDTH, type Explainer, type Figure } from '../figure.ts';
import { formatNumber } from '../format.ts';
import { createMark, type Tone } from '../marks.ts';

type Scope = Record<
  'i' | 'j' | 'x' | 'y' | 'nextX' | 'nextY' | 'axisX' | 'axisY' | 'length' | 'projection' | 'depth',
  number
> & { polygon: Point[]; other: Point[]; best: Contact };

const PICTURE_HEIGHT = 280;
/** The least distance from a drawn projection to the border of the picture. */
const MARGIN = 12;

const translatePolygon = (points: Point[], dx: number, dy: number): Point[] => points.map(([x, y]) => [x + dx, y + dy]);
const isInPicture = ([x, y]: Point): boolean =>
  x > MARGIN && x < PICTURE_WIDTH - MARGIN && y > MARGIN && y < PICTURE_HEIGHT - MARGIN;

/** The local coordinates of the current edge: the origin is its first vertex, and the axes are its normal and tangent. */
function createEdgeFrame({ x, y, axisX, axisY, length }: Scope) {
  const [unitX, unitY] = [axisX / length, axisY / length];
  return {
    projectOnNormal: (point: Point): number => (point[0] - x) * unitX + (point[1] - y) * unitY,
    projectOnTangent: (point: Point): number => (point[1] - y) * unitX - (point[0] - x) * unitY,
    toPoint: (normal: number, tangent: number): Point => [
      x + normal * unitX - tangent * unitY,
      y + normal * unitY + tangent * unitX,
    ],
  };
}

/** Draws the current edge, the line through it and its normal. */
function drawEdge(scope: Scope): Mark[] {
  const { toPoint } = createEdgeFrame(scope);
  return [
    createMark('guide', 'faint', [toPoint(0, -OFFSCREEN_DISTANCE), toPoint(0, OFFSCREEN_DISTANCE)]),
    createMark('bar', 'text', [toPoint(0, 0), toPoint(0, scope.length)]),
    createMark('arrow', 'text', [toPoint(0, scope.length / 2), toPoint(28, scope.length / 2)]),
  ];
}

/** Draws the projections of `polygons` on the current axis, and the depth between them in `depthTone`. */
function drawProjections(scope: Scope, polygons: Point[][], depthTone: Tone): Mark[] {
  const { projectOnNormal, projectOnTangent, toPoint } = createEdgeFrame(scope);
  const vertices = polygons.flat();
  const tangents = vertices.map(projectOnTangent);
  // The axis is drawn beside the polygons, or as near to that as keeps the projections in the picture.
  const candidateOffsets = Array.from({ length: 20 }, (_, index) => [
    Math.max(...tangents) + 26 - 8 * index,
    Math.min(...tangents) - 26 + 8 * index,
  ]).flat();
  const isVisible = (candidate: number): boolean =>
    vertices.every((vertex) => isInPicture(toPoint(projectOnNormal(vertex), candidate)));
  const offset = candidateOffsets.find(isVisible) ?? 0;

  const projections = polygons.flatMap((points, tone) => {
    const sorted = points.toSorted((p, q) => projectOnNormal(p) - projectOnNormal(q));
    const extremes = [sorted[0], sorted.at(-1)!];
    const toAxisPoint = (point: Point): Point =>
      toPoint(projectOnNormal(point), offset + (points === scope.polygon ? -6 : 6));
    return [
      ...extremes.map((vertex) => createMark('guide', tone, [vertex, toAxisPoint(vertex)])),
      createMark('bar', tone, extremes.map(toAxisPoint)),
    ];
  });
  return [
    ...drawEdge(scope),
    createMark('line', 'faint', [toPoint(-OFFSCREEN_DISTANCE, offset), toPoint(OFFSCREEN_DISTANCE, offset)]),
    ...projections,
    createMark('bar', depthTone, [toPoint(0, offset), toPoint(-scope.depth, offset)]),
  ];
}

function describeVertexPosition({ projection, length }: Scope): string {
  if (projection === 0) return 'on';
  return `${formatNumber(Math.abs(projection) / length)} ${projection > 0 ? 'outside' : 'behind'}`;
}

export const figure: Figure<typeof input, Contact | null, Scope> = {
  height: PICTURE_HEIGHT,
  handles: (['a', 'b'] as const).map((key, tone) => ({
    name: `Shape ${key}`,
    tone,
    getOutline: (polygons) => polygons[key],
    translate: (polygons, dx, dy) => ({ ...polygons, [key]: translatePolygon(polygons[key], dx, dy) }),
  })),
  legend: [
    { name: 'Depth', tone: 'bad' },
    { name: 'Gap', tone: 'good' },
  ],

  createExplainers({ a, b }) {
    let separatingAxisMarks: Mark[] = [];
    const getName = (polygon: Point[]): string => (polygon === a ? 'a' : 'b');

    function drawTranslation(polygon: Point[], { depth, normal }: Contact): Mark[] {
      const translated = translatePolygon(polygon, depth * normal[0], depth * normal[1]);
      return [
        createMark('ghost', polygon === a ? 0 : 1, translated),
        ...polygon.map((vertex, index) => createMark('arrow', 'text', [vertex, translated[index]])),
      ];
    }

    function explainSeparation(name: string): Explainer<Scope> {
      return (_, isSeparated) =>
        isSeparated
          ? [`An edge of ${name} separates the shapes, so they do not overlap.`, ...separatingAxisMarks]
          : undefined;
    }

    const explainOverlap: Explainer<Scope> = (_, contact) => [
      'No edge of either shape separates them, so they overlap. The least depth gives the minimum translation vector (MTV).',
      ...drawTranslation(b, contact as Contact),
    ];

    return {
      findLeastPenetration: {
        'const length': (scope) => [
          `Try edge ${scope.i} of ${getName(scope.polygon)}. Its axis points straight out of it.`,
          ...drawEdge(scope),
        ],
        'const projection': (scope) => {
          const { projectOnTangent, toPoint } = createEdgeFrame(scope);
          const vertex = scope.other[scope.j];
          return [
            `Corner ${scope.j} of ${getName(scope.other)} is ${describeVertexPosition(scope)} the edge's line. The code has that times the axis's length, and divides later.`,
            ...drawEdge(scope),
            createMark('line', scope.projection < 0 ? 'bad' : 'good', [vertex, toPoint(0, projectOnTangent(vertex))]),
            createMark('dot', 'text', [vertex]),
          ];
        },
        'const depth': (scope) => [
          scope.depth > 0
            ? `On this axis, the projection of ${getName(scope.other)} reaches ${formatNumber(scope.depth)} back past the end of the projection of ${getName(scope.polygon)}.`
            : `On this axis the projections ${scope.depth < 0 ? `have a gap of ${formatNumber(-scope.depth)}` : 'only touch'}.`,
          ...drawProjections(scope, [a, b], scope.depth > 0 ? 'bad' : 'good'),
        ],
        'return null': (scope) => {
          separatingAxisMarks = drawProjections(scope, [a, b], 'good');
          return ['This edge separates the shapes, so no other needs to be tried.', ...separatingAxisMarks];
        },
        'if (depth < best.depth': (scope, isLeast) => [
          `This edge does not separate them. ${isLeast ? `Its depth is the least so far for ${getName(scope.polygon)}, so it is kept.` : `An earlier edge's depth of ${formatNumber(scope.best.depth)} is no greater, and stays.`}`,
          ...drawProjections(scope, [a, b], 'bad'),
        ],
        'return best': ({ polygon, other, best }) => [
          `No edge of ${getName(polygon)} separates the shapes. The least depth on its edges is ${formatNumber(best.depth)}.`,
          ...drawTranslation(other, best),
        ],
      },
      collidePolygons: {
        'if (!contactA': explainSeparation('a'),
        'if (!contactB': explainSeparation('b'),
        'return contactA': explainOverlap,
        'return {': explainOverlap,
      },
    };
  },

  describeResult: (contact) =>
    contact
      ? `They overlap. Push b by ${formatNumber(contact.depth)} along (${contact.normal.map(formatNumber).join(', ')}).`
      : 'They do not overlap.',
};
