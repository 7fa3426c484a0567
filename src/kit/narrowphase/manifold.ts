import { FLOAT_ZERO } from '../float-zero.ts';
import type { Convex } from '../geometry/convex.ts';
import type { ContactTrace } from './trace.ts';

/** The contact manifold: the inputs and results of a contact test. It is reused between tests. */
export class Manifold {
  /** Moving b by depth × normal separates the shapes. It is negative for a gap within `contactMargin`. */
  depth = FLOAT_ZERO;
  normalX = FLOAT_ZERO;
  normalY = FLOAT_ZERO;

  /** The contact points, written by `findContactPoints`: one, or two for a face contact. */
  pointCount = 0;
  readonly pointX = new Float64Array(2);
  readonly pointY = new Float64Array(2);
  readonly pointDepth = new Float64Array(2);

  /** Input: shapes less than this far apart count as in contact. At 0, touching is not overlapping. */
  contactMargin = FLOAT_ZERO;
  /** Optional input: an observer of each step. */
  trace: ContactTrace | undefined = undefined;

  /** Counters that the caller resets: the axes tested, and the vertices projected onto them. */
  axes = 0;
  projections = 0;
}

/** Returns whether two shapes overlap. If they do, `out` has the depth and the normal. */
export type ContactTest = (a: Convex, b: Convex, out: Manifold) => boolean;
