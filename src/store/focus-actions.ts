/** Actions that select a body, inspect a pair, step through a tick or seek to another tick. */
import type { StoreApi } from 'zustand/vanilla';
import type { WorldFrame } from '../live/world-frame.ts';
import { inspectPair } from '../inspector/inspected.ts';
import { findNearestBodies, listPickableBodies } from '../live/neighbourhood.ts';
import { canStepThrough } from '../scene/lanes.ts';
import type { Session } from './session.ts';
import type { LabState } from './state.ts';

/** Keyboard selection cycles through this many bodies nearest to the centre of the view. */
const KEYBOARD_CANDIDATE_COUNT = 12;
/** The central fraction of the view in which a fault counts as visible, so that the camera does not move. */
const VISIBLE_FRACTION = 0.8;

export function findLaneWorld({ frame }: LabState, id: number | undefined): WorldFrame | undefined {
  return frame?.worlds[frame.lanes.find((lane) => lane.id === id)?.world ?? 0];
}

export function createFocusActions({ getState: get, setState: set }: StoreApi<LabState>, session: Session) {
  return {
    select: (selected: LabState['selected']): void => set({ selected, stepping: null }),

    selectNext(): void {
      const { camera, selected, scene } = get();
      const lane = selected?.lane ?? scene.lanes[0].id;
      const laneWorld = findLaneWorld(get(), lane);
      const world = laneWorld && listPickableBodies(laneWorld);
      if (!world?.count) return;
      const [x, y] = [camera.x + world.origin, camera.y + world.origin];
      const ids = findNearestBodies(world, [x, y, x, y], KEYBOARD_CANDIDATE_COUNT).map(({ index }) => world.id[index]);
      set({ selected: { id: ids[(ids.indexOf(selected?.id ?? -1) + 1) % ids.length], lane }, stepping: null });
    },

    /** Opens the selected body and body `id` in the inspector. */
    inspect(id: number): void {
      const { selected, scene } = get();
      const world = findLaneWorld(get(), selected?.lane);
      if (!world || !selected) return;
      const [i, j] = [world.id.indexOf(selected.id), world.id.indexOf(id)];
      if (i >= 0 && j >= 0 && i !== j) set({ playing: false, inspected: inspectPair(scene, world, i, j, 'sat') });
    },

    setStepping(stepping: number | null): void {
      if (stepping === null) set({ stepping });
      else if (canStepThrough(get().scene)) set({ stepping, playing: false, selected: null });
    },

    seek(tick: number): void {
      set({ playing: false, stepping: null, focusedFault: null });
      session.seek(tick);
    },

    /** Seeks to a fault's tick, and moves the camera to its position if that is out of view. */
    showFault(focusedFault: NonNullable<LabState['focusedFault']>): void {
      const { camera, maximised } = get();
      const { lane, tick, x, y } = focusedFault;
      const [minX, minY, maxX, maxY] = camera.home;
      const visibleHalfExtent = VISIBLE_FRACTION / camera.zoom / 2;
      const isInView =
        Math.abs(x - camera.x) < visibleHalfExtent * (maxX - minX) &&
        Math.abs(y - camera.y) < visibleHalfExtent * (maxY - minY);
      set({ playing: false, stepping: null, focusedFault, maximised: maximised === null ? null : lane });
      if (!isInView) set({ camera: { ...camera, x, y } });
      session.seek(tick);
    },

    stepBack(): void {
      set({ playing: false, stepping: null });
      session.send((host) => host.stepBack());
    },

    applySettingsNow: (): void => session.send((host) => host.applySettingsNow()),
  };
}
