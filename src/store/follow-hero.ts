/** Keeps the hero in view, in a replay and in a level that is much larger than the camera's home. */
import type { StoreApi } from 'zustand/vanilla';
import { readBounds } from '../kit/geometry/boxes.ts';
import { mergeBounds, type Bounds } from '../kit/geometry/shapes.ts';
import type { Scene } from '../scene/schema.ts';
import { computeLevelBounds, cropAroundHero } from './camera-home.ts';
import { findLaneWorld } from './focus-actions.ts';
import type { Camera } from '../drawing/camera.ts';
import type { LabState } from './state.ts';

/** The central fraction of the view in which the hero moves without moving the camera. */
const DEAD_ZONE = 0.3;
/** The camera follows only if the level exceeds the home view by this ratio on an axis. */
const LARGE_LEVEL_RATIO = 1.45;
/** The central fraction of the view that contains the hero's whole AABB in a replay. */
const REPLAY_SAFE_ZONE = 0.85;

export function followHero({ subscribe, setState }: StoreApi<LabState>): void {
  let trackHero = createHeroTracker();
  subscribe((state, previous) => {
    const { frame, maximised } = state;
    if (state.focusedFault && (state.playing || state.epoch !== previous.epoch)) setState({ focusedFault: null });
    if (state.openCount !== previous.openCount || maximised !== previous.maximised) trackHero = createHeroTracker();
    if (state.focusedFault) return;
    if (frame === previous.frame && maximised === previous.maximised) return;
    const camera = trackHero(state);
    if (camera.x !== state.camera.x || camera.y !== state.camera.y) setState({ camera });
  });
}

/** Returns a function that takes the state of each new frame in turn, and returns the camera for that frame. */
export function createHeroTracker(): (state: LabState) => Camera {
  let lastHero: Bounds | undefined;
  let cachedLevel: { scene: Scene; isLarge: boolean; level: Bounds } | undefined;
  return (state) => {
    const { camera, scene, maximised } = state;
    if (cachedLevel?.scene !== scene)
      cachedLevel = { scene, isLarge: isLargeLevel(scene), level: scene.walls ?? computeLevelBounds(scene) };
    const { isLarge, level } = cachedLevel;
    if (!isLarge && !isReplay(state)) return camera;
    // The lanes share one camera but their heroes may diverge, so it follows the maximised lane, or else the first.
    const hero = findHeroBounds(state, maximised ?? scene.lanes[0].id);
    // The user can pan freely while the hero is stationary.
    const hasMoved = String(hero) !== String(lastHero);
    lastHero = hero;
    if (!hero || !hasMoved) return camera;
    let next = camera;
    if (isLarge) {
      const [x, y] = [0, 1].map((axis) => computeCameraCenter(camera, level, (hero[axis] + hero[axis + 2]) / 2, axis));
      next = { ...camera, x, y };
    }
    return isReplay(state) ? panToContain(next, includeOtherHeroes(state, hero)) : next;
  };
}

export function isLargeLevel(scene: Scene): boolean {
  const { camera } = scene;
  if (!camera) return cropAroundHero(scene) !== undefined;
  const level = computeLevelBounds(scene);
  return [0, 1].some((axis) => level[axis + 2] - level[axis] > LARGE_LEVEL_RATIO * (camera[axis + 2] - camera[axis]));
}

/** A finding opened from the audit, or a scene outside the course with scripted input, such as a finding's file. */
function isReplay({ replayed, scene }: LabState): boolean {
  return replayed !== null || (scene.camera !== undefined && scene.input.length > 0 && !scene.lesson?.topic);
}

/** In scene coordinates. */
function findHeroBounds(state: LabState, laneId: number): Bounds | undefined {
  const world = findLaneWorld(state, laneId);
  const i = world?.id.indexOf(state.scene.bodies.findIndex((body) => body.control)) ?? -1;
  return world && i >= 0 ? (readBounds(world.boxes, i).map((edge) => edge - world.origin) as Bounds) : undefined;
}

const computeSafeSize = ({ home, zoom }: Camera, axis: number): number =>
  (REPLAY_SAFE_ZONE * (home[axis + 2] - home[axis])) / zoom;

/** Extends `hero` by the hero of each other visible lane that fits in the safe zone together with it. */
function includeOtherHeroes(state: LabState, hero: Bounds): Bounds {
  if (state.maximised !== null) return hero;
  return state.scene.lanes.reduce((bounds, { id }) => {
    const merged = mergeBounds(bounds, findHeroBounds(state, id) ?? bounds);
    const fits = [0, 1].every((axis) => merged[axis + 2] - merged[axis] <= computeSafeSize(state.camera, axis));
    return fits ? merged : bounds;
  }, hero);
}

/** Pans by the minimum distance that puts `bounds` inside the safe zone. Larger `bounds` are centred. */
function panToContain(camera: Camera, bounds: Bounds): Camera {
  const [x, y] = [camera.x, camera.y].map((center, axis) => {
    const boundsCenter = (bounds[axis] + bounds[axis + 2]) / 2;
    const slack = Math.max(0, computeSafeSize(camera, axis) - (bounds[axis + 2] - bounds[axis])) / 2;
    return Math.max(boundsCenter - slack, Math.min(boundsCenter + slack, center));
  });
  return { ...camera, x, y };
}

function computeCameraCenter({ home, zoom, x, y }: Camera, level: Bounds, hero: number, axis: number): number {
  const center = [x, y][axis];
  const [min, max] = [level[axis], level[axis + 2]];
  const halfExtent = (home[axis + 2] - home[axis]) / zoom / 2;
  if (2 * halfExtent >= max - min) return center;
  const followedCenter = Math.max(hero - DEAD_ZONE * halfExtent, Math.min(hero + DEAD_ZONE * halfExtent, center));
  // The camera follows a hero that leaves the level's bounds for up to half a view.
  const computeOvershoot = (distance: number): number =>
    Math.max(0, Math.min(2 * distance, distance + DEAD_ZONE * halfExtent, halfExtent));
  const [low, high] = [min - computeOvershoot(min - hero), max + computeOvershoot(hero - max)];
  return Math.max(low + halfExtent, Math.min(high - halfExtent, followedCenter));
}
