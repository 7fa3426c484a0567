/** `findPairs` with a collision filter, against hand-written loops and npm libraries that skip the same pairs. */
import Flatbush from 'flatbush';
import { loadLibraries } from '../../src/catalog/libraries/load.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { broadPhaseIds, createBroadPhase } from '../../src/index.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { overlapsBox } from '../../src/kit/geometry/boxes.ts';
import { measureMs } from '../../src/measure/clock.ts';
import { Random } from '../../src/support/random.ts';
import { findFastest, printTimes } from './broad-phases.ts';
import { computeChecksum, measureRounds } from './measure.ts';
import { createLibraryPeer } from './peers.ts';
import { printSpeedUp } from './report.ts';

const WORLD_SIZE = [800, 600];
const SCHEDULE = { rounds: 9, warmUp: 4 };
const FRAMES_PER_ROUND = 60;

const PLAYER = { category: 1, mask: 2 | 8, size: 12, speed: 3 };
const ENEMY = { category: 2, mask: 1 | 4, size: 24, speed: 1 };
const PLAYER_BULLET = { category: 4, mask: 2, size: 8, speed: 6 };
const ENEMY_BULLET = { category: 8, mask: 1, size: 8, speed: 3 };
const LAYERS = [PLAYER, ENEMY, PLAYER_BULLET, ENEMY_BULLET];
/** The layers that meet, as indices into LAYERS, with the smaller first. */
const LINKS = [
  [0, 1],
  [1, 2],
  [0, 3],
];

/** `counts` is by layer, and `target` is the default's speed-up over the fastest library. */
const SHOOTERS = [
  { name: 'all bullets aimed at enemies', counts: [1, 60, 3000, 0], isShuffled: false, target: 5 },
  { name: 'a sixth of the bullets aimed at enemies', counts: [1, 60, 500, 2500], isShuffled: false, target: 5 },
  { name: 'the same, reordered in each frame', counts: [1, 60, 500, 2500], isShuffled: true, target: 2 },
  { name: 'a horde', counts: [1, 2000, 10_000, 40_000], isShuffled: false, target: 2 },
];

function* generateFrames({ counts, isShuffled }) {
  const random = new Random(1);
  const bodies = LAYERS.flatMap((layer, n) =>
    Array.from({ length: counts[n] }, () => ({
      layer,
      position: WORLD_SIZE.map((side) => random.nextInRange(0, side)),
      velocity: WORLD_SIZE.map(() => random.nextInRange(-layer.speed, layer.speed)),
    })),
  );
  // A larger crowd has smaller bodies, so that they cover the same area.
  const scale = Math.min(1, Math.sqrt(3061 / bodies.length));
  for (;;) {
    for (const body of bodies)
      body.position = WORLD_SIZE.map((side, axis) => (body.position[axis] + body.velocity[axis] + side) % side);
    for (let i = bodies.length - 1; isShuffled && i > 0; i--) {
      const j = Math.floor(random.nextInRange(0, i + 1));
      [bodies[i], bodies[j]] = [bodies[j], bodies[i]];
    }
    yield {
      boxes: Float64Array.from(
        bodies.flatMap(({ layer: { size }, position: [x, y] }) => [x, y, x + scale * size, y + scale * size]),
      ),
      filter: {
        categories: Uint32Array.from(bodies, ({ layer }) => layer.category),
        masks: Uint32Array.from(bodies, ({ layer }) => layer.mask),
      },
      // A game has a list for each layer anyway, so hand-written code gets these outside the clock.
      members: LAYERS.map((layer) => Uint32Array.from(bodies.keys().filter((i) => bodies[i].layer === layer))),
    };
  }
}

function addPairsByLoops(boxes, few, many, pairs) {
  for (const i of few) {
    const minX = boxes[4 * i];
    const minY = boxes[4 * i + 1];
    const maxX = boxes[4 * i + 2];
    const maxY = boxes[4 * i + 3];
    for (let n = 0; n < many.length; n++) {
      const j = many[n];
      if (minX < boxes[4 * j + 2] && maxX > boxes[4 * j] && minY < boxes[4 * j + 3] && maxY > boxes[4 * j + 1])
        pairs.add(i, j);
    }
  }
}

/** Indexes `few`, and makes a query for each of `many`. A single box needs no index. */
function addPairsByFlatbush(boxes, few, many, pairs) {
  if (few.length === 1) return addPairsByLoops(boxes, few, many, pairs);
  if (few.length === 0 || many.length === 0) return;
  const index = new Flatbush(few.length, 4);
  for (const i of few) index.add(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]);
  index.finish();
  let j = 0;
  const handleResult = (slot) => {
    if (overlapsBox(boxes, few[slot], boxes, j)) pairs.add(few[slot], j);
    return false;
  };
  for (j of many) index.search(boxes[4 * j], boxes[4 * j + 1], boxes[4 * j + 2], boxes[4 * j + 3], handleResult);
}

function createHandWritten(addPairs) {
  const pairs = new PairList();
  return ({ boxes, members }) => {
    pairs.clear();
    for (const [few, many] of LINKS) addPairs(boxes, members[few], members[many], pairs);
    return pairs.view();
  };
}

const withFilter =
  ({ findPairs }) =>
  ({ boxes, filter }) =>
    findPairs(boxes, 0, filter);

/** Milliseconds per frame, by candidate and round. Throws unless all candidates find the same pairs in every frame. */
function measureShooter(candidates, shooter) {
  const names = Object.keys(candidates);
  const frames = generateFrames(shooter);
  const frameCount = shooter.counts[1] > 60 ? 3 : FRAMES_PER_ROUND;
  const times = measureRounds(names, SCHEDULE, () => {
    const sequence = Array.from({ length: frameCount }, () => frames.next().value);
    const current = structuredClone(sequence[0]);
    const checksums = [];
    return (name) => {
      let ms = 0;
      let found;
      sequence.forEach(({ boxes, filter, members }, n) => {
        // A game has just written these arrays, so they are in the CPU cache.
        current.boxes.set(boxes);
        current.filter.categories.set(filter.categories);
        current.filter.masks.set(filter.masks);
        members.forEach((list, layer) => current.members[layer].set(list));
        ms += measureMs(performance, () => (found = candidates[name](current)));
        if (computeChecksum(found) !== (checksums[n] ??= computeChecksum(found)))
          throw new Error(`${name} found different pairs from the other candidates in frame ${n}`);
      });
      return ms / frameCount;
    };
  });
  return Object.fromEntries(names.map((name, n) => [name, times[n]]));
}

export async function benchShooter() {
  await loadLibraries(libraries.map(({ id }) => id));
  for (const shooter of SHOOTERS) {
    const peers = {
      ...Object.fromEntries(libraries.map(({ id }) => [id, withFilter(createLibraryPeer(id))])),
      'flatbush by hand, few indexed': createHandWritten(addPairsByFlatbush),
      'flatbush by hand, many indexed': createHandWritten((boxes, few, many, pairs) =>
        few.length === 1 ? addPairsByLoops(boxes, few, many, pairs) : addPairsByFlatbush(boxes, many, few, pairs),
      ),
    };
    const times = measureShooter(
      {
        ...Object.fromEntries(broadPhaseIds.map((id) => [id, withFilter(createBroadPhase(id))])),
        ...peers,
        'hand-written loops': createHandWritten(addPairsByLoops),
      },
      shooter,
    );
    const fastestPeer = findFastest(times, Object.keys(peers));
    printTimes(
      shooter.name,
      shooter.counts.reduce((a, b) => a + b),
      times,
    );
    printSpeedUp('  auto over hand-written loops', times.auto, times['hand-written loops'], 1);
    printSpeedUp(`  auto over ${fastestPeer}`, times.auto, times[fastestPeer], shooter.target);
  }
}
