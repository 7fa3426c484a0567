/** GJK and then EPA: one step per support query, and a final step for the result. */
import type { Point } from '../kit/geometry/shapes.ts';
import { pluralizeNoun } from '../support/format.ts';
import {
  computeDifferenceBounds,
  createDifferenceMarks,
  computeDifference,
  createPenetrationMarks,
} from './difference.ts';
import { addLegendLabel, createArea, createDot, createLabel, createLine, removeLabels } from './marks.ts';
import type { Explanation, Figure, Step } from './explanation.ts';
import type { Mark } from '../drawing/mark.ts';
import { createContactFigures, createFigure, createWorkFigure } from './figures.ts';
import { computePairBounds, computeFocusPoint, type Pair } from './pair.ts';
import { createMtvMarks } from './shared-marks.ts';
import { traceGjk, type SearchStep } from './traces.ts';
import {
  getPerpendicular,
  computeDotProduct,
  expandBounds,
  getMidpoint,
  subtractVectors,
  ORIGIN,
  addScaledVector,
  scaleVector,
  getLongestSide,
} from '../drawing/vectors.ts';
import { LengthFormatter, createVerdict } from './format.ts';

/** The length of a search direction's arrow, as a fraction of the pair's size. */
const ARROW_LENGTH_RATIO = 0.18;

export function explainGjk(pair: Pair): Explanation {
  const { steps, contact, projections } = traceGjk(pair);
  const [difference, lengths, pairBounds] = [
    computeDifference(pair),
    new LengthFormatter(pair),
    computePairBounds(pair),
  ];
  const size = getLongestSide(pairBounds);
  const backgroundMarks = createDifferenceMarks(difference, size);

  function step(index: number): Step {
    const search = steps[Math.min(index, steps.length - 1)];
    const figures = [
      ...createSearchFigures(steps.slice(0, index + 1), lengths),
      ...createContactFigures(contact, lengths),
      createWorkFigure(projections),
    ];
    if (index < steps.length) {
      return {
        caption: formatSearchCaption(search, steps.at(index + 1), difference.radius),
        marks: createSupportVertexMarks(search, size),
        differenceMarks: [...backgroundMarks, ...createPolytopeMarks(search), ...createSearchMarks(search, size)],
        figures,
      };
    }
    const searches = pluralizeNoun(steps.length, 'search', 'searches');
    const boundaryPoint = scaleVector(search.normal, search.depth);
    const conclusionMarks = contact
      ? createPenetrationMarks(contact, lengths)
      : [
          addLegendLabel('Separating line', createSupportLine('good', 'bold', boundaryPoint, search.normal, size)),
          createLabel(
            'good',
            'A − B ends here',
            addScaledVector(boundaryPoint, getPerpendicular(search.normal), size / 3),
            search.normal,
          ),
        ];
    return {
      caption: contact
        ? `The origin is ${lengths.formatLength(contact.depth)} inside the boundary, and that is the MTV for B. It took ${searches}.`
        : `A line fits between A − B and the origin, so the shapes do not overlap. It took ${searches}.`,
      marks: contact ? createMtvMarks(pair.b, contact, lengths, computeFocusPoint(pair)) : [],
      differenceMarks: [...backgroundMarks, ...removeLabels(createPolytopeMarks(search)), ...conclusionMarks],
      figures,
    };
  }

  const radiusNote = [pair.a, pair.b].some(({ type }) => type === 'capsule')
    ? 'A capsule is searched as its segment, which gives the dashed core. The radii are added afterwards.'
    : 'A circle is searched as its centre, which gives the dashed core. Its radius is added afterwards.';
  return {
    ...createVerdict(contact, lengths),
    note: difference.radius > 0 ? radiusNote : undefined,
    bounds: expandBounds(pairBounds, size / 5),
    differenceBounds: computeDifferenceBounds(pair, difference),
    stepCount: steps.length + 1,
    step,
  };
}

function formatSearchCaption(
  { stage, polytope, depth }: SearchStep,
  next: SearchStep | undefined,
  radius: number,
): string {
  if (stage === 'epa') {
    const search = 'EPA searches straight out of the edge nearest the origin.';
    return `${search} ${next ? 'There is a point further out, so the polytope grows to take it in.' : 'Nothing lies further out: this edge is on the boundary.'}`;
  }
  const search =
    polytope.length === 0
      ? 'GJK never sees all of A − B. It asks for the furthest point in one direction.'
      : `Search from the simplex’s ${polytope.length === 1 ? 'point' : 'edge'} towards the origin.`;
  if (depth <= 0) return `${search} Even that${radius > 0 ? ', with the radius,' : ''} does not pass the origin: stop.`;
  if (!next) return `${search} The core comes no nearer than this, but the radius reaches over the origin.`;
  if (next.stage === 'epa') return `${search} The new point closes a triangle around it: the shapes overlap.`;
  if (polytope.length === 0) return `${search} That point starts the simplex.`;
  return `${search} The new point joins it, and only the part nearest the origin is kept.`;
}

function createSearchFigures(completedSteps: SearchStep[], lengths: LengthFormatter): Figure[] {
  const countSearches = (name: SearchStep['stage']): number =>
    completedSteps.filter(({ stage }) => stage === name).length;
  const { found, depth } = completedSteps[completedSteps.length - 1];
  return [
    createFigure('Searches', `${countSearches('gjk')} GJK, ${countSearches('epa')} EPA`),
    createFigure('Support point', lengths.formatPoint(found)),
    createFigure('Past the origin', lengths.formatLength(depth)),
  ];
}

/** The two vertices whose difference is the support point. */
function createSupportVertexMarks({ cornerA, cornerB, normal }: SearchStep, size: number): Mark[] {
  const createVertexMarks = (side: 'a' | 'b', corner: Point, direction: Point, text: string): Mark[] => {
    const tip = addScaledVector(corner, direction, ARROW_LENGTH_RATIO * size);
    return [createLine('text', 'arrow', corner, tip), createDot(side, corner), createLabel(side, text, tip, direction)];
  };
  return [
    ...createVertexMarks('a', cornerA, normal, 'a: furthest this way'),
    ...createVertexMarks('b', cornerB, scaleVector(normal, -1), 'b: furthest back'),
  ];
}

function createPolytopeMarks({ stage, polytope, from, normal }: SearchStep): Mark[] {
  if (polytope.length === 0) return [];
  const [start, end] = [polytope[from], polytope[(from + 1) % polytope.length]];
  return [
    ...(stage === 'epa' ? [addLegendLabel('EPA polytope', createArea('text', 'filled', polytope))] : []),
    addLegendLabel(stage === 'epa' ? 'Nearest edge' : 'Simplex', createLine('text', 'bold', start, end)),
    ...polytope.map((point) => createDot('text', point)),
    createLabel(
      'text',
      stage === 'epa' ? 'nearest edge' : 'simplex',
      getMidpoint(start, getMidpoint(start, end)),
      scaleVector(normal, -1),
    ),
  ];
}

function createSearchMarks({ polytope, from, normal, found, depth }: SearchStep, size: number): Mark[] {
  const ends = polytope.length === 0 ? [] : [polytope[from], polytope[(from + 1) % polytope.length]];
  // The point of the simplex's edge that is nearest the origin.
  const tail = ends.length === 0 ? ORIGIN : scaleVector(normal, computeDotProduct(ends[0], normal));
  const color = depth > 0 ? 'bad' : 'good';
  const tip = addScaledVector(tail, normal, ARROW_LENGTH_RATIO * size);
  return [
    createSupportLine(color, 'dashed', found, normal, size),
    ...ends.map((end) => createLine('text', 'dashed', end, found)),
    addLegendLabel('Search direction', createLine(color, 'arrow', tail, tip)),
    addLegendLabel('Support point', createDot(color, found)),
    createLabel(color, 'a − b', found, normal),
    createLabel(color, 'search', tip, subtractVectors(normal, getPerpendicular(normal))),
  ];
}

/** The line through `through` that is perpendicular to `normal`. */
function createSupportLine(
  color: 'bad' | 'good',
  style: 'bold' | 'dashed',
  through: Point,
  normal: Point,
  size: number,
): Mark {
  return createLine(
    color,
    style,
    addScaledVector(through, getPerpendicular(normal), -4 * size),
    addScaledVector(through, getPerpendicular(normal), 4 * size),
  );
}
