/** Constants of the scene format. They are separate from the schema, so that the worker need not load zod. */
import type { BodyKind } from '../sim/body-spec.ts';

/** A lane's `broadPhase` when every pair goes straight to the narrow phase. */
export const NO_BROAD_PHASE = 'none';
/** A lane's `broadPhase` when it is the scene's own `algorithm`. */
export const USER_BROAD_PHASE = 'own';
export const LANE_VIEWS = ['structure', 'contacts', 'motion'] as const;
export const INSPECTOR_VIEWS = ['aabb', 'sat', 'minkowski', 'gjk', 'sweep'] as const;

export function getBodyKind(body: { kind?: BodyKind; static?: boolean; path?: object; control?: object }): BodyKind {
  return body.kind ?? (body.static ? 'static' : body.path ? 'kinematic' : body.control ? 'actor' : 'dynamic');
}

export function hasBodyNamed(bodies: readonly { id?: string; tags?: string[] }[], name: string): boolean {
  return bodies.some(({ id, tags }) => id === name || tags?.includes(name));
}
