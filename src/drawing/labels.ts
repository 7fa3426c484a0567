/** Greedy label layout, in picture pixels: each label avoids earlier labels, and then the strokes of the picture. */
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import { clipToBounds } from './clip.ts';
import type { TextMark } from './mark.ts';
import type { Segment } from './stroke-segments.ts';
import {
  addScaledVector,
  clampPoint,
  expandBounds,
  getLength,
  getPerpendicular,
  normalizeVector,
  scaleVector,
  subtractVectors,
} from './vectors.ts';

/** In ems. Upper bounds, which avoid measuring the text. */
const CHARACTER_WIDTH = 0.61;
const LINE_HEIGHT = 4 / 3;
/** From the anchor to the nearest edge of the label, in order of preference. */
const ANCHOR_DISTANCES = [11, 19, 28, 37, 46, 58, 70, 85, 100, 120, 140, 170, 200];
/** A more distant label would appear to name another mark, so it gets a leader line. */
const MAX_DISTANCE_WITHOUT_LEADER = 30;
/** In radians from `labelDirection`, in order of preference: the octants, and then the angles between them. */
const CANDIDATE_ANGLES = [0, 1, -1, 2, -2, 3, -3, 4, 0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3.5, -3.5].map(
  (octant) => (octant * Math.PI) / 4,
);
const EDGE_MARGIN = 4;
/** The gap between a label and the centre line of a stroke. */
const STROKE_MARGIN = 2;

/** The bounds of each label, inside `area` and, where possible, clear of `obstacles`, `segments` and leader lines. */
export function layOutLabels(
  labels: TextMark[],
  area: Bounds,
  obstacles: Bounds[] = [],
  segments: Segment[] = [],
): Bounds[] {
  const positionInOrder = (order: number[]) => positionLabels(labels, order, area, obstacles, segments);
  const first = positionInOrder([...labels.keys()]);
  if (first.blockedIndices.length === 0) return first.labelBounds;
  // An earlier label may have taken the only clear position of a blocked one.
  const second = positionInOrder([...new Set([...first.blockedIndices, ...labels.keys()])]);
  return (second.blockedIndices.length < first.blockedIndices.length ? second : first).labelBounds;
}

/** Positions `labels` in the `order` of their indices. Those at `blockedIndices` found no clear position. */
function positionLabels(labels: TextMark[], order: number[], area: Bounds, obstacles: Bounds[], segments: Segment[]) {
  const labelBounds: Bounds[] = [];
  const blockedIndices: number[] = [];
  const occupied = [...obstacles];
  const strokes = [...segments];
  const isFree = (candidate: Bounds): boolean => !occupied.some((other) => isOverlapping(candidate, other));
  for (const index of order) {
    const { position } = labels[index];
    const isUncrossed = (candidate: Bounds): boolean => {
      const leader = computeLeaderLine(position, candidate);
      if (leader && labelBounds.some((other) => isCrossing(leader, other))) return false;
      const paddedBounds = expandBounds(candidate, STROKE_MARGIN);
      return !strokes.some((stroke) => isCrossing(stroke, paddedBounds));
    };
    const candidates = listCandidates(labels[index], area);
    const clearBounds = candidates.find((candidate) => isFree(candidate) && isUncrossed(candidate));
    if (!clearBounds) blockedIndices.push(index);
    labelBounds[index] = clearBounds ?? candidates.find(isFree) ?? candidates[0];
    occupied.push(labelBounds[index]);
    const leader = computeLeaderLine(position, labelBounds[index]);
    if (leader) strokes.push(leader);
  }
  return { labelBounds, blockedIndices };
}

/** The line from `anchor` to the nearest point of a label's `bounds`, or undefined if the label is near enough. */
export function computeLeaderLine(anchor: Point, bounds: Bounds): Segment | undefined {
  const end = clampPoint(anchor, bounds);
  return getLength(subtractVectors(end, anchor)) > MAX_DISTANCE_WITHOUT_LEADER ? [anchor, end] : undefined;
}

const isCrossing = (segment: Segment, bounds: Bounds): boolean => clipToBounds(segment, bounds).length > 0;

function listCandidates({ text, fontSize, position, labelDirection = [0, 0] }: TextMark, area: Bounds): Bounds[] {
  const halfWidth = (text.length * CHARACTER_WIDTH * fontSize) / 2;
  const halfHeight = (LINE_HEIGHT * fontSize) / 2;
  const centerLimits = expandBounds(area, -halfWidth - EDGE_MARGIN, -halfHeight - EDGE_MARGIN);
  const preferred: Point = getLength(labelDirection) > 0 ? normalizeVector(labelDirection) : [0, -1];
  const sideways = getPerpendicular(preferred);
  const directions = CANDIDATE_ANGLES.map((angle) =>
    addScaledVector(scaleVector(preferred, Math.cos(angle)), sideways, Math.sin(angle)),
  );
  return ANCHOR_DISTANCES.flatMap((distance) =>
    directions.map((direction) => {
      const [x, y] = addScaledVector(position, direction, distance);
      // Puts the label's border at `x, y`: an edge's midpoint for an axis direction, and a corner for a diagonal.
      const longerComponent = Math.max(Math.abs(direction[0]), Math.abs(direction[1]));
      const [unitX, unitY] = scaleVector(direction, 1 / longerComponent);
      const center = clampPoint([x + unitX * halfWidth, y + unitY * halfHeight], centerLimits);
      return expandBounds([...center, ...center], halfWidth, halfHeight);
    }),
  );
}

function isOverlapping(a: Bounds, b: Bounds): boolean {
  return a[0] < b[2] && a[2] > b[0] && a[1] < b[3] && a[3] > b[1];
}
