/** Pointer actions in a viewport, and their keyboard equivalents. */
import type { StoreApi } from 'zustand/vanilla';
import type { createEditActions } from './edit-actions.ts';
import { findLaneWorld } from './focus-actions.ts';
import type { LabState } from './state.ts';

type DragActions = Pick<ReturnType<typeof createEditActions>, 'dragBody' | 'releaseBody'>;

export function createPointerActions({ getState: get, setState: set }: StoreApi<LabState>, drag: DragActions) {
  /** Aims the scene's queries, if it has any. */
  function aimQueries(x: number, y: number): void {
    if (get().scene.job) set({ aim: [x, y] });
  }

  return {
    aimQueries,

    /**
     * Moves the selected body by (dx, dy). With no selection it moves the query aim, which starts at the camera's
     * centre.
     */
    nudge(dx: number, dy: number): void {
      const { selected, camera, aim } = get();
      if (!selected) {
        const [x, y] = aim ?? [camera.x, camera.y];
        return aimQueries(x + dx, y + dy);
      }
      const world = findLaneWorld(get(), selected.lane);
      const i = world?.id.indexOf(selected.id) ?? -1;
      if (!world || i < 0) return;
      drag.dragBody(selected.id, world.x[i] - world.origin + dx, world.y[i] - world.origin + dy);
      drag.releaseBody(selected.id, dx, dy);
    },
  };
}
