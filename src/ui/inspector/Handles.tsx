import { Move, RotateCw } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import { toOutline } from '../../kit/geometry/polygon.ts';
import { computeShapeBounds, translateShape, type Bounds, type Point, type Shape } from '../../kit/geometry/shapes.ts';
import type { Mark } from '../../drawing/mark.ts';
import { applyPlacement, type Placement } from '../../inspector/inspected.ts';
import { getCentroid, floorToPowerOfTen, SIDES, type Pair, type Pose, type Side } from '../../inspector/pair.ts';
import { clipToBounds } from '../../drawing/clip.ts';
import { formatLinePath, formatPolygonPath } from '../../drawing/path-data.ts';
import { projectPolygon } from '../../drawing/project-marks.ts';
import { listOutlineSegments, type Segment } from '../../drawing/stroke-segments.ts';
import { getScreenBounds, toScreen, type View } from '../../drawing/view.ts';
import { computeLetterPosition } from '../../inspector/shape-letter.ts';
import { toBoundingBox, LETTERS } from '../../inspector/shared-marks.ts';
import { roundPoint, snapToContact } from '../../inspector/snap.ts';
import { getRayOrigin } from '../../inspector/sweep-view.ts';
import {
  computeBounds,
  clampPoint,
  expandBounds,
  subtractVectors,
  addScaledVector,
  getLongestSide,
  normalizeVector,
  scaleVector,
} from '../../drawing/vectors.ts';
import { LengthFormatter } from '../../inspector/format.ts';
import { ARROW_KEYS } from '../camera-input.ts';
import { DragHandle, type DragListener } from './DragHandle.tsx';
import { WorldMarks } from './WorldMarks.tsx';

/**
 * In screen pixels. A key moves a shape by this distance, and a drag in steps of a third of it, each rounded down to
 * a power of ten in world units.
 */
const KEY_STEP = 10;
/** In screen pixels. A drag that ends this near to contact snaps to it. */
const SNAP_DISTANCE = 4;
const KNOB_RADIUS = 9;
/** In screen pixels: the diameter of a knob's touch target. */
const KNOB_HIT_SIZE = 18;
const KEY_DEGREES = 5;
const ROTATION_KEYS: Readonly<Record<string, number>> = { q: -1, e: 1 };

export interface EditablePair {
  pair: Pair;
  /** The pair that `placement` applies to. */
  basePair: Pair;
  names: [string, string];
  placement: Placement;
  onPlacementChange(change: (placement: Placement) => Placement): void;
}

interface HandlesProps extends EditablePair {
  view: View;
  marks: Mark[];
  hasMove: boolean;
  /** Whether the view tests the shapes' bounding boxes. */
  testsBoxes: boolean;
  onDraggingChange(isHeld: boolean): void;
}

/** Back to front: the two shapes, the step's marks, and the knobs that rotate a shape and set the move. */
export function Handles(props: HandlesProps) {
  const { pair, basePair, names, placement, onPlacementChange, view, marks, hasMove, testsBoxes, onDraggingChange } =
    props;
  const lengths = new LengthFormatter(pair);
  const knobBounds = expandBounds(getScreenBounds(view), -KNOB_HIT_SIZE);
  // Each knob starts on the side opposite the other shape, and then rotates with its own shape.
  const [knobAngles] = useState(() => {
    const away = computeAngle(getCentroid(pair.b), getCentroid(pair.a));
    return { a: away - placement.a.degrees, b: away + 180 - placement.b.degrees };
  });
  const toTested = (shapes: Pair): Pair =>
    testsBoxes ? { ...shapes, a: toBoundingBox(shapes.a), b: toBoundingBox(shapes.b) } : shapes;
  const snapDistance = SNAP_DISTANCE / view.scale;
  function snapOffset(side: Side, dragged: Point): Point {
    const getPair = (offset: Point): Pair =>
      toTested(applyPlacement({ ...basePair, placement: { ...placement, [side]: { ...placement[side], offset } } }));
    return snapToContact(dragged, getPair, side === 'a' ? 1 : -1, snapDistance);
  }
  const snapMove = (dragged: Point): Point =>
    snapToContact(dragged, (move) => toTested({ ...pair, a: translateShape(pair.a, ...move) }), 1, snapDistance);
  const shapes = SIDES.map((side, n) => {
    const pose = placement[side];
    const setPose = (change: Partial<Pose>): void =>
      onPlacementChange((current) => ({ ...current, [side]: { ...current[side], ...change } }));
    const setRotation = (degrees: number): void => setPose({ degrees: ((degrees % 360) + 360) % 360 });
    return {
      side,
      name: `${LETTERS[side]}, ${names[n]}`,
      pose,
      setPose,
      turnTo: setRotation,
      letter: computeLetterPosition(pair[side], view, hasMove && side === 'a'),
      outline: projectPolygon(toOutline(pair[side]), view),
      ...computeHandleLayout(pair[side], knobAngles[side] + pose.degrees, view),
    };
  });
  const moveTip = clampPoint(toScreen(view, addScaledVector(getRayOrigin(pair), pair.move)), knobBounds);
  const moveKnob = clampPoint(addScaledVector(moveTip, normalizeVector(pair.move), KNOB_RADIUS), knobBounds);
  const knobs = [
    ...shapes.flatMap(({ letter, knob }) => (knob ? [letter, knob] : [letter])),
    ...(hasMove ? [moveKnob] : []),
  ];
  const obstacles = knobs.map((position): Bounds => expandBounds(computeBounds([position]), KNOB_RADIUS));
  const strokes = shapes.flatMap(({ outline, corner, knob }): Segment[] => [
    ...listOutlineSegments(outline),
    ...(knob ? [[corner, knob] satisfies Segment] : []),
  ]);

  return (
    <>
      {/* The smaller shape is on top, so that it can be dragged out of the larger. */}
      {shapes
        .toSorted((p, q) => q.size - p.size)
        .map(({ side, name, pose, setPose, turnTo: setRotation, letter, outline }) => {
          const translation = createTranslationHandlers(
            pose.offset,
            view,
            (offset) => snapOffset(side, offset),
            (offset) => setPose({ offset }),
          );
          const path = formatPolygonPath(outline.points, outline.radius);
          return (
            <DragHandle
              key={side}
              label={`Move ${name}`}
              color={side}
              value={pose.offset[0]}
              valueText={`moved by ${lengths.formatPoint(pose.offset)}`}
              onDraggingChange={onDraggingChange}
              onDrag={translation.onDrag}
              onKey={(event) =>
                rotateByKey(ROTATION_KEYS[event.key.toLowerCase()], event, pose, setRotation) ||
                translation.onKey(event)
              }
            >
              <path className="grip-reach" d={path} />
              <path className="grip-shape" d={path} />
              <text className="grip-letter" x={letter[0]} y={letter[1]}>
                {LETTERS[side]}
              </text>
            </DragHandle>
          );
        })}
      <WorldMarks marks={marks} view={view} obstacles={obstacles} strokes={strokes} />
      {shapes.map(
        ({ side, name, pose, turnTo: setRotation, pivot, corner, knob }) =>
          knob && (
            <DragHandle
              key={side}
              label={`Turn ${name}`}
              color={side}
              value={pose.degrees}
              valueText={`${pose.degrees}°`}
              onDraggingChange={onDraggingChange}
              onDrag={(from, to) =>
                setRotation(pose.degrees + Math.round(computeAngle(pivot, to) - computeAngle(pivot, from)))
              }
              onKey={(event) => {
                const arrow = ARROW_KEYS[event.key];
                return rotateByKey(
                  arrow ? arrow[0] - arrow[1] : ROTATION_KEYS[event.key.toLowerCase()],
                  event,
                  pose,
                  setRotation,
                );
              }}
            >
              <path className="grip-stem" d={formatLinePath(clipToBounds([corner, knob], getScreenBounds(view)))} />
              <Knob at={knob} icon={RotateCw} />
            </DragHandle>
          ),
      )}
      {hasMove && (
        <DragHandle
          label="End of the move"
          color="text"
          value={pair.move[0]}
          valueText={lengths.formatPoint(pair.move)}
          onDraggingChange={onDraggingChange}
          {...createTranslationHandlers(pair.move, view, snapMove, (move) =>
            onPlacementChange((current) => ({ ...current, move })),
          )}
        >
          <Knob at={moveKnob} icon={Move} />
        </DragHandle>
      )}
    </>
  );
}

function Knob({ at: [x, y], icon: Icon }: { at: Point; icon: typeof Move }) {
  return (
    <>
      <circle className="grip-reach" cx={x} cy={y} r={KNOB_HIT_SIZE / 2} />
      <circle className="grip-knob" cx={x} cy={y} r={KNOB_RADIUS} />
      <Icon className="grip-icon" x={x - 6} y={y - 6} size={12} aria-hidden />
    </>
  );
}

/** The screen positions of a shape's letter and rotation knob. A circle or a point has no knob. */
function computeHandleLayout(shape: Shape, knobAngle: number, view: View) {
  const knobBounds = expandBounds(getScreenBounds(view), -KNOB_HIT_SIZE);
  const pivot = toScreen(view, getCentroid(shape));
  const { points, radius } = toOutline(shape);
  const corners = points.map((point) => toScreen(view, point));
  const getAngleError = (point: Point): number =>
    Math.abs(((computeAngle(pivot, point) - knobAngle + 1260) % 360) - 180);
  const corner = corners.reduce((best, point) => (getAngleError(point) < getAngleError(best) ? point : best));
  const knob =
    corners.length > 1
      ? clampPoint(
          addScaledVector(
            corner,
            normalizeVector(subtractVectors(corner, pivot)),
            radius * view.scale + KNOB_HIT_SIZE + 4,
          ),
          knobBounds,
        )
      : null;
  return { pivot, corner, knob, size: getLongestSide(computeShapeBounds(shape)) };
}

/** In degrees, clockwise from +x. */
function computeAngle(from: Point, to: Point): number {
  return (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
}

function rotateByKey(
  direction: number | undefined,
  event: KeyboardEvent,
  pose: Pose,
  setRotation: (degrees: number) => void,
): boolean {
  if (direction) setRotation(pose.degrees + direction * (event.shiftKey ? 1 : KEY_DEGREES));
  return Boolean(direction);
}

/**
 * Drag and key handlers that translate `point` in steps of a power of ten. A drag's result is passed through `snap`.
 */
function createTranslationHandlers(
  point: Point,
  view: View,
  snap: (point: Point) => Point,
  set: (point: Point) => void,
) {
  const addSteps = ([x, y]: Point, step: number): Point =>
    roundPoint(addScaledVector(point, [Math.round(x / step), Math.round(y / step)], step));
  const onDrag: DragListener = (from, to) =>
    set(
      snap(
        addSteps(scaleVector(subtractVectors(to, from), 1 / view.scale), floorToPowerOfTen(KEY_STEP / 3 / view.scale)),
      ),
    );
  const onKey = ({ key, shiftKey }: KeyboardEvent): boolean => {
    const direction = ARROW_KEYS[key];
    const step = floorToPowerOfTen(KEY_STEP / view.scale) * (shiftKey ? 10 : 1);
    if (direction) set(addSteps([direction[0] * step, direction[1] * step], step));
    return Boolean(direction);
  };
  return { onDrag, onKey };
}
