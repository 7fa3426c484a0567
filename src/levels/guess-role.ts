/** Tiled and LDtk have no notion of a role. This derives one for an item from its own and its layer's properties and names. */
import type { RoleGuess } from './level-map.ts';
import {
  findNamedRole,
  matchesDecorativeName,
  matchesEntityName,
  matchesPassableName,
  matchesPlayerName,
  matchesSolidName,
} from './role-names.ts';
import { NO_DECLARATION, type Declaration } from './role-properties.ts';
import type { Role } from './types.ts';

export interface LayerEvidence {
  declaration: Declaration;
  /** The role that the name of the layer, or of an enclosing group, denotes. */
  namedRole?: Role;
  /** The layer scrolls at another rate than the level, so it has no fixed position in it. */
  hasParallax: boolean;
}

export interface ItemEvidence {
  /** Its class, name and tags. */
  names: readonly string[];
  declaration?: Declaration;
  hasCollisionShapes?: boolean;
  /** It has a position but no area. */
  isMarker?: boolean;
}

/** `groupRole` is the result for the enclosing group. */
export function findLayerRole(names: readonly string[], groupRole?: Role): Role | undefined {
  const ownRole = findNamedRole(names) ?? (names.some(matchesSolidName) ? 'solid' : undefined);
  return ownRole ?? (names.some(matchesDecorativeName) ? undefined : groupRole);
}

/** The first candidate that no property rules out decides. Without one, the role is `none` and has no `reason`. */
export function guessRole(item: ItemEvidence, layer: LayerEvidence): RoleGuess {
  const { role, excludedRoles } = item.declaration ?? NO_DECLARATION;
  if (role) return { role, reason: 'a property', isDeclared: true };
  const layerRole = layer.declaration.role;
  const isAllowed = (candidate: Role): boolean =>
    !excludedRoles.includes(candidate) && !(item.isMarker && (candidate === 'solid' || candidate === 'oneWay'));
  if (layerRole && isAllowed(layerRole)) return { role: layerRole, reason: "the layer's property", isDeclared: true };
  const allExcludedRoles = [...excludedRoles, ...layer.declaration.excludedRoles];
  const guess = getCandidates(item, layer).find(
    (each) => isAllowed(each.role) && !allExcludedRoles.includes(each.role),
  );
  if (guess) return guess;
  if (allExcludedRoles.includes('solid')) return { role: 'none', reason: 'a property', isDeclared: true };
  return item.isMarker ? { role: 'none', reason: 'it has no area', isDeclared: true } : { role: 'none' };
}

/** A layer has many objects but few distinct names, and matching a name takes dozens of regular expressions. */
const candidatesByLayer = new WeakMap<LayerEvidence, Map<string, RoleGuess[]>>();

function getCandidates(item: ItemEvidence, layer: LayerEvidence): readonly RoleGuess[] {
  const candidatesByKey = candidatesByLayer.getOrInsertComputed(layer, () => new Map());
  // A number is only a separator between words, so "coin 1" and "coin 2" share a key.
  const key = JSON.stringify([item.hasCollisionShapes, item.names.map((name) => name.replace(/\d+/g, '0'))]);
  return candidatesByKey.getOrInsertComputed(key, () => listCandidates(item, layer));
}

function listCandidates(item: ItemEvidence, { namedRole: layerRole, hasParallax }: LayerEvidence): RoleGuess[] {
  const names = item.names.filter(Boolean);
  const candidates: RoleGuess[] = [];
  const ownRole = hasParallax ? undefined : findNamedRole(names);
  if (ownRole) candidates.push({ role: ownRole, reason: 'its name', isPlayer: matchesPlayerName(names) });
  const isSolidName = names.some(matchesSolidName);
  if (
    !isSolidName &&
    names.some((name) => matchesEntityName(name) || matchesPassableName(name)) &&
    layerRole === 'solid'
  )
    candidates.push({ role: 'none', reason: 'its name' });
  // A layer such as "Player" often holds other entities too.
  if (layerRole && (layerRole !== 'spawn' || names.length === 0))
    candidates.push({ role: layerRole, reason: "the layer's name" });
  if (hasParallax) return candidates;
  if (isSolidName || ownRole === 'oneWay') candidates.push({ role: 'solid', reason: 'its name' });
  if (layerRole === 'oneWay') candidates.push({ role: 'solid', reason: "the layer's name" });
  if (item.hasCollisionShapes && !names.some(matchesEntityName))
    candidates.push({ role: 'solid', reason: 'its collision shapes' });
  return candidates;
}
