/**
 * Validation of shape arguments. `name` is the argument's name in the error message. `checkBox` does not depend on the
 * other checks, so that a bundle that uses only boxes includes no polygon code.
 *
 * A valid shape costs no allocation: names are joined only for an error. Each field is read by its literal name, because
 * a loop over a list of names is many times slower.
 */
import { MAX_VERTICES } from './convex.ts';
import { throwArgumentError } from '../argument-error.ts';
import { isCoordinate, MAX_COORDINATE } from './coordinate.ts';
import { isConvex } from './polygon.ts';
import {
  computeShapeBounds,
  type BoxShape,
  type CapsuleShape,
  type CircleShape,
  type PolygonShape,
  type Shape,
} from './shapes.ts';
import { VertexRing } from './vertex-ring.ts';

/** The contact tests multiply two lengths, and the product must not underflow. */
const MIN_SIZE = 1e-100;

const sharedRing = /* @__PURE__ */ new VertexRing();

/** Fields with which other libraries translate, rotate or scale a shape. Ignoring one would give a wrong result. */
type TransformField =
  | 'scale'
  | 'scaleX'
  | 'scaleY'
  | 'offset'
  | 'angle'
  | 'rotation'
  | 'radius'
  | 'anchor'
  | 'origin'
  | 'originX'
  | 'originY'
  | 'x'
  | 'y'
  | 'position'
  | 'pos';
type Transformed = { [Field in TransformField]?: unknown };

/** A polygon's points are read into `ring`, from which `writeConvex` can take them. */
export function checkShape(shape: Shape, name: string, ring = sharedRing): void {
  const type = shape?.type;
  if (type === 'box') checkBox(shape, name);
  else if (type === 'circle') checkCircle(shape, name);
  else if (type === 'polygon') checkPolygon(shape, name, ring);
  else if (type === 'capsule') checkCapsule(shape, name);
  else throwTypeError(shape, name);
}

function throwTypeError(shape: Shape, name: string): never {
  if (Object(shape) !== shape) throwArgumentError(name, shape, 'a box, circle, polygon or capsule');
  throwArgumentError(`${name}.type`, shape.type, 'box, circle, polygon or capsule');
}

export function checkCircle(circle: CircleShape, name: string): void {
  checkPosition(circle, name);
  checkRadius(circle, name);
  checkUnscaled(circle, name);
}

/** `box.type` may be omitted. */
export function checkBox(box: BoxShape, name: string): void {
  if (typeof box !== 'object' || box === null) throwArgumentError(name, box, 'a box');
  const type: string = box.type;
  if (type === 'circle' || type === 'polygon' || type === 'capsule') throwArgumentError(`${name}.type`, type, 'box');
  checkPosition(box, name);
  checkSides(box, name);
  checkUnscaled(box, name);
  checkUnrotated(box, name);
  checkUnanchored(box, name);
}

function checkPolygon(polygon: PolygonShape, name: string, ring: VertexRing): void {
  const { points } = polygon;
  if (!Array.isArray(points) || points.length === 0 || points.length > MAX_VERTICES)
    throwArgumentError(`${name}.points`, points, `an array of 1 to ${MAX_VERTICES} points`);
  if (!ring.read(points)) for (const [i, point] of points.entries()) checkPoint(point, `${name}.points[${i}]`);
  if (ring.winding === 0) checkDegeneratePolygon(polygon, name);
  checkUnscaled(polygon, name);
  checkUnrotated(polygon, name);
  checkIdentity((polygon as Transformed).radius, 0, name, '.radius');
  checkUntranslated(polygon, name);
}

/** A polygon that is not strictly convex is still valid if it only has repeated or collinear vertices. */
function checkDegeneratePolygon(polygon: PolygonShape, name: string): void {
  const [minX, minY, maxX, maxY] = computeShapeBounds(polygon);
  const size = Math.max(maxX - minX, maxY - minY);
  if (size > 0 && size < MIN_SIZE) throwArgumentError(`The size of ${name}`, size, `0, or at least ${MIN_SIZE}`);
  if (!isConvex(polygon.points))
    throw new RangeError(`${name}: expected a convex polygon; split a concave one into convex parts`);
}

function checkCapsule(capsule: CapsuleShape, name: string): void {
  const { start, end } = capsule;
  if (!isPoint(start)) checkPoint(start, `${name}.start`);
  if (!isPoint(end)) checkPoint(end, `${name}.end`);
  checkRadius(capsule, name);
  const length = Math.max(Math.abs(end[0] - start[0]), Math.abs(end[1] - start[1]));
  if (length > 0 && length < MIN_SIZE)
    throwArgumentError(`The length of ${name}`, length, `0, or at least ${MIN_SIZE}`);
  checkUnscaled(capsule, name);
  checkUnrotated(capsule, name);
  checkUntranslated(capsule, name);
}

export function checkPoint(point: ArrayLike<number>, name: string): void {
  if (!(point?.length >= 2)) throwArgumentError(name, point, '[x, y]');
  if (!isCoordinate(point[0])) throwCoordinateError(point[0], name, '[0]');
  if (!isCoordinate(point[1])) throwCoordinateError(point[1], name, '[1]');
}

const isPoint = (point: ArrayLike<number>): boolean =>
  point?.length >= 2 && isCoordinate(point[0]) && isCoordinate(point[1]);

function checkPosition({ x, y }: { x: number; y: number }, name: string): void {
  if (!isCoordinate(x)) throwCoordinateError(x, name, '.x');
  if (!isCoordinate(y)) throwCoordinateError(y, name, '.y');
}

function throwCoordinateError(value: number, name: string, field: string): never {
  throwArgumentError(name + field, value, `a finite number within ±${MAX_COORDINATE}`);
}

const isPositiveSize = (size: number): boolean =>
  typeof size === 'number' && size >= MIN_SIZE && size <= MAX_COORDINATE;

function checkRadius(shape: { radius: number }, name: string): void {
  const { radius } = shape;
  if (!isPositiveSize(radius) && radius !== 0) throwSizeError(radius, `${name}.radius`);
}

/** A side must be 0, or in range and large enough to change the position when added to it. */
function checkSides({ x, y, width, height }: BoxShape, name: string): void {
  if (!(isPositiveSize(width) && x + width > x) && width !== 0) throwSizeError(width, `${name}.width`, x);
  if (!(isPositiveSize(height) && y + height > y) && height !== 0) throwSizeError(height, `${name}.height`, y);
}

function throwSizeError(size: number, name: string, position = 0): never {
  if (isPositiveSize(size)) throwArgumentError(name, size, `a size that is not rounded away when added to ${position}`);
  throwArgumentError(name, size, `0, or a finite number from ${MIN_SIZE} to ${MAX_COORDINATE}`);
}

function checkUnscaled(shape: object, name: string): void {
  const { scale, scaleX, scaleY, offset } = shape as Transformed;
  checkIdentity(scale, 1, name, '.scale');
  checkIdentity(scaleX, 1, name, '.scaleX');
  checkIdentity(scaleY, 1, name, '.scaleY');
  checkIdentity(offset, 0, name, '.offset');
}

function checkUnrotated(shape: object, name: string): void {
  const { angle, rotation } = shape as Transformed;
  checkIdentity(angle, 0, name, '.angle');
  checkIdentity(rotation, 0, name, '.rotation');
}

function checkUnanchored(box: object, name: string): void {
  const { radius, anchor, origin, originX, originY } = box as Transformed;
  checkIdentity(radius, 0, name, '.radius');
  checkIdentity(anchor, 0, name, '.anchor');
  checkIdentity(origin, 0, name, '.origin');
  checkIdentity(originX, 0, name, '.originX');
  checkIdentity(originY, 0, name, '.originY');
}

function checkUntranslated(shape: object, name: string): void {
  const { x, y, position, pos } = shape as Transformed;
  checkIdentity(x, 0, name, '.x');
  checkIdentity(y, 0, name, '.y');
  checkIdentity(position, 0, name, '.position');
  checkIdentity(pos, 0, name, '.pos');
}

/** It is kept this short so that the engine inlines it. */
function checkIdentity(value: unknown, identity: number, name: string, field: string): void {
  if (value !== undefined) checkDefinedIdentity(value, identity, name, field);
}

/** Throws if `value` is anything but `identity`, as a number, an `{ x, y }` or an `[x, y]`. A method is ignored. */
function checkDefinedIdentity(value: unknown, identity: number, name: string, field: string): void {
  if (value === null || typeof value === 'function') return;
  const { x, y, 0: first, 1: second } = value as Record<string, unknown>;
  if ((x ?? first ?? value) !== identity || (y ?? second ?? value) !== identity)
    throwArgumentError(name + field, value, `${identity} or none, as it is not applied to the shape`);
}
