/** Formats numbers, lists and results for the figures' sentences. */

const LIST_FORMAT = new Intl.ListFormat('en-GB');

/** Rounds to three decimals, but never rounds a nonzero `value` to 0. */
export function formatNumber(value: number): string {
  return String(Number(Math.abs(value) < 0.001 ? value.toPrecision(1) : value.toFixed(3)));
}

export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count || 'no'} ${count === 1 ? singular : plural}`;
}

export function formatBoxList(indices: number[]): string {
  if (indices.length === 0) return 'no boxes';
  const list = LIST_FORMAT.format(indices.toSorted((a, b) => a - b).map(String));
  return `${indices.length === 1 ? 'box' : 'boxes'} ${list}`;
}

/** Names the direction of an axis-aligned normal. */
export function formatDirection([x, y]: number[]): string {
  if (x !== 0) return x > 0 ? 'right' : 'left';
  return y > 0 ? 'down' : 'up';
}

export function describePairs(pairs: number[][]): string {
  if (pairs.length === 0) return 'No boxes overlap.';
  const list = pairs.map(([i, j]) => `${i} with ${j}`).join(', ');
  return `${formatCount(pairs.length, 'pair overlaps', 'pairs overlap')}: ${list}.`;
}

/** The last sentence of a broad phase's steps. */
export function describeTestCount(testCount: number, boxCount: number): string {
  const pairCount = (boxCount * (boxCount - 1)) / 2;
  return `The search is over. It tested ${formatCount(testCount, 'pair')} of boxes, where brute force tests all ${pairCount}.`;
}
