/** Formats the inspector's numbers, with a precision that depends on the pair's size. */
import type { Point } from '../kit/geometry/shapes.ts';
import { computePairBounds, type Pair } from './pair.ts';
import { getLongestSide } from '../drawing/vectors.ts';

/** A nonzero `value` that would round to 0 is shown with one significant digit instead. */
export function formatFixed(value: number, decimals: number): string {
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
  const text = value.toFixed(decimals);
  return (Number(text) === 0 && value !== 0 ? value.toPrecision(1) : text).replaceAll('-', '−');
}

export function formatNormal(normal: Point): string {
  return `(${normal.map((part) => formatFixed(Math.round(100 * part) / 100, 2)).join(', ')})`;
}

export class LengthFormatter {
  private readonly decimals: number;
  private readonly tolerance: number;

  constructor(pair: Pair) {
    this.decimals = Math.max(1, Math.min(12, 2 - Math.floor(Math.log10(getLongestSide(computePairBounds(pair))))));
    this.tolerance = 1e-12 * Math.max(...computePairBounds(pair).map(Math.abs));
  }

  /** An overlap depth, negative for a gap. A gap that is only the rounding error of the coordinates becomes 0. */
  roundGap(depth: number): number {
    return depth < 0 && depth > -this.tolerance ? 0 : depth;
  }

  formatNumber(value: number): string {
    return formatFixed(value, this.decimals);
  }

  formatLength(value: number): string {
    return `${this.formatNumber(value)} px`;
  }

  formatPoint([x, y]: Point): string {
    return `(${this.formatNumber(x)}, ${this.formatNumber(y)}) px`;
  }
}

export interface Contact {
  depth: number;
  normal: Point;
}

export function createVerdict(
  contact: Contact | null,
  lengths: LengthFormatter,
): { verdict: string; collides: boolean } {
  return {
    verdict: contact ? `Overlapping by ${lengths.formatLength(contact.depth)}` : 'Not overlapping',
    collides: !!contact,
  };
}
