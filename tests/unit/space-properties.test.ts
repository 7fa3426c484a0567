/** A space in random enclosures, against an oracle that shares no code with it. */
import { describe, expect, test } from 'vitest';
import { createSpace } from '../../src/index.ts';
import { Random } from '../../src/support/random.ts';
import {
  measurePathDistance,
  computeReferenceBounds,
  createEnclosure,
  createDistanceFunction,
  filterNearPath,
  createRandomShape,
} from '../helpers/enclosures.ts';
import { createCircle } from '../helpers/shapes.ts';

/** The environment variable raises it for a longer search. */
const ENCLOSURE_COUNT = Number(process.env.ENCLOSURES ?? 60);

function createFixture(seed, origin) {
  const enclosure = createEnclosure(seed, origin);
  const space = createSpace({ tiles: enclosure.tiles });
  const solids = [...enclosure.tileSolids, ...enclosure.shapes.map((shape) => ({ id: space.add(shape), shape }))];
  const { random, middle, width } = enclosure;
  const pick = (list) => list[Math.floor(random.next() * list.length)];
  const measureGap = (shape, among = solids) =>
    Math.min(...filterNearPath(shape, [0, 0], among).map((solid) => createDistanceFunction(shape, solid.shape)()));
  const pickCoordinate = (fraction) => middle + random.nextInRange(-fraction, fraction) * width;
  const pickDelta = () => {
    const speed = pick([1, 5, 40, 1000]);
    return [0, 1].map(() => speed * pick([0, 1, -1, random.nextInRange(-1, 1), random.nextInRange(-1, 1)]));
  };
  function addActor() {
    const shapes = Array.from({ length: 20 }, () =>
      createRandomShape(random, pickCoordinate(0.08), pickCoordinate(0.08), 12),
    );
    const shape = shapes.find((candidate) => measureGap(candidate) > 0.01);
    return shape && space.add(shape, { kind: 'actor' });
  }
  return {
    ...enclosure,
    space,
    solids,
    pick,
    gapOf: measureGap,
    somewhere: pickCoordinate,
    anyMove: pickDelta,
    addActor,
  };
}

test('while actors are added and removed, `crossed` equals brute force', () => {
  const { random } = createEnclosure(1, 0);
  const space = createSpace();
  const add = () =>
    space.add(createCircle(random.nextInRange(0, 400), random.nextInRange(0, 400), 4), { kind: 'actor' });
  const ids = Array.from({ length: 80 }, add);
  let crossings = 0;
  for (let n = 0; n < 100 * ENCLOSURE_COUNT; n++) {
    const [id, from] = [ids[n % 80], space.shapeOf(ids[n % 80])];
    const [dx, dy] = [from.x, from.y].map((at) => random.nextInRange(-9, 9) + (200 - at) / 50);
    const expected = ids.filter((other) => {
      const { x, y } = space.shapeOf(other);
      const time = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy)));
      return other !== id && Math.hypot(from.x + time * dx - x, from.y + time * dy - y) < 8;
    });
    expect(String(space.move(id, [dx, dy]).crossed.sort())).toBe(String(expected.sort()));
    crossings += expected.length;
    if (n % 37 === 0) {
      space.remove(id);
      ids[n % 80] = add();
    }
  }
  expect(crossings).toBeGreaterThan(10 * ENCLOSURE_COUNT);
});

describe.each([
  { origin: 0, rounding: 1e-9, touch: 1e-6 },
  { origin: 1e6, rounding: 1e-8, touch: 1e-5 },
  { origin: -9e8, rounding: 1e-6, touch: 2e-3 },
])('at $origin', ({ origin, rounding, touch }) => {
  test('an actor never escapes, never ends inside a solid, and never stops on a free path', () => {
    const [faults, counts] = [[], { hits: 0, free: 0, grazes: 0, ground: 0 }];
    for (let seed = 0; seed < ENCLOSURE_COUNT; seed++) {
      const {
        space,
        solids,
        pick,
        gapOf: measureGap,
        anyMove: pickDelta,
        addActor,
        containsBounds,
      } = createFixture(seed, origin);
      const id = addActor();
      const options = pick([
        {},
        { up: null },
        { stepHeight: 5, snapDistance: 4 },
        { up: [0.6, 0.8], maxSlope: 30, stepHeight: 3 },
      ]);
      let normal;
      for (let n = 0; id && n < 60; n++) {
        // One move in three runs along the face that was hit last, where only rounding can block it.
        const length = pick([-30, -2, 2, 30]);
        const delta = normal && n % 3 === 0 ? [-normal[1] * length, normal[0] * length] : pickDelta();
        const from = space.shapeOf(id);
        const { moved, hits, onGround } = space.move(id, delta, options);
        const [to, reportFault] = [space.shapeOf(id), (message) => faults.push(`seed ${seed}, move ${n}: ${message}`)];
        normal = hits.at(-1)?.normal ?? normal;
        const gap = measureGap(to);
        const minDistance = Math.min(
          ...filterNearPath(from, delta, solids).map(
            ({ shape }) => measurePathDistance(from, delta, shape).minDistance,
          ),
        );
        const [offX, offY] = [moved[0] - delta[0], moved[1] - delta[1]];
        const isSnapped =
          onGround && Math.abs(offX) <= touch && offY > 0 && offY <= (options.snapDistance ?? 0) + touch;
        if (!containsBounds(computeReferenceBounds(to))) reportFault('escaped');
        if (gap < -rounding) reportFault(`ended ${-gap} inside`);
        if (minDistance > -rounding / 1000 && Math.hypot(offX, offY) > 10 * touch && !isSnapped)
          reportFault('stopped, though free');
        if (minDistance < -touch && hits.length === 0 && !options.stepHeight) reportFault('hit nothing');
        if ((onGround || (hits.length > 0 && moved.every((part) => part === 0))) && gap > touch)
          reportFault(`has a gap of ${gap} to its contact`);
        if (hits.some(({ time }, k) => !(time >= (hits[k - 1]?.time ?? 0) && time <= 1)))
          reportFault('times out of order');
        counts.hits += +(hits.length > 0);
        counts.free += +(minDistance > touch);
        counts.grazes += +(Math.abs(minDistance) < rounding);
        counts.ground += +onGround;
      }
    }
    expect(faults.slice(0, 10)).toEqual([]);
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(2 * ENCLOSURE_COUNT);
  });

  test('a moving solid never pushes an actor through or into a wall, and reports each crush', () => {
    const [faults, counts] = [[], { moved: 0, crushed: 0 }];
    for (let seed = 0; seed < ENCLOSURE_COUNT; seed++) {
      const {
        space,
        random,
        gapOf: measureGap,
        anyMove: pickDelta,
        addActor,
        containsBounds,
        somewhere: pickCoordinate,
      } = createFixture(seed, origin);
      const id = addActor();
      const platform = space.add(createRandomShape(random, pickCoordinate(0.4), pickCoordinate(0.4), 60));
      const gapToPlatform = () => createDistanceFunction(space.shapeOf(id), space.shapeOf(platform))();
      for (let n = 0; id && n < 40; n++) {
        const [before, wasClear] = [computeReferenceBounds(space.shapeOf(id)), gapToPlatform() > -rounding];
        // The first move may have to leave the platform, which has not moved yet.
        if (n === 0 && !wasClear) break;
        const towards = [0, 1].map(
          (axis) => (before[axis] - computeReferenceBounds(space.shapeOf(platform))[axis]) * random.nextInRange(0, 1.5),
        );
        const { crushed } = space.move(platform, n % 4 === 3 ? pickDelta() : towards);
        const reportFault = (message) => faults.push(`seed ${seed}, move ${n}: ${message}`);
        if (wasClear && crushed.length === 0 && gapToPlatform() < -touch) reportFault('is in the platform, uncrushed');
        counts.moved += +(String(before) !== String(computeReferenceBounds(space.shapeOf(id))));
        counts.crushed += crushed.length;
        if (n % 2 === 0) {
          const delta = pickDelta();
          const { moved } = space.move(id, delta, { up: null });
          if (Math.hypot(...moved) > Math.hypot(...delta) + 100 * touch) reportFault('moved further than delta');
          if (n % 4 === 0) space.move(id, pickDelta());
        }
        if (!containsBounds(computeReferenceBounds(space.shapeOf(id)))) reportFault('escaped');
        if (measureGap(space.shapeOf(id)) < -rounding) reportFault('ended in a wall');
      }
    }
    expect(faults.slice(0, 10)).toEqual([]);
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(ENCLOSURE_COUNT / 2);
  });

  test('a solid in free space crushes no actor, and pushes one by the minimum distance', () => {
    let pushes = 0;
    for (let seed = 0; seed < 10 * ENCLOSURE_COUNT; seed++) {
      const random = new Random(seed);
      const space = createSpace();
      const from = createRandomShape(
        random,
        origin + random.nextInRange(-60, 60),
        origin + random.nextInRange(-60, 60),
        60,
      );
      const start = createRandomShape(random, origin, origin, 14);
      if (createDistanceFunction(from, start)() < touch) continue;
      const delta = [0, 1].map((axis) => (origin - computeReferenceBounds(from)[axis]) * random.nextInRange(0, 3));
      const [solid, actor] = [space.add(from), space.add(start, { kind: 'actor' })];
      expect(space.move(solid, delta, { up: null }).crushed, `seed ${seed}`).toEqual([]);
      const isHit = measurePathDistance(from, delta, start).minDistance < 0;
      if (isHit)
        expect(
          Math.abs(measurePathDistance(from, delta, space.shapeOf(actor)).minDistance),
          `seed ${seed}`,
        ).toBeLessThan(touch);
      else expect(space.shapeOf(actor), `seed ${seed}`).toEqual(start);
      pushes += +isHit;
    }
    expect(pushes).toBeGreaterThan(ENCLOSURE_COUNT);
  });

  test('casts and queries equal brute force', () => {
    const counts = { hits: 0, misses: 0, found: 0 };
    for (let seed = 0; seed < ENCLOSURE_COUNT; seed++) {
      const { space, solids, random, somewhere: pickCoordinate, anyMove: pickDelta } = createFixture(seed, origin);
      for (let n = 0; n < 12; n++) {
        const [x, y, delta] = [pickCoordinate(0.7), pickCoordinate(0.7), pickDelta()];
        const shape = n % 2 ? createRandomShape(random, x, y, 20) : createCircle(x, y, 0);
        const hit = n % 2 ? space.castShape(shape, delta) : space.castRay([x, y], delta);
        const paths = filterNearPath(shape, delta, solids).map((solid) => ({
          ...solid,
          ...measurePathDistance(shape, delta, solid.shape),
        }));
        const hitSolids = paths.filter(({ minDistance }) => minDistance < 0).sort((a, b) => a.time - b.time);
        expect(Boolean(hit), `seed ${seed}, cast ${n}`).toBe(hitSolids.length > 0);
        counts[hit ? 'hits' : 'misses']++;
        if (hit) {
          const length = Math.hypot(...delta);
          const simultaneous = hitSolids.filter(({ time }) => Math.abs(time - hitSolids[0].time) * length <= touch);
          expect(Math.abs(hit.time - hitSolids[0].time) * length, `seed ${seed}, cast ${n}`).toBeLessThan(touch);
          // A step along the normal opens the gap by as much.
          const measureNormalError = ({ shape: other }) => {
            const at = (by) =>
              createDistanceFunction(
                shape,
                other,
              )(...delta.map((part, axis) => part * hit.time + by * hit.normal[axis]));
            return Math.abs((at(0.1) - at(0)) / 0.1 - 1);
          };
          // From inside tiles the normal leads out of all of them, which space.test.ts checks.
          if (hit.id !== null || hit.time > 0)
            expect(
              Math.min(...simultaneous.filter(({ id }) => id === hit.id).map(measureNormalError)),
              `seed ${seed}, cast ${n}`,
            ).toBeLessThan(0.01);
        }
        const inside = solids
          .filter(({ id, shape: other }) => id && createDistanceFunction(shape, other)() < 0)
          .map(({ id }) => id);
        expect(space.query(shape)).toEqual(inside);
        counts.found += inside.length;
      }
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(ENCLOSURE_COUNT);
  });
});
