/** Detects a hero that falls without end, in a game whose bounds and direction of gravity are unknown. */
import type { FaultEvent } from '../../detectors/faults.ts';

/** In seconds: a longer fall has left the level. */
const MAX_FALL_SECONDS = 10;
/** In seconds: the states later in a fall are not archived, since an endless fall would fill the archive. */
const MAX_ARCHIVED_FALL_SECONDS = 2;

/** The current fall: its length so far, the `y` at which the hero last stood, and the `x` at which it last crossed that height. */
export interface FallState {
  ticks: number;
  x: number;
  y: number;
}

interface Hero {
  x: number;
  y: number;
  velocityY: number;
  isOnGround: boolean;
  tick: number;
}

export class FallMonitor {
  /** The sign of a falling hero's y velocity, or 0 until it has once landed with no button pressed. */
  downSign = 0;
  private readonly tickRate: number;
  private readonly state: FallState = { ticks: 0, x: 0, y: 0 };
  /** The y velocity of the last tick if the hero was airborne with no button pressed, and otherwise 0. */
  private idleVelocityY = 0;

  constructor(tickRate: number) {
    this.tickRate = tickRate;
  }

  get isInLongFall(): boolean {
    return this.state.ticks > MAX_ARCHIVED_FALL_SECONDS * this.tickRate;
  }

  /** Returns a `leftLevel` fault, positioned where the hero fell below its last ground, once the fall is too long. */
  checkTick({ x, y, velocityY, isOnGround, tick }: Hero, buttons: number): FaultEvent | undefined {
    const { state } = this;
    if (isOnGround) {
      this.downSign ||= Math.sign(this.idleVelocityY);
      state.y = y;
    }
    // A jump and a walk into one gap leave the ground far apart, but both pass its height in the gap.
    // This must not depend on `downSign`, which may be unknown in the search and known in the replay.
    const offsetY = y - state.y;
    if (offsetY * (offsetY - velocityY) <= 0) state.x = x;
    this.idleVelocityY = !isOnGround && buttons === 0 ? velocityY : 0;
    state.ticks = !isOnGround && velocityY * this.downSign > 0 ? state.ticks + 1 : 0;
    if (state.ticks < MAX_FALL_SECONDS * this.tickRate) return undefined;
    return { fault: 'leftLevel', tick, body: 0, x: state.x, y: state.y };
  }

  saveState(): FallState {
    return { ...this.state };
  }

  restoreState(state: FallState): void {
    Object.assign(this.state, state);
    this.idleVelocityY = 0;
  }
}
