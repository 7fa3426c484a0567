import * as z from 'zod';
import { getRuleEntry, rules } from '../../sim/rules/registry.ts';
import type { FieldSchemas } from '../../sim/rules/rule.ts';
import type { RuleSpec } from '../../sim/setup.ts';
import { coordinate } from './values.ts';

const KIT: FieldSchemas = {
  z: { array: z.array, boolean: z.boolean, int: z.int, string: z.string, tuple: z.tuple },
  name: z.string().min(1),
  number: coordinate,
  size: coordinate.positive(),
  ticks: z.int().min(0).max(1e6),
};

const ruleSchemas = rules.map(({ id, fields }) => z.strictObject({ type: z.literal(id), ...fields(KIT) }));
export const rule = z.discriminatedUnion(
  'type',
  ruleSchemas as [(typeof ruleSchemas)[0]],
) as unknown as z.ZodType<RuleSpec>;

/** The fields of `spec` that reference a body by id or tag, with their values. */
export function listBodyReferences(spec: RuleSpec): [field: string, name: string][] {
  return Object.entries(getRuleEntry(spec).fields(KIT)).flatMap(([field, schema]) =>
    schema === KIT.name ? [[field, String(spec[field])]] : [],
  );
}
