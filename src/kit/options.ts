/** The valid values of an option: a number within inclusive `limits`, or one of `allowedValues`. */
export type OptionRule =
  | { limits: readonly [number, number]; integer?: boolean }
  | { allowedValues: readonly string[] };

/** Returns a description of the expected values if `value` violates `rule`, else undefined. */
export function findRuleViolation(rule: OptionRule, value: unknown): string | undefined {
  if ('allowedValues' in rule) {
    return rule.allowedValues.includes(value as string) ? undefined : `one of ${rule.allowedValues.join(', ')}`;
  }
  const [min, max] = rule.limits;
  const isInRange = typeof value === 'number' && value >= min && value <= max;
  if (isInRange && (!rule.integer || Number.isInteger(value))) return undefined;
  if (min === Number.MIN_VALUE) return 'a finite number above 0';
  return `${rule.integer ? 'a whole number' : 'a number'} from ${min} to ${max}`;
}
