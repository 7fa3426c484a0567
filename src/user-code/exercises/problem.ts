/** The interface between the judge and an exercise, and helpers that validate a user's result. */
import { describeValueType, formatList } from '../../support/format.ts';
import { InvalidResultError } from '../result.ts';
import type { Case } from './cases.ts';
import type { Answer } from './verdict.ts';

export interface Problem<Result> {
  cases(): Iterable<Case>;
  /** Whether `input` meets the statement's preconditions. Other cases are skipped. */
  meetsPreconditions?(input: Case): boolean;
  getArguments(input: Case): unknown[];
  /** Throws an InvalidResultError if `value` has the wrong type. */
  read(value: unknown, input: Case): Result;
  /** Returns one correct result. */
  solve(input: Case): Result;
  /** Describes why `result` is wrong, or returns undefined if it is one of the correct results. */
  findMistake(result: Result, input: Case): string | undefined;
  show(result: Result, input: Case): Answer;
  /** Large cases, on which the code's steps are limited. */
  workloads?(): Iterable<{ layout: string; input: Case }>;
}

/** Much larger than rounding error, and much smaller than the difference between any two distinct results. */
const TOLERANCE = 1e-6;

export const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE;

/** Keeps enough digits to distinguish two numbers that differ by more than `TOLERANCE`. */
export const formatResultNumber = (value: number): string => String(Number(value.toFixed(7)));

export const formatFields = (fields: object): string =>
  `{ ${Object.entries(fields)
    .map(([name, value]) => `${name}: ${formatResultNumber(value)}`)
    .join(', ')} }`;

export function formatValue(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return `the text "${value.slice(0, 40)}"`;
  if (Array.isArray(value)) return 'an array';
  if (describeValueType(value) !== describeValueType({})) return describeValueType(value);
  const names = Object.keys(value as object).slice(0, 6);
  return names.length > 0 ? `an object with ${formatList(names).slice(0, 80)}` : 'an empty object';
}

export function createResultError(value: unknown, expected: string): InvalidResultError {
  const advice = value === undefined ? ' Does every path through the function end in a return?' : '';
  return new InvalidResultError(`It returned ${formatValue(value)}, but should return ${expected}.${advice}`);
}

/** Returns the fields in `names`, and ignores any other field of `value`. */
export function readFields<Name extends string>(value: unknown, names: Name[], expected: string): Record<Name, number> {
  if (typeof value !== 'object' || value === null || names.some((name) => !(name in value)))
    throw createResultError(value, expected);
  const entries = names.map((name) => [name, (value as Record<Name, unknown>)[name]] as const);
  for (const [name, field] of entries) {
    if (Number.isFinite(field)) continue;
    const advice = Number.isNaN(field) ? ' NaN comes from 0 / 0, 0 * Infinity, or arithmetic on undefined.' : '';
    throw new InvalidResultError(`Its ${name} is ${formatValue(field)}, but should be a finite number.${advice}`);
  }
  return Object.fromEntries(entries) as Record<Name, number>;
}
