/** Schemas for running a scene: lanes, input, the recording, sliders, the job and expectations. */
import * as z from 'zod';
import { libraries } from '../../catalog/libraries/registry.ts';
import { broadPhases } from '../../catalog/broad-phases.ts';
import { narrowPhases } from '../../catalog/narrow-phases.ts';
import { formatCount } from '../../support/format.ts';
import { LIMITS } from '../../support/limits.ts';
import { mergeOptionSpecs, type CatalogEntry, type OptionSpec, type OptionValues } from '../../support/options.ts';
import { BUTTONS, type Button } from '../../sim/input.ts';
import { COMMON_OPTIONS } from '../../catalog/motion-options.ts';
import { laneMotions } from '../../catalog/motions.ts';
import { getRuleOptions } from '../../sim/rules/registry.ts';
import { JOB_OPTIONS, type JobType } from '../jobs.ts';
import { LANE_VIEWS, NO_BROAD_PHASE, USER_BROAD_PHASE } from '../vocabulary.ts';
import { length, createOptionSchema, point, rate, tick } from './values.ts';

const listIds = (entries: readonly CatalogEntry[]): string[] => entries.map((entry) => entry.id);

/** Every algorithm's options are fields of the lane, so they persist when its algorithm is switched. */
const laneOptions = Object.entries({
  ...mergeOptionSpecs([...broadPhases, ...libraries, ...narrowPhases, ...laneMotions]),
  ...COMMON_OPTIONS,
  ...getRuleOptions(),
});
export const lane = z.strictObject({
  id: z.int().min(0).optional(),
  label: z.string().min(1).optional(),
  broadPhase: z
    .enum([...listIds(broadPhases), ...listIds(libraries), NO_BROAD_PHASE, USER_BROAD_PHASE])
    .default('grid'),
  narrowPhase: z.enum(listIds(narrowPhases)).default('sat'),
  motion: z.enum(listIds(laneMotions)).default('discrete'),
  pairOrder: z.enum(['fixed', 'found']).optional(),
  ownBucketOnly: z.boolean().optional(),
  view: z.enum(LANE_VIEWS).optional(),
  color: z
    .int()
    .min(0)
    .max(LIMITS.lanes - 1)
    .optional(),
  ...(Object.fromEntries(laneOptions.map(([name, spec]) => [name, createOptionSchema(spec).optional()])) as object),
});

const press = z.strictObject({ tick, hold: z.array(z.enum(Object.keys(BUTTONS) as Button[])) });
export const input = z
  .array(press)
  .refine((script) => script.every((entry, n) => n === 0 || entry.tick > script[n - 1].tick), 'expected rising ticks');

const event = z.union(
  [press, z.strictObject({ tick, drag: z.int().min(0), to: point }), z.strictObject({ tick, drop: z.literal(true) })],
  'expected a tick with one of: hold; drag and to; drop',
);
export const recording = z.strictObject({
  ticks: tick,
  events: z
    .array(event)
    .max(LIMITS.recordedEvents, `the limit is ${formatCount(LIMITS.recordedEvents)} events`)
    .refine((list) => list.every((entry, n) => n === 0 || entry.tick >= list[n - 1].tick), 'expected ticks in order')
    .default([]),
  earlier: z.array(z.strictObject({ until: tick.min(1), lane })).default([]),
});

export const slider = z
  .strictObject({
    label: z.string().min(1),
    body: z.string(),
    field: z.enum(['speed', 'width', 'height']),
    min: z.number().positive(),
    max: rate,
  })
  .refine(({ min, max }) => min < max, 'expected min below max');

const jobs = Object.entries(JOB_OPTIONS).map(([type, specs]) => {
  const fields = Object.entries<OptionSpec>(specs).map(([name, spec]) => [
    name,
    createOptionSchema(spec).default(spec.default),
  ]);
  return z.strictObject({ type: z.literal(type), ...(Object.fromEntries(fields) as object) });
});
export const job = z.discriminatedUnion('type', jobs as [(typeof jobs)[0]]) as unknown as z.ZodType<
  { type: JobType } & OptionValues
>;

const laneIndex = z.int().min(0);
const operand = z.union([
  z.number(),
  z.strictObject({ lane: laneIndex.optional(), value: z.string().optional(), times: z.number().optional() }),
]);
export const expectation = z
  .strictObject({
    says: z.string(),
    tick,
    lane: laneIndex.default(0),
    with: z.record(z.string(), z.union([z.number(), z.string()])).optional(),
    value: z.string(),
    is: z.union([operand, z.string()]).optional(),
    within: length.optional(),
    above: operand.optional(),
    below: operand.optional(),
  })
  .refine((value) => (value.is ?? value.above ?? value.below) !== undefined, 'expected one of is, above, below');
