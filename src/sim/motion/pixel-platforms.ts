/**
 * Moving platforms for pixel motion. A platform lists its riders before it moves. Then, for each axis, it pushes the
 * bodies in its path to its leading edge, crushes any that are blocked, and carries the riders that it did not push.
 */
import { overlapsBox, copyBox } from '../../kit/geometry/boxes.ts';
import { setAxisDelta, extractWholePixels, movePixels } from '../../kit/movement/pixel-steps.ts';
import { IndexList } from '../../kit/buffers.ts';
import { NO_BODY } from '../bodies.ts';
import type { Motion } from './motion.ts';

/** The bodies that the current platform may move, in index order. */
class Candidates {
  readonly searchArea = new Float64Array(4);
  readonly nearby = new IndexList();
  /** The nearby bodies that stand on the platform. */
  readonly riders = new IndexList();
}

/** Returns a function that moves all kinematic bodies. Without `movesOthers`, they neither push nor carry. */
export function createPixelPlatformMover(movesOthers: boolean): (motion: Motion) => void {
  const candidates = new Candidates();
  return (motion) => movePlatforms(motion, candidates, movesOthers);
}

function movePlatforms(motion: Motion, candidates: Candidates, movesOthers: boolean): void {
  const { nearby, riders } = candidates;
  const { bodies, solids, shape, delta } = motion;
  for (let platform = bodies.staticCount; platform < bodies.solidCount; platform++) {
    motion.selectBody(platform);
    const pixelsX = extractWholePixels(shape, true, delta);
    const pixelsY = extractWholePixels(shape, false, delta);
    motion.commitPosition();
    nearby.length = riders.length = 0;
    if (movesOthers) findNearby(motion, candidates, platform, Math.abs(pixelsX) + Math.abs(pixelsY) + 1);
    if (nearby.length > 0) motion.solidIndex.indexKinematic();
    // The platform must not block the bodies that it moves.
    solids.ignoredBodyId = bodies.id[platform];
    if (pixelsX !== 0) moveAlongAxis(motion, candidates, platform, true, pixelsX);
    if (pixelsY !== 0) moveAlongAxis(motion, candidates, platform, false, pixelsY);
    solids.ignoredBodyId = NO_BODY;
  }
}

function findNearby(
  motion: Motion,
  { searchArea, nearby, riders }: Candidates,
  platform: number,
  distance: number,
): void {
  const { bodies, plan } = motion;
  copyBox(bodies.boxes, platform, searchArea, 0);
  for (let side = 0; side < 4; side++) searchArea[side] += side < 2 ? -distance : distance;
  for (let i = bodies.solidCount; i < bodies.count; i++) {
    if (i === plan.draggedBody || !overlapsBox(searchArea, 0, bodies.boxes, i) || !bodies.canCollide(i, platform))
      continue;
    nearby.push(i);
    motion.selectBody(i);
    if (motion.isCarried(i) && measureGap(motion, platform, false, 1) < 1) riders.push(i);
  }
}

/** Returns the distance along an axis from the selected body to `platform`, or Infinity if it exceeds `pixels`. */
function measureGap(
  { solids, solidIndex, shape, out }: Motion,
  platform: number,
  isX: boolean,
  pixels: number,
): number {
  const solid = solidIndex.getSolid(platform);
  return solids.sweepAgainst(shape, setAxisDelta(out.buffers.probe, isX, pixels), solid)
    ? solid.time * Math.abs(pixels)
    : Infinity;
}

function moveAlongAxis(
  motion: Motion,
  { nearby, riders }: Candidates,
  platform: number,
  isX: boolean,
  pixels: number,
): void {
  const { bodies, solids, shape, out } = motion;
  for (let n = 0, rider = 0; n < nearby.length; n++) {
    const i = nearby.items[n];
    const isRider = rider < riders.length && riders.items[rider] === i;
    if (isRider) rider++;
    motion.selectBody(i);
    // In the platform's frame, the body moves in the opposite direction. The tolerance cancels the sweep's rounding.
    const push = Math.ceil(Math.abs(pixels) - measureGap(motion, platform, isX, -pixels) - 1e-9);
    if (push > 0) {
      const isCrushed = movePixels(solids, shape, isX, Math.sign(pixels) * push, out) !== 0;
      if (isCrushed && !bodies.specs[platform].oneWay) motion.respawnCrushedBody(platform);
    } else if (isRider) movePixels(solids, shape, isX, pixels, out);
    motion.commitPosition();
  }
  (isX ? bodies.x : bodies.y)[platform] += pixels;
  bodies.commitPosition(platform);
}
