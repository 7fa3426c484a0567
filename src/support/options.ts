/** Option specs. Sliders, the scene schema and the help text are all derived from them. */
import { findRuleViolation } from '../kit/options.ts';

interface BaseOption {
  label: string;
  help: string;
  /** Omitted for an option that always applies. */
  appliesIf?(options: OptionValues): boolean;
  /** Automatic tuning skips this option: it is a safety limit, or a trade-off that a short run cannot measure. */
  isUntuned?: boolean;
}

export interface NumberOption extends BaseOption {
  /** The valid range, inclusive. */
  limits: readonly [number, number];
  /** The slider's range, within `limits`. */
  slider: readonly [number, number];
  scale?: 'log';
  integer?: boolean;
  unit?: string;
  /** Omitted if the algorithm chooses a value automatically. */
  default?: number;
  /** The label for an omitted value. The default is "Automatic". */
  unsetLabel?: string;
}

export interface ChoiceOption extends BaseOption {
  /** Label by value. */
  choices: Readonly<Record<string, string>>;
  default: string;
}

export type OptionSpec = NumberOption | ChoiceOption;
export type OptionSpecs = Readonly<Record<string, OptionSpec>>;
export type OptionValues = Readonly<Record<string, number | string | undefined>>;

/** The fields that every catalog entry has. */
export interface CatalogEntry {
  id: string;
  label: string;
  explanation: string;
  options: OptionSpecs;
}

/** Returns an "expected …" message if `value` is invalid for `spec`, else undefined. */
export function validateOption(spec: OptionSpec, value: unknown): string | undefined {
  const expected = findRuleViolation('choices' in spec ? { allowedValues: Object.keys(spec.choices) } : spec, value);
  return expected && `expected ${expected}`;
}

/** Returns the value in `given`, or the default, of each option in `specs` that applies. */
export function resolveOptions(specs: OptionSpecs, given: object): OptionValues {
  const values = given as OptionValues;
  const applicable = Object.entries(specs).filter(([, spec]) => spec.appliesIf?.(values) ?? true);
  return Object.fromEntries(applicable.map(([name, spec]) => [name, values[name] ?? spec.default]));
}

export function findEntry<T extends CatalogEntry>(entries: readonly T[], id: string, kind: string): T {
  const entry = entries.find((candidate) => candidate.id === id);
  if (entry) return entry;
  throw new RangeError(`Unknown ${kind} "${id}": expected one of ${entries.map((known) => known.id).join(', ')}`);
}

/** Returns the union of the entries' options. Entries that share an option's name must share its meaning. */
export function mergeOptionSpecs(entries: readonly CatalogEntry[]): OptionSpecs {
  return Object.fromEntries(entries.flatMap((entry) => Object.entries(entry.options)));
}
