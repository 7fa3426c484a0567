import { findEntry, type CatalogEntry } from '../support/options.ts';
import { collideGjk } from '../kit/narrowphase/gjk.ts';
import type { ContactTest } from '../kit/narrowphase/manifold.ts';
import { collideSat } from '../kit/narrowphase/sat.ts';

export interface NarrowPhaseEntry extends CatalogEntry {
  /** The test on exact shapes. Without one, every body collides as its bounding box. */
  test?: ContactTest;
}

export const narrowPhases: readonly NarrowPhaseEntry[] = [
  {
    id: 'aabb',
    label: 'AABB',
    explanation: 'Treats every body as its bounding box. Exact only for axis-aligned boxes.',
    options: {},
  },
  {
    id: 'sat',
    label: 'SAT',
    explanation: 'Looks for an edge that separates the two shapes. If none does, they overlap.',
    options: {},
    test: collideSat,
  },
  {
    id: 'gjk',
    label: 'GJK',
    explanation: 'Walks across the Minkowski difference towards the origin. If that is inside, EPA finds the depth.',
    options: {},
    test: collideGjk,
  },
];

export function getNarrowPhaseEntry(id: string): NarrowPhaseEntry {
  return findEntry(narrowPhases, id, 'narrow phase');
}
