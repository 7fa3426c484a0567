import { mixBits } from '../../support/hash.ts';

/** Painting a pixel more often than this has no visible effect. */
export const MAX_OVERDRAW = 32;
/** In pixels. A shape thinner than this costs too little to be worth counting. */
const MIN_SIDE = 8;
const SLOT_COUNT = 1 << 16;

/**
 * Counts the shapes that have the same colour and about the same size and position. Without a limit, a pile of
 * large bodies covers each pixel thousands of times a frame, which stalls the GPU and the page.
 */
export class OverdrawLimiter {
  private readonly counts = new Uint8Array(SLOT_COUNT);

  clear(): void {
    this.counts.fill(0);
  }

  /** Counts a shape with these screen bounds. Returns false if `MAX_OVERDRAW` similar shapes came before it. */
  tryAdd(left: number, top: number, width: number, height: number, color: number): boolean {
    if (width < MIN_SIDE || height < MIN_SIDE) return true;
    const slot =
      mixBits(mixBits(mixBits(color) + quantizeInterval(left, width)) + quantizeInterval(top, height)) &
      (SLOT_COUNT - 1);
    if (this.counts[slot] === MAX_OVERDRAW) return false;
    this.counts[slot]++;
    return true;
  }
}

/** A hash key for one axis: `size` rounded to a power of two, and `start` rounded to half of that. */
function quantizeInterval(start: number, size: number): number {
  const level = 30 - Math.clz32(size);
  return 32 * (start >> level) + level;
}
