import { expect, test } from 'vitest';
import { createSpace } from '../../src/index.ts';
import { RTree } from '../../src/kit/space/r-tree.ts';
import { Random } from '../../src/support/random.ts';

const createBox = (x, y, width = 10, height = 10) => ({ type: 'box', x, y, width, height });

const areOverlapping = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const LAYOUTS = {
  scattered: (random) => createBox(random.nextInRange(0, 900), random.nextInRange(0, 900)),
  'in a sorted row': (_, step) => createBox(step / 4, 400),
  'at one point': () => createBox(400, 400),
  'long and thin': (random, step) =>
    step % 2 ? createBox(0, random.nextInRange(0, 900), 900, 1) : createBox(random.nextInRange(0, 900), 0, 1, 900),
};

test.each(Object.keys(LAYOUTS))('queries and casts agree with a loop as bodies %s come, move and go', (layout) => {
  const random = new Random(1);
  const space = createSpace();
  const boxesById = new Map();
  const pickId = () => [...boxesById.keys()][Math.floor(random.next() * boxesById.size)];
  // It grows to a tree of three or four levels, and is then emptied.
  for (let step = 0; step < 1500 || boxesById.size > 0; step++) {
    const box = LAYOUTS[layout](random, step);
    const choice = random.next();
    if (boxesById.size === 0 || (step < 1500 && choice < 0.6)) {
      boxesById.set(space.add(box, { kind: step % 5 ? 'solid' : 'sensor' }), box);
    } else if (choice < 0.8) {
      const id = pickId();
      space.remove(id);
      boxesById.delete(id);
    } else {
      const id = pickId();
      const nudged = { ...boxesById.get(id), x: boxesById.get(id).x + 0.5 };
      boxesById.set(id, choice < 0.9 ? box : nudged);
      space.place(id, boxesById.get(id));
    }
    if (step % 50 !== 0) continue;
    const listOverlapping = (area) => [...boxesById.keys()].filter((id) => areOverlapping(boxesById.get(id), area));
    const area = createBox(random.nextInRange(250, 400), random.nextInRange(250, 400), 160, 160);
    expect(space.query(area)).toEqual(listOverlapping(area));
    const hitIds = space.castAll({ ...area, width: 1 }, [159, 0]).map(({ id }) => id);
    expect(hitIds.sort((a, b) => a - b)).toEqual(listOverlapping(area));
  }
  expect(space.query(createBox(-10, -10, 2000, 2000))).toEqual([]);
});

test('an R-tree under constant churn stops growing', () => {
  const tree = new RTree();
  const insertItem = (step) => tree.insert(step % 500, Float64Array.of(step, 0, step + 5, 5));
  for (let step = 0; step < 500; step++) insertItem(step);
  const lengths = [0, 1].map((pass) => {
    for (let step = 500 + 10_000 * pass; step < 10_500 + 10_000 * pass; step++) {
      tree.remove(step % 500);
      insertItem(step);
    }
    return tree.boxes.length;
  });
  expect(lengths[1]).toBe(lengths[0]);
});

test('a move crosses a sensor that was added or placed beside it since its last move', () => {
  const space = createSpace();
  const actor = space.add(createBox(0, 0), { kind: 'actor' });
  const placed = space.add(createBox(500, 0), { kind: 'sensor' });
  expect(space.move(actor, [1, 0]).crossed).toEqual([]);
  const added = space.add(createBox(11, 0), { kind: 'sensor' });
  expect(space.move(actor, [1, 0]).crossed).toEqual([added]);
  space.place(placed, createBox(12.5, 0));
  expect(space.move(actor, [1, 0]).crossed).toEqual([added, placed]);
});

test('a body keeps nothing of one that was removed before it', () => {
  const [used, fresh] = [createSpace(), createSpace()];
  const actor = used.add({ type: 'capsule', start: [0, 0], end: [0, 9], radius: 4 }, { kind: 'actor', data: 'old' });
  used.move(actor, [0, 1], { dropThrough: true, stepHeight: 3, maxSlope: 10, up: [1, 0] });
  used.remove(actor);
  for (const space of [used, fresh]) space.add(createBox(0, 0));
  expect({ ...used.saveState().bodies[0], id: 1 }).toEqual(fresh.saveState().bodies[0]);
});

test('a move without options has the defaults, whatever the move before it had', () => {
  const space = createSpace();
  space.add(createBox(-50, 10, 100, 10));
  const actor = space.add(createBox(0, 0), { kind: 'actor' });
  expect(space.move(actor, [0, 1]).onGround).toBe(true);
  expect(() => space.move(actor, [0, 1], { up: null, stepHeight: -1 })).toThrow(RangeError);
  expect(space.move(actor, [0, 1]).onGround).toBe(true);
  space.restoreState({ ...space.saveState(), up: null });
  expect(space.move(actor, [0, 1]).onGround).toBe(false);
});

test('a ray meets a body as it is after each change of its shape or position', () => {
  const space = createSpace();
  const createCircle = (radius) => ({ type: 'circle', x: 50, y: 0, radius });
  const id = space.add(createCircle(10), { kind: 'actor' });
  const findHitX = () => space.castRay([0, 0], [128, 0]).point[0];
  expect(findHitX()).toBe(40);
  space.place(id, createCircle(20));
  expect(findHitX()).toBe(30);
  space.move(id, [5, 0]);
  expect(findHitX()).toBe(35);
  space.move(id, [0, 16]);
  expect(findHitX()).toBeCloseTo(43, 9);
});

test.each([
  [[0, 5], [100, 0], 0.4],
  [[0, 5], [100, -0], 0.4],
  [[100, 5], [-100, 1e-320], 0.5],
  [[45, 110], [-0, -200], 0.5],
  [[0, 0], [100, 0], 0.4],
  [[45, 5], [0, 0], 0],
])('a ray from %j by %j, with a zero or tiny component, finds its box among others', (from, delta, expectedTime) => {
  const space = createSpace();
  for (let index = 0; index < 40; index++) space.add(createBox(200 + 20 * index, 200));
  const id = space.add(createBox(40, 0));
  expect(space.castRay(from, delta)).toMatchObject({ id, time: expectedTime });
});
