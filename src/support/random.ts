import { mixBits } from './hash.ts';

const INCREMENT = 0x9e3779b9;

const toFraction = (state: number): number => (mixBits(state) >>> 0) / 0x100000000;

/** A seeded pseudorandom generator that is identical in every JavaScript engine: an integer hash of a counter. */
export class Random {
  /** The whole state; copy it to snapshot the generator. */
  state: number;

  constructor(seed: number) {
    this.state = mixBits(seed | 0);
  }

  /** Uniform in [0, 1). */
  next(): number {
    this.state = (this.state + INCREMENT) | 0;
    return toFraction(this.state);
  }

  /** What `next` would return after `skipCount` other calls. The state does not change. */
  peek(skipCount: number): number {
    return toFraction((this.state + Math.imul(skipCount + 1, INCREMENT)) | 0);
  }

  nextInRange(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Approximately normal, with mean 0 and standard deviation 1. It sums uniforms, as `Math.log` varies by engine. */
  nextNormal(): number {
    return (this.next() + this.next() + this.next() - 1.5) * 2;
  }
}
