/** Number and text formatting, shared by the page, the exports and the command line. */
const integerFormat = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const compactFormat = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const threeDigitFormat = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

/** The placeholder for an unknown value, which is distinct from 0. */
export const MISSING = '–';

export function formatCount(count: number): string {
  return Number.isNaN(count) ? MISSING : integerFormat.format(count);
}

/** Formats a count in full below ten million, and from there in compact notation, such as 200M. */
export function formatCompactCount(count: number): string {
  return count >= 1e7 ? compactFormat.format(count) : formatCount(count);
}

export function formatNumber(value: number): string {
  return Math.abs(value) < 100 ? threeDigitFormat.format(value + 0) : formatCount(value);
}

/** Formats a distance. Below 0.001 it uses exponent notation, so that rounding errors stay readable. */
export function formatGap(gap: number): string {
  return gap > 0 && gap < 0.001 ? gap.toExponential(1) : formatNumber(gap);
}

export function formatRatio(ratio: number): string {
  return `${ratio < 9.95 ? ratio.toFixed(1) : formatCount(ratio)}×`;
}

const SINGULAR_UNITS: Readonly<Record<string, string>> = { ticks: 'tick', degrees: 'degree' };

export function formatQuantity({ unit }: { unit?: string }, value: number): string {
  if (unit === '%') return `${formatNumber(100 * value)}%`;
  const number = formatNumber(value);
  if (!unit || unit === '×') return number + (unit ?? '');
  return `${number} ${(number === '1' && SINGULAR_UNITS[unit]) || unit}`;
}

/** Quotes a label, which makes any text a singular noun phrase inside a sentence. */
export const quoteText = (text: string): string => `“${text}”`;

export function formatList(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

export function pluralizeNoun(count: number, noun: string, pluralNoun = `${noun}s`): string {
  return `${formatCount(count)} ${formatCount(count) === '1' ? noun : pluralNoun}`;
}

/** Converts a camelCase name to words: `cellSize` gives "cell size". */
export function toWords(name: string): string {
  return name.replace(/[A-Z]/g, ' $&').toLowerCase();
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Replaces with spaces the control characters and code points that a terminal interprets or XML forbids. */
export function toPrintable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}

export function formatMs(ms: number): string {
  return ms < 0.001 ? `${(1000 * ms).toPrecision(2)} µs` : formatInMs(ms);
}

/** As `formatMs`, but never in µs, for the values beside an axis in ms. */
export function formatInMs(ms: number): string {
  return `${ms >= 100 ? integerFormat.format(ms) : ms.toPrecision(ms >= 1 ? 3 : 2)} ms`;
}

/** Formats two times in one unit, which is that of the smaller time. */
export function formatMsPair(firstMs: number, secondMs: number): string[] {
  const times = [firstMs, secondMs];
  if (Math.min(...times) >= 0.001) return times.map(formatMs);
  return times.map((ms) => `${ms >= 0.01 ? integerFormat.format(1000 * ms) : (1000 * ms).toPrecision(2)} µs`);
}

/** Formats a time for a ranking. It has three significant digits, because two could show a gap of 9% as one of 17%. */
export function formatMedian(ms: number): string {
  return ms < 0.01 ? `${(1000 * ms).toPrecision(3)} µs` : formatMedianInMs(ms);
}

/** As `formatMedian`, but never in µs, for the values beside an axis in ms. */
export function formatMedianInMs(ms: number): string {
  return `${ms >= 100 ? integerFormat.format(ms) : ms.toPrecision(3)} ms`;
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${formatNumber(bytes / 1e3)} kB` : `${formatNumber(bytes / 1e6)} MB`;
}

/** Describes the type of a value from user code, for an error message. */
export const describeValueType = (value: unknown): string =>
  value === null || value === undefined
    ? String(value)
    : `a value of type ${Object.prototype.toString.call(value).slice(8, -1)}`;

/** Lowercases the first letter of `label` for use inside a sentence, unless it starts an acronym such as "AABB". */
export const toMidSentence = (label: string): string =>
  label.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
