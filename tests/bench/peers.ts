/** Adapters from other libraries to `findPairs`, each with the fastest usage that we know. */
import { Quadtree, Rectangle } from '@timohausmann/quadtree-ts';
import { DynamicTree, Settings } from 'planck';
import RBush from 'rbush';
import { createLibraryIndex } from '../../src/catalog/libraries/load.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { isSameBox } from '../../src/kit/broadphase/scan-boxes.ts';
import { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { overlapsBox } from '../../src/kit/geometry/boxes.ts';
import type { BroadPhase } from '../../src/index.ts';

type Peer = Pick<BroadPhase, 'findPairs'>;

/** The lab's own lane for a library, which must have been loaded. */
export function createLibraryPeer(id: string, options: object = {}): Peer {
  const index = createLibraryIndex(
    libraries.find((library) => library.id === id)!,
    options,
  );
  if (typeof index === 'string') throw new Error(index);
  const pairs = new PairList();
  const work = new WorkCounters();
  return {
    findPairs(boxes, staticCount = 0, filter) {
      index.update(boxes, staticCount, work, filter);
      index.collect(pairs, work);
      return pairs.view();
    },
  };
}

/**
 * Rebuilt every frame, as its README advises, with enough levels for the count. Each box is queried before its
 * insertion.
 */
export function createQuadtreePeer(side: number): Peer {
  const tree = new Quadtree<Rectangle<number>>({
    x: -400,
    y: -400,
    width: side + 800,
    height: side + 800,
    maxObjects: 16,
    maxLevels: 10,
  });
  const items: Rectangle<number>[] = [];
  const pairs = new PairList();
  return {
    findPairs(boxes) {
      tree.clear();
      pairs.clear();
      for (let i = 0; i < boxes.length / 4; i++) {
        const item = (items[i] ??= new Rectangle({ x: 0.5, y: 0.5, width: 0.5, height: 0.5, data: i }));
        item.x = boxes[4 * i];
        item.y = boxes[4 * i + 1];
        item.width = boxes[4 * i + 2] - item.x;
        item.height = boxes[4 * i + 3] - item.y;
        for (const { data: j = 0 } of tree.retrieve(item)) if (overlapsBox(boxes, i, boxes, j)) pairs.add(i, j);
        tree.insert(item);
      }
      return pairs.view();
    },
  };
}

/** Keeps the tree and its pairs across frames. A changed box is removed, inserted and queried. */
export function createRbushPeer(): Peer {
  const tree = new RBush<{ minX: number; minY: number; maxX: number; maxY: number; i: number }>();
  const items: ReturnType<typeof tree.all> = [];
  const pairs = new PairList();
  let previousBoxes = new Float64Array(0);
  let hasMoved = new Uint8Array(0);
  return {
    findPairs(boxes) {
      if (previousBoxes.length === 0)
        [previousBoxes, hasMoved] = [boxes.map(() => NaN), new Uint8Array(boxes.length / 4)];
      for (let i = 0; i < hasMoved.length; i++) {
        hasMoved[i] = isSameBox(boxes, i, previousBoxes, i) ? 0 : 1;
        if (!hasMoved[i]) continue;
        if (items[i]) tree.remove(items[i]);
        items[i] = { minX: boxes[4 * i], minY: boxes[4 * i + 1], maxX: boxes[4 * i + 2], maxY: boxes[4 * i + 3], i };
        tree.insert(items[i]);
      }
      previousBoxes.set(boxes);
      removeMovedPairs(pairs, hasMoved);
      for (let i = 0; i < hasMoved.length; i++) {
        if (!hasMoved[i]) continue;
        for (const { i: j } of tree.search(items[i]))
          if ((j < i || !hasMoved[j]) && overlapsBox(boxes, i, boxes, j)) pairs.add(i, j);
      }
      return pairs.view();
    },
  };
}

function removeMovedPairs(pairs: PairList, hasMoved: Uint8Array): void {
  const { indices, count } = pairs;
  pairs.clear();
  for (let offset = 0; offset < 2 * count; offset += 2)
    if (!hasMoved[indices[offset]] && !hasMoved[indices[offset + 1]]) pairs.add(indices[offset], indices[offset + 1]);
}

/**
 * Follows planck's world: pairs of fat AABBs persist, an unchanged box is skipped, and only a reinserted proxy is
 * queried. Its default margin assumes metres, so it is set to a quarter of a box, as in our dynamic tree.
 */
export function createPlanckPeer(): Peer {
  Settings.aabbExtension = 2.5;
  const tree = new DynamicTree<number>();
  const proxies: number[] = [];
  const neighbours = new PairList();
  const pairs = new PairList();
  const aabb = { lowerBound: { x: 0.5, y: 0.5 }, upperBound: { x: 0.5, y: 0.5 } };
  const step = { x: 0.5, y: 0.5 };
  let previousBoxes = new Float64Array(0);
  let hasMoved = new Uint8Array(0);

  function moveProxies(boxes: Float64Array): void {
    if (previousBoxes.length === 0) [previousBoxes, hasMoved] = [boxes.slice(), new Uint8Array(boxes.length / 4)];
    for (let i = 0; i < hasMoved.length; i++) {
      hasMoved[i] = 0;
      if (i < proxies.length && isSameBox(boxes, i, previousBoxes, i)) continue;
      aabb.lowerBound.x = boxes[4 * i];
      aabb.lowerBound.y = boxes[4 * i + 1];
      aabb.upperBound.x = boxes[4 * i + 2];
      aabb.upperBound.y = boxes[4 * i + 3];
      step.x = boxes[4 * i] - previousBoxes[4 * i];
      step.y = boxes[4 * i + 1] - previousBoxes[4 * i + 1];
      if (i < proxies.length) {
        hasMoved[i] = Number(tree.moveProxy(proxies[i], aabb, step));
      } else {
        proxies.push(tree.createProxy(aabb, i));
        hasMoved[i] = 1;
      }
    }
    previousBoxes.set(boxes);
  }

  function updateNeighbours(): void {
    removeMovedPairs(neighbours, hasMoved);
    let i = 0;
    const addNeighbour = (proxy: number): boolean => {
      const j = tree.getUserData(proxy);
      if (j < i || !hasMoved[j]) neighbours.add(i, j);
      return true;
    };
    for (; i < hasMoved.length; i++) if (hasMoved[i]) tree.query(tree.getFatAABB(proxies[i]), addNeighbour);
  }

  return {
    findPairs(boxes) {
      moveProxies(boxes);
      updateNeighbours();
      const { indices, count } = neighbours;
      pairs.clear();
      for (let offset = 0; offset < 2 * count; offset += 2)
        if (overlapsBox(boxes, indices[offset], boxes, indices[offset + 1]))
          pairs.add(indices[offset], indices[offset + 1]);
      return pairs.view();
    },
  };
}
