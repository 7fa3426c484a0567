import type { PairList } from '../kit/broadphase/pair-list.ts';
import { Convex } from '../kit/geometry/convex.ts';
import { collideAabbs } from '../kit/narrowphase/aabb.ts';
import { findContactPoints } from '../kit/narrowphase/contact-points.ts';
import { Manifold, type ContactTest } from '../kit/narrowphase/manifold.ts';
import { reserveRows } from '../kit/buffers.ts';
import { formatCount } from '../support/format.ts';
import { LimitError, LIMITS } from '../support/limits.ts';
import type { Bodies } from './bodies.ts';

const COLUMNS = ['a', 'b', 'key', 'x', 'y', 'normalX', 'normalY', 'depth'] as const;

/** Contact points, one row each. A contact has one or two, in neighbouring rows. */
export class Contacts {
  /** The number of pairs in contact. */
  count = 0;
  rowCount = 0;
  /** Indices of the bodies. The normal points from a to b. */
  a = new Int32Array(0);
  b = new Int32Array(0);
  /** Identifies `b` across ticks: a body's id or a solid's id. */
  key = new Int32Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);
  normalX = new Float64Array(0);
  normalY = new Float64Array(0);
  depth = new Float64Array(0);

  private maxCount: number = LIMITS.contacts;

  clear(bodies: Bodies): void {
    this.count = this.rowCount = 0;
    this.maxCount = Math.max(LIMITS.contacts, LIMITS.contactsPerBody * bodies.count);
  }

  /** Makes room for two points on each of `pairCount` pairs, up to the limit on contacts. */
  reserve(pairCount: number): void {
    reserveRows(this, COLUMNS, 2 * Math.min(pairCount, this.maxCount));
  }

  add(a: number, b: number, key: number, manifold: Manifold): void {
    if (this.count++ === this.maxCount) {
      throw new LimitError(
        `More than ${formatCount(this.maxCount)} pairs are in contact, which is the limit for one tick`,
      );
    }
    if (this.rowCount + 2 > this.a.length) reserveRows(this, COLUMNS, this.rowCount + 2);
    for (let point = 0; point < manifold.pointCount; point++) {
      const row = this.rowCount++;
      this.a[row] = a;
      this.b[row] = b;
      this.key[row] = key;
      this.x[row] = manifold.pointX[point];
      this.y[row] = manifold.pointY[point];
      this.normalX[row] = manifold.normalX;
      this.normalY[row] = manifold.normalY;
      this.depth[row] = manifold.pointDepth[point];
    }
  }
}

/** The narrow phase of a tick: computes the contacts of candidate pairs. */
export class ContactFinder {
  readonly contacts = new Contacts();
  /** The number of pairs whose shapes were tested. `manifold` counts the axes and projections. */
  testCount = 0;
  readonly manifold = new Manifold();
  private readonly test: ContactTest | undefined;
  private readonly shapeA = new Convex();
  private readonly shapeB = new Convex();
  private readonly boxA = new Convex();
  private readonly boxB = new Convex();

  constructor(test: ContactTest | undefined) {
    this.test = test;
  }

  testPairs(bodies: Bodies, { indices, count }: PairList): void {
    this.reset(bodies);
    this.contacts.reserve(count);
    const isFiltered = bodies.filter !== undefined;
    for (let p = 0; p < count; p++) {
      const i = indices[2 * p];
      const j = indices[2 * p + 1];
      if (!isFiltered || bodies.canCollide(i, j)) this.testPair(bodies, i, j);
    }
  }

  /** Tests every pair with a non-static body, without a broad phase. */
  testAllPairs(bodies: Bodies): void {
    this.reset(bodies);
    for (let i = 0; i < bodies.count; i++) {
      for (let j = Math.max(i + 1, bodies.staticCount); j < bodies.count; j++)
        if (bodies.canCollide(i, j)) this.testPair(bodies, i, j);
    }
  }

  private reset(bodies: Bodies): void {
    this.contacts.clear(bodies);
    this.testCount = this.manifold.axes = this.manifold.projections = 0;
  }

  private testPair(bodies: Bodies, i: number, j: number): void {
    const { manifold, test } = this;
    const { boxes } = bodies;
    this.testCount++;
    const a = test ? bodies.getConvex(i, this.shapeA) : this.boxA.setBox(boxes, i);
    const b = test ? bodies.getConvex(j, this.shapeB) : this.boxB.setBox(boxes, j);
    if (!(test ? test(a, b, manifold) : collideAabbs(boxes, i, boxes, j, manifold))) return;
    findContactPoints(a, b, manifold);
    this.contacts.add(i, j, bodies.id[j], manifold);
  }
}
