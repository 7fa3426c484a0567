/** The error type for invalid input, and helpers that build its messages. */
import { formatCount } from './format.ts';

/** Invalid user input. `message` names the location and the cause, and is shown to the user unchanged. */
export class InputError extends Error {}

/** Runs `callback`, and prefixes the message of any `InputError` that it throws with `context`. */
export function withErrorContext<T>(context: string, callback: () => T): T {
  try {
    return callback();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${context}: ${error.message}`) : error;
  }
}

/** Formats an input value for a message, in at most 60 characters. */
export function quoteValue(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

/** Joins the first `maxCount` names with commas, and counts the rest. */
export function formatNames(names: readonly string[], maxCount = 20): string {
  const remainder = names.length > maxCount ? ` and ${formatCount(names.length - maxCount)} more` : '';
  return names.slice(0, maxCount).join(', ') + remainder;
}

/** The index of `value` in `choices`, preferring an exact match to a case-insensitive one. `noun` names it in the error. */
export function findChoiceIndex(noun: string, choices: readonly string[], value: string): number {
  if (choices.includes(value)) return choices.indexOf(value);
  const index = choices.findIndex((choice) => choice.toLowerCase() === value.toLowerCase());
  if (index >= 0) return index;
  throw new InputError(`there is no ${noun} ${quoteValue(value)}: expected one of ${formatNames(choices)}`);
}
