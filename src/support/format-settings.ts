/**
 * Settings as text. A setting is always `label = value`, and inside a sentence it is quoted, so that no label or value
 * can change the sentence's grammar.
 */
import { formatList, quoteText, formatQuantity } from './format.ts';
import type { OptionSpecs, OptionValues } from './options.ts';

/** The fields of an option's spec that its formatting depends on. */
export interface SettingSpec {
  label: string;
  unit?: string;
  choices?: Readonly<Record<string, string>>;
}

type Value = number | string;

export function formatValue(spec: SettingSpec, value: Value): string {
  return typeof value === 'number' ? formatQuantity(spec, value) : (spec.choices?.[value] ?? value);
}

/** `Cell size = 32 px`, for a table cell, a caption or a list. */
export function formatSetting(spec: SettingSpec, value: Value): string {
  return `${spec.label} = ${formatValue(spec, value)}`;
}

/** Formats every entry of `values` that is defined and has a spec in `specs`. */
export function formatSettings(specs: OptionSpecs, values: OptionValues): string {
  return Object.entries(specs)
    .flatMap(([name, spec]) => (values[name] === undefined ? [] : formatSetting(spec, values[name])))
    .join(', ');
}

/** Formats several values of one option. A unit of more than one character follows only the last value. */
function formatValues(spec: SettingSpec, values: readonly Value[]): string[] {
  const leadingSpec = spec.unit && spec.unit.length > 1 ? { label: spec.label } : spec;
  return values.map((value, n) => formatValue(n < values.length - 1 ? leadingSpec : spec, value));
}

/** One option at each of `values`, as a noun phrase. A choice's label may contain commas, so each is quoted separately. */
export function quoteSetting(spec: SettingSpec, ...values: Value[]): string {
  if (spec.choices) return formatList(values.map((value) => quoteText(formatSetting(spec, value))));
  return quoteText(formatSetting(spec, formatList(formatValues(spec, values))));
}

/** One numeric option from `low` to `high`, as a noun phrase. */
export function quoteSettingRange(spec: SettingSpec, low: number, high: number): string {
  return quoteSetting(spec, formatValues(spec, low < high ? [low, high] : [high]).join(' to '));
}

/** The entries of `values` that differ from their defaults in `specs`. */
export function omitDefaults(specs: OptionSpecs, values: OptionValues): OptionValues {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== specs[name]?.default));
}
