import type * as z from 'zod';
import { formatCount, formatNumber } from '../support/format.ts';
import { LIMITS } from '../support/limits.ts';
import { InputError } from '../support/input-error.ts';
import { computePoolSize } from '../sim/emitter-spec.ts';
import { computeGeneratedRegion } from './generate.ts';
import { completeLanes } from './lanes.ts';
import { sceneSchema, type Scene, type ValidatedScene } from './schema.ts';
import { countBodies } from './sources.ts';

/** An invalid scene field. The editor has its own label for `path`, so it uses `reason` instead of `message`. */
export class FieldError extends InputError {
  readonly path: PropertyKey[];
  readonly reason: string;

  constructor(path: PropertyKey[], reason: string) {
    const location = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
    super(`${location.replace(/^\./, '') || 'the scene'}: ${reason}`);
    this.path = path;
    this.reason = reason;
  }
}

/** Validates `data` and fills in its defaults. Throws a `FieldError` that names the field and the cause. */
export function parseScene(data: unknown, maxBodies: number = LIMITS.bodiesInBrowser): Scene {
  checkBodyCount(data, maxBodies);
  const result = sceneSchema.safeParse(data, { error: describeExpectation, reportInput: true });
  if (!result.success) {
    const [first, ...others] = result.error.issues;
    const more = others.length > 0 ? ` (and ${formatCount(others.length)} more)` : '';
    throw new FieldError(first.path, describeIssue(first) + more);
  }
  checkSourceBodyCount(result.data, maxBodies);
  const { generator } = result.data;
  if (generator && Math.max(...computeGeneratedRegion(generator)) > LIMITS.coordinate) {
    throw new FieldError(
      ['generator'],
      `its world reaches beyond ${formatCount(LIMITS.coordinate)}, the limit for coordinates`,
    );
  }
  return { ...result.data, lanes: completeLanes(result.data.lanes) };
}

/** Throws the `FieldError` of `parseScene` if the valid `scene` exceeds `maxBodies`. */
export function checkSceneSize(scene: Scene, maxBodies: number): void {
  checkBodyCount(scene, maxBodies);
  checkSourceBodyCount(scene, maxBodies);
}

/** Runs before the schema, which would otherwise copy every body first. */
function checkBodyCount(data: unknown, maxBodies: number): void {
  const { bodies, generator, footage } = (data ?? {}) as {
    bodies?: unknown;
    generator?: { count?: unknown };
    footage?: { ids?: unknown };
  };
  const getLength = (list: unknown): number => (Array.isArray(list) ? list.length : 0);
  const listedCount = getLength(bodies) + getLength(footage?.ids);
  const generatedCount = typeof generator?.count === 'number' ? generator.count : 0;
  if (listedCount + generatedCount <= maxBodies) return;
  throw new FieldError(
    generatedCount > listedCount ? ['generator', 'count'] : ['bodies'],
    `${formatCount(listedCount + generatedCount)} bodies, and the limit is ${formatCount(maxBodies)}`,
  );
}

/** Throws a `FieldError` that names the largest group or emitter, if the scene can exceed `maxBodies`. */
export function checkSourceBodyCount(scene: ValidatedScene, maxBodies: number): void {
  const total = countBodies(scene);
  if (total <= maxBodies) return;
  const groups = (scene.groups ?? []).map(({ name, count }, index) => ({
    path: ['groups', index, 'count'],
    count,
    subject: `the group "${name}" has`,
  }));
  const emitters = (scene.emitters ?? []).map((emitter, index) => ({
    path: ['emitters', index],
    count: computePoolSize(emitter, scene.tickRate),
    subject: `the emitter "${emitter.name}", at rate ${formatNumber(emitter.rate)} × lifetime ${formatNumber(emitter.lifetime)}, has up to`,
  }));
  const [largest] = [...groups, ...emitters].sort((a, b) => b.count - a.count);
  if (!largest) return;
  throw new FieldError(
    largest.path,
    `${largest.subject} ${formatCount(largest.count)} of the scene's ${formatCount(total)} bodies, and the limit is ${formatCount(maxBodies)}`,
  );
}

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  int: 'a whole number',
  boolean: 'true or false',
  string: 'text',
};

function describeExpectation(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `expected one of ${issue.values.join(', ')}`;
    case 'invalid_union':
      return issue.discriminator
        ? `expected one of ${(issue.options as string[]).join(', ')}`
        : 'expected a number or a reference to a value';
    case 'too_small':
      return `expected ${issue.inclusive === false ? 'more than' : 'at least'} ${issue.minimum}${getSizeUnit(issue.origin)}`;
    case 'too_big':
      return `expected at most ${issue.maximum}${getSizeUnit(issue.origin)}`;
    case 'unrecognized_keys':
      return `unknown field ${issue.keys.slice(0, 5).map(formatInput).join(', ')}`;
    default:
      return undefined;
  }
}

function getSizeUnit(origin: string): string {
  return origin === 'array' ? ' items' : origin === 'string' ? ' character' : '';
}

function describeIssue({ message, input, code }: z.core.$ZodIssue): string {
  if (input === undefined && (code === 'invalid_type' || code === 'invalid_value'))
    return `${message}, but it is missing`;
  const isPrimitive = input === null || ['number', 'string', 'boolean'].includes(typeof input);
  return isPrimitive && !message.includes(' is "') ? `${message}, found ${formatInput(input)}` : message;
}

function formatInput(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}
