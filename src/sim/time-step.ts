import { Random } from '../support/random.ts';
import type { OptionValues } from '../support/options.ts';
import type { WorldSetup } from './setup.ts';

/** An impact slower than the speed gained from gravity in this many ticks is a resting contact, with no restitution. */
const RESTING_TICKS = 3;

export interface TimeStepState {
  random: number;
  frameTicks: number;
  elapsedTicks: number;
}

/**
 * The time that the current tick simulates.
 *
 * A fixed step is always one tick long. With a variable step, a random frame lasts several ticks: the world stalls
 * during them and then takes one long step, like a game that multiplies by its frame time. In both cases the same time
 * has elapsed at the end of the frame, so lanes stay synchronized.
 */
export class TimeStep {
  /** Steps of this length per second. Dividing by it keeps 3,000 px/s at exactly 50 px; multiplying by `dt` would not. */
  rate = 0;
  dt = 0;
  /** In px/s. Slower impacts do not bounce. */
  restSpeed = 0;
  /** Whether a long frame is in progress, so that nothing moves in this tick. */
  isStalled = false;

  private readonly setup: WorldSetup;
  private readonly spikeChance: number;
  private readonly longestSpike: number;
  private readonly random: Random;
  private frameTicks = 0;
  private elapsedTicks = 0;

  constructor(setup: WorldSetup, { timeStep, spikeChance, longestSpike }: OptionValues) {
    this.setup = setup;
    this.spikeChance = timeStep === 'variable' ? Number(spikeChance) : 0;
    this.longestSpike = Number(longestSpike);
    this.random = new Random(setup.seed);
  }

  advanceTick(): void {
    if (this.elapsedTicks >= this.frameTicks) {
      const isSpike = this.spikeChance > 0 && this.random.next() < this.spikeChance;
      this.frameTicks = isSpike ? Math.ceil(this.random.nextInRange(0.5, 1) * this.longestSpike) : 1;
      this.elapsedTicks = 0;
    }
    this.isStalled = ++this.elapsedTicks < this.frameTicks;
    const { tickRate, gravity } = this.setup;
    this.rate = tickRate / this.frameTicks;
    this.dt = this.frameTicks / tickRate;
    this.restSpeed = RESTING_TICKS * Math.sqrt(gravity[0] * gravity[0] + gravity[1] * gravity[1]) * this.dt;
  }

  save(): TimeStepState {
    return { random: this.random.state, frameTicks: this.frameTicks, elapsedTicks: this.elapsedTicks };
  }

  load({ random, frameTicks, elapsedTicks }: TimeStepState): void {
    this.random.state = random;
    this.frameTicks = frameTicks;
    this.elapsedTicks = elapsedTicks;
  }
}
