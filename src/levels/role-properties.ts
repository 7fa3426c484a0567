/** Reads the role that an item's custom properties declare. */
import { findNamedRole, matchesPassableName, normalizeWords } from './role-names.ts';
import { ROLES, type Role } from './types.ts';

export interface Declaration {
  role?: Role;
  /** The roles that a false property rules out. */
  excludedRoles: readonly Role[];
}

export const NO_DECLARATION: Declaration = { excludedRoles: [] };

/** Boolean properties by role, in order of precedence. A name is compared without case, separators or the prefix "is". */
const FLAG_NAMES: [Role, string[]][] = [
  ['oneWay', ['oneway', 'onewayplatform', 'onewaycollision', 'jumpthrough', 'jumpthru', 'semisolid']],
  ['hazard', ['hazard', 'deadly', 'lethal', 'kill', 'kills', 'danger', 'dangerous', 'spike', 'spikes']],
  ['ladder', ['ladder', 'climbable']],
  ['spawn', ['spawn', 'playerstart']],
  ['goal', ['goal', 'exit']],
];
const SOLID_NAMES = ['collides', 'collide', 'solid', 'collision', 'collidable', 'collider', 'blocked', 'bodytype'];
const SENSOR_NAMES = ['sensor', 'trigger'];
const DECLARING_NAMES = new Set(['role', ...FLAG_NAMES.flatMap(([, names]) => names), ...SOLID_NAMES, ...SENSOR_NAMES]);
const TRUE_VALUE = /^(true|1|yes)$/i;
const FALSE_VALUE = /^(false|0+(\.0*)?|no|off|none|sensor|trigger)$/i;

/** The scalar properties and class members as nonempty text, by normalized name. A property overrides a member. */
function normalizeProperties(properties: Record<string, unknown>): Map<string, string> {
  const entries = Object.entries(properties);
  const members = entries.flatMap(([, value]) => (typeof value === 'object' ? Object.entries(value ?? {}) : []));
  const normalized = new Map<string, string>();
  for (const [name, value] of [...members, ...entries]) {
    const text = typeof value === 'object' ? '' : String(value ?? '').trim();
    if (text) normalized.set(normalizeWords(name).replace(/^is ?| /g, ''), text);
  }
  return normalized;
}

/** The text of the property `tag`, unless it is missing or empty. */
export const readTag = (properties: Record<string, unknown>): string | undefined =>
  normalizeProperties(properties).get('tag');

export function readDeclaration(properties: Record<string, unknown>): Declaration {
  const values = normalizeProperties(properties);
  if (DECLARING_NAMES.isDisjointFrom(values)) return NO_DECLARATION;
  const hasValue = (names: string[], pattern: RegExp) => names.some((name) => pattern.test(values.get(name) ?? ''));
  const excludedRoles = FLAG_NAMES.flatMap(([role, names]) => (hasValue(names, FALSE_VALUE) ? role : []));
  const roleText = normalizeWords(values.get('role') ?? '').replaceAll(' ', '');
  const solidText = SOLID_NAMES.map((name) => values.get(name)).find(Boolean);
  // In `collision: "player"`, the value names what collides with the item.
  const namedRole = findNamedRole([solidText ?? '']);
  const role =
    ROLES.find((each) => each.toLowerCase() === roleText) ??
    FLAG_NAMES.find(([, names]) => hasValue(names, TRUE_VALUE))?.[0] ??
    (namedRole === 'spawn' ? undefined : namedRole);
  if (role) return { role, excludedRoles };
  const isPassable = solidText !== undefined && (FALSE_VALUE.test(solidText) || matchesPassableName(solidText));
  if (isPassable || hasValue(SENSOR_NAMES, TRUE_VALUE)) return { excludedRoles: [...excludedRoles, 'solid', 'oneWay'] };
  return { role: solidText === undefined ? undefined : 'solid', excludedRoles };
}
