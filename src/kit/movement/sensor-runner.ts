/** The physics of the character in `sensors.ts`: running, jumping and falling. Speeds are in px/tick. */
import {
  getCosine,
  getSine,
  ANGLE_STEPS,
  SENSOR_DIRECTIONS,
  type HeightMap,
  type SensorReading,
} from './height-map.ts';

/** These are multiples of 1/256, as is every product after `toFixedPoint`, so no floating-point rounding occurs. */
const ACCELERATION = 0.046875;
const BRAKING = 0.5;
const TOP_SPEED = 6;
const AIR_ACCELERATION = 0.09375;
const GRAVITY = 0.21875;
const SLOPE_FORCE = 0.125;
const JUMP_SPEED = 6.5;
const SHORT_JUMP_SPEED = 4;
const SLIP_SPEED = 2.5;
/** Above one tile per tick, the character would outrun the range of its sensors. */
const SPEED_LIMIT = 16;
const SLIP_TICKS = 30;
const MAX_SNAP_DISTANCE = 14;

export const toFixedPoint = (value: number): number => Math.trunc(256 * value) / 256 + 0;
const clampSpeed = (speed: number): number => Math.max(-SPEED_LIMIT, Math.min(SPEED_LIMIT, speed));

export const MODES = ['floor', 'right wall', 'ceiling', 'left wall'] as const;
/** Indices into `MODES` and `SENSOR_DIRECTIONS`. */
const DOWN = 0;
const RIGHT = 1;
const UP = 2;
const LEFT = 3;

/** The diagonals belong to the floor and the ceiling. */
export function getGroundMode(angle: number): number {
  const eighth = ANGLE_STEPS / 8;
  if (angle <= eighth || angle >= 7 * eighth) return DOWN;
  if (angle < 3 * eighth) return RIGHT;
  return angle <= 5 * eighth ? UP : LEFT;
}

export interface Probe extends SensorReading {
  kind: 'floor' | 'ceiling' | 'push';
  direction: number;
  /** The sensor's pixel. */
  x: number;
  y: number;
}

export const RUNNER_FIELDS = [
  'x',
  'y',
  'xSpeed',
  'ySpeed',
  'groundSpeed',
  'angle',
  'onGround',
  'isJumping',
  'wasJumpHeld',
  'controlLockTicks',
  'slipCount',
  'visitedModeBits',
  'maxModeCount',
] as const;
export type RunnerState = Record<(typeof RUNNER_FIELDS)[number], number>;

export class SensorRunner {
  /** Owned by the caller, so that it can be saved. All fields start at 0. */
  readonly state: RunnerState;
  /** Half its width and height. */
  readonly radii: [number, number];
  /** From the position of its shape to its centre. */
  centerOffset: readonly [number, number];
  map: HeightMap;
  /** The input: -1, 0 or 1 for left, none or right, and the jump button. */
  inputDirection = 0;
  isJumpHeld = false;
  /** The displacement of the last step, before the sensors corrected it. */
  requestedX = 0;
  requestedY = 0;

  constructor(state: RunnerState, width: number, height: number, map: HeightMap) {
    this.state = state;
    this.centerOffset = this.radii = [Math.max(1, Math.round(width / 2)), Math.max(1, Math.round(height / 2))];
    this.map = map;
  }

  get mode(): number {
    return this.state.onGround ? getGroundMode(this.state.angle) : DOWN;
  }

  step(): void {
    const { state, inputDirection, isJumpHeld } = this;
    const { x, y } = state;
    this.requestedX = this.requestedY = 0;
    if (!state.onGround) this.stepInAir(inputDirection, isJumpHeld);
    else if (isJumpHeld && !state.wasJumpHeld) this.jump();
    else this.stepOnGround(inputDirection);
    // In a gap narrower than the character, the sensors conflict and would let it sink, so the step is undone.
    if (this.hasEnteredGround(x, y))
      Object.assign(state, {
        x,
        y,
        xSpeed: 0,
        ySpeed: 0,
        groundSpeed: 0,
        angle: 0,
        isJumping: 0,
        onGround: state.y >= y ? 1 : 0,
      });
    state.wasJumpHeld = isJumpHeld ? 1 : 0;
    state.visitedModeBits = state.onGround ? state.visitedModeBits | (1 << this.mode) : 0;
    state.maxModeCount = Math.max(
      state.maxModeCount,
      MODES.filter((_, mode) => state.visitedModeBits & (1 << mode)).length,
    );
  }

  /** Reads the two floor or ceiling sensors, which rotate with the ground mode. */
  readSensorPair(kind: 'floor' | 'ceiling'): Probe[] {
    const direction = (this.mode + (kind === 'floor' ? 0 : 2)) & 3;
    return [-1, 1].map((side) => this.readSensor(kind, direction, this.radii[1], side * this.radii[0]));
  }

  /** Reads the push sensor on the side given by `sign`. On flat ground it is lower, so that it detects a step. */
  readPushSensor(sign: number): Probe {
    const { onGround, angle } = this.state;
    const verticalOffset = onGround && angle === 0 ? Math.min(8, this.radii[1] >> 1) : 0;
    return this.readSensor('push', (this.mode + (sign > 0 ? 1 : 3)) & 3, this.radii[0] + 1, verticalOffset);
  }

  /** Reads the last pixel within `length` of the centre along `direction`, at `lateralOffset` along the other axis. */
  private readSensor(kind: Probe['kind'], direction: number, length: number, lateralOffset: number): Probe {
    const [dx, dy] = SENSOR_DIRECTIONS[direction];
    const toPixelOffset = (offset: number): number => (offset > 0 ? offset - 1 : offset);
    const x = Math.floor(this.state.x) + toPixelOffset(dx ? dx * length : lateralOffset);
    const y = Math.floor(this.state.y) + toPixelOffset(dy ? dy * length : lateralOffset);
    return { ...this.map.readSensor(x, y, direction), kind, direction, x, y };
  }

  private readNearestSensor(kind: 'floor' | 'ceiling'): Probe {
    const [a, b] = this.readSensorPair(kind);
    return b.distance < a.distance ? b : a;
  }

  /** Moves the character onto the surface that a sensor has found. */
  private snapToSurface({ direction, distance }: Probe): void {
    const [dx, dy] = SENSOR_DIRECTIONS[direction];
    if (dx) this.state.x = Math.floor(this.state.x) + dx * distance;
    else this.state.y = Math.floor(this.state.y) + dy * distance;
  }

  /** Whether its centre has entered the ground on the segment from x, y to its current position. */
  private hasEnteredGround(x: number, y: number): boolean {
    const dx = this.state.x - x;
    const dy = this.state.y - y;
    const isSolidAt = (fraction: number): boolean =>
      [-1, 0].some((side) =>
        SENSOR_DIRECTIONS.every(
          (_, direction) =>
            this.map.readSensor(Math.floor(x + dx * fraction) + side, Math.floor(y + dy * fraction), direction)
              .distance < 0,
        ),
      );
    const length = Math.abs(dx) + Math.abs(dy);
    for (let distance = length; distance > 0; distance--) if (isSolidAt(distance / length)) return !isSolidAt(0);
    return false;
  }

  private jump(): void {
    const { state } = this;
    state.xSpeed -= toFixedPoint(JUMP_SPEED * getSine(state.angle));
    state.ySpeed -= toFixedPoint(JUMP_SPEED * getCosine(state.angle));
    Object.assign(state, { onGround: 0, isJumping: 1 });
  }

  private stepOnGround(inputDirection: number): void {
    const { state } = this;
    const slope = toFixedPoint(SLOPE_FORCE * getSine(state.angle));
    // It can stand on a gentle slope.
    if (state.groundSpeed !== 0 || Math.abs(slope) > ACCELERATION) state.groundSpeed -= slope;
    state.groundSpeed = clampSpeed(applyInput(state.groundSpeed, state.controlLockTicks > 0 ? 0 : inputDirection));
    state.xSpeed = toFixedPoint(state.groundSpeed * getCosine(state.angle));
    this.requestedX = state.xSpeed;
    state.x += this.requestedX;
    state.ySpeed = toFixedPoint(-state.groundSpeed * getSine(state.angle));
    this.requestedY = state.ySpeed;
    state.y += this.requestedY;

    const wall = state.groundSpeed !== 0 && this.readPushSensor(state.groundSpeed);
    if (wall && wall.distance < 0 && !this.isCurveAhead(wall)) {
      this.snapToSurface(wall);
      state.groundSpeed = state.xSpeed = state.ySpeed = 0;
    }

    const floor = this.readNearestSensor('floor');
    if (Math.abs(floor.distance) <= MAX_SNAP_DISTANCE) {
      this.snapToSurface(floor);
      state.angle = floor.angle;
    } else if (floor.distance > 0) state.onGround = 0;

    if (state.controlLockTicks > 0) state.controlLockTicks--;
    else if (state.onGround && this.mode !== DOWN && Math.abs(state.groundSpeed) < SLIP_SPEED) {
      Object.assign(state, {
        onGround: 0,
        groundSpeed: 0,
        controlLockTicks: SLIP_TICKS,
        slipCount: state.slipCount + 1,
      });
    }
  }

  /**
   * On a slanted wall or ceiling, the push sensor may hit the continuation of the same curve. The far side of a V is a
   * wall.
   */
  private isCurveAhead({ angle }: Probe): boolean {
    if (this.mode === DOWN || this.state.angle % (ANGLE_STEPS / 4) === 0) return false;
    return getCosine(angle - this.state.angle) >= getCosine(ANGLE_STEPS / 8);
  }

  private stepInAir(inputDirection: number, isJumpHeld: boolean): void {
    const { state } = this;
    if (state.isJumping && !isJumpHeld) state.ySpeed = Math.max(state.ySpeed, -SHORT_JUMP_SPEED);
    if (state.xSpeed * inputDirection < TOP_SPEED) state.xSpeed += inputDirection * AIR_ACCELERATION;
    state.xSpeed = clampSpeed(state.xSpeed);
    this.requestedX = state.xSpeed;
    state.x += this.requestedX;
    this.requestedY = clampSpeed(state.ySpeed);
    state.y += this.requestedY;
    state.ySpeed = clampSpeed(state.ySpeed + GRAVITY);
    // In the air the angle returns to 0.
    state.angle =
      state.angle < ANGLE_STEPS / 2
        ? Math.max(0, state.angle - 4)
        : Math.min(ANGLE_STEPS, state.angle + 4) % ANGLE_STEPS;

    for (const sign of [-1, 1]) {
      const wall = this.readPushSensor(sign);
      if (wall.distance >= 0) continue;
      this.snapToSurface(wall);
      if (state.xSpeed * sign > 0) state.xSpeed = 0;
    }
    const surface = this.readNearestSensor(state.ySpeed < 0 ? 'ceiling' : 'floor');
    // A penetration deeper than its speed explains means that it is beside a ledge, and not on it.
    if (surface.distance >= 0 || surface.distance < -(Math.abs(state.ySpeed) + Math.abs(state.xSpeed) + 8)) return;
    this.snapToSurface(surface);
    if (state.ySpeed < 0) state.ySpeed = 0;
    else this.land(surface.angle);
  }

  /** Keeps the component of the velocity along the ground. */
  private land(angle: number): void {
    const { state } = this;
    const groundSpeed = toFixedPoint(state.xSpeed * getCosine(angle)) - toFixedPoint(state.ySpeed * getSine(angle));
    Object.assign(state, {
      angle,
      groundSpeed,
      onGround: 1,
      isJumping: 0,
      ySpeed: toFixedPoint(-groundSpeed * getSine(angle)),
    });
  }
}

/** Friction equals acceleration, and applies only without input. */
function applyInput(speed: number, inputDirection: number): number {
  if (inputDirection === 0) return speed - Math.sign(speed) * Math.min(Math.abs(speed), ACCELERATION);
  if (speed * inputDirection < 0) return speed + inputDirection * BRAKING;
  return speed * inputDirection < TOP_SPEED
    ? inputDirection * Math.min(TOP_SPEED, speed * inputDirection + ACCELERATION)
    : speed;
}
