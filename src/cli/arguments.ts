/** Parsers for flag values. */
import { InvalidArgumentError } from 'commander';
import { STAGES } from '../experiments/stages.ts';

/** Timers overflow at 24 days. */
const MAX_POSITIVE = 1e6;
const MAX_VALUES = 32;

export function createIntegerParser(max: number, min = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

export function parsePositiveNumber(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_POSITIVE) return Number(text);
  throw new InvalidArgumentError(`Expected a number above 0, up to ${MAX_POSITIVE}.`);
}

export function createRangeParser(min: number, max: number): (text: string) => number {
  return (text) => {
    if (Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
  };
}

export function parseNonNegativeNumber(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= MAX_POSITIVE) return Number(text) + 0;
  throw new InvalidArgumentError(`Expected a number from 0 to ${MAX_POSITIVE}.`);
}

/** For a flag that may be repeated. */
export const appendValue = (value: string, previous: string[] = []): string[] => [...previous, value];

export function splitList(text: string): string[] {
  return [...new Set(text.split(',').map((item) => item.trim()))];
}

/** Parses comma-separated numbers or choice names. Each repetition of the flag appends one list. */
export function parseValueList(text: string, previous: (number | string)[][] = []): (number | string)[][] {
  const values = splitList(text).map((item) => (item !== '' && Number.isFinite(Number(item)) ? Number(item) : item));
  if (!values.includes('') && values.length <= MAX_VALUES) return [...previous, values];
  throw new InvalidArgumentError(`Expected up to ${MAX_VALUES} values with commas between.`);
}

export function parseCandidateIds(text: string): string[] {
  const knownIds = [...new Set(Object.values(STAGES).flatMap(({ entries }) => entries.map(({ id }) => id)))];
  if (splitList(text).every((id) => knownIds.includes(id))) return splitList(text);
  throw new InvalidArgumentError(`Expected some of ${knownIds.join(', ')}.`);
}
