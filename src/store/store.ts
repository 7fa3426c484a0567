import { createStore, type StoreApi } from 'zustand/vanilla';
import { applyLaneChange, createNextLane, completeLanes, getLaneLabels, getNextLaneId } from '../scene/lanes.ts';
import { DEFAULT_PRESET, findPreset } from '../scene/presets.ts';
import type { Lane, Scene } from '../scene/schema.ts';
import { LIMITS } from '../support/limits.ts';
import type { OptionValues } from '../support/options.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { BUTTONS, type Button } from '../sim/input.ts';
import { createCamera, zoomAboutPoint } from '../drawing/camera.ts';
import { Drafts } from './drafts.ts';
import { createEditActions } from './edit-actions.ts';
import { createFocusActions } from './focus-actions.ts';
import { followHero } from './follow-hero.ts';
import { updateLaneLabels } from './lane-labels.ts';
import { persistUserCode } from './persist-user-code.ts';
import { createPointerActions } from './pointer-actions.ts';
import { SavedAuditSettings } from './saved-audit-settings.ts';
import type { FrameView } from '../live/culling/view.ts';
import { Session } from './session.ts';
import type { KeyValueStorage } from './storage.ts';
import { DEFAULT_LAYERS, RUN_OUTPUT, SPEEDS, type LabState } from './state.ts';
import { createToastActions, type ToastActions } from './toasts.ts';
import { createWorkspaceActions } from './workspace-actions.ts';
import { WorkspaceCache } from './workspace-cache.ts';
import { createWorkingState } from './workspace.ts';

export type Actions = ReturnType<typeof createActions> & ReturnType<typeof createWorkspaceActions>;

export interface LabStore {
  state: StoreApi<LabState>;
  actions: Actions;
  /** Resolves once the stored user code and audit settings are loaded. */
  restored: Promise<void>;
  hasUnsavedChanges(): boolean;
  /** Starts writing all that is unsaved, for a page that is being left or hidden. */
  flush(): void;
  close(): void;
}

interface StartOptions {
  preset?: string | null;
  playing: boolean;
  isEmbedded?: boolean;
}

/** Creates the state of one lab and the worker session that runs it. It does not depend on React. */
export function createLabStore(factory: WorkerFactory, storage: KeyValueStorage, start: StartOptions): LabStore {
  const requestedPreset = findPreset(start.preset ?? DEFAULT_PRESET);
  const { name, scene } = requestedPreset ?? findPreset(DEFAULT_PRESET)!;
  const isEmbedded = start.isEmbedded ?? false;
  const state = createStore<LabState>(() => ({
    ...createWorkingState(scene),
    ...RUN_OUTPUT,
    preset: name,
    epoch: 0,
    openCount: 0,
    drafts: [],
    toasts: [],
    isStoragePersistent: false,
    isEmbedded,
    isWelcomeShown: !start.preset && !isEmbedded,
    screen: 'lanes',
    isAuditRequested: false,
    filesToOpen: null,
    trustedCode: null,
    buttons: 0,
    playing: start.playing,
    layers: DEFAULT_LAYERS,
    isDrawerOpen: null,
    notice: requestedPreset ? null : `There is no preset called "${start.preset}".`,
    realTimeRatio: 1,
  }));
  const session = new Session(state, factory);
  const drafts = new Drafts(state, storage);
  const cache = new WorkspaceCache(storage, ({ state: { draft } }) => !isEmbedded && !drafts.isDeleted(draft));
  const auditSettings = new SavedAuditSettings(storage);
  const toasts = createToastActions(state);
  const workspaces = createWorkspaceActions(state, { session, drafts, cache, auditSettings, toasts });
  followHero(state);

  async function restore(): Promise<void> {
    if (isEmbedded) return;
    await Promise.all([persistUserCode(state, storage), auditSettings.load()]);
    const audit = auditSettings.get(scene);
    if (state.getState().openCount === 0 && Object.keys(audit).length > 0) state.setState({ audit });
    void cache.prune();
  }

  return {
    state,
    actions: { ...createActions(state, session, toasts), ...workspaces },
    restored: restore(),
    hasUnsavedChanges: () => drafts.hasUnsavedChanges,
    flush() {
      drafts.flush();
      workspaces.saveWorkspace();
    },
    close: () => session.close(),
  };
}

function createActions(store: StoreApi<LabState>, session: Session, toasts: ToastActions) {
  const { getState: get, setState: set } = store;
  /** A changed scene is not the one that its expectations were written for. */
  const createAmendedScene = (change: Partial<Scene>): Scene => ({ ...get().scene, ...change, expect: [] });
  const setLanes = (lanes: Lane[]): void =>
    set({ scene: createAmendedScene({ lanes: updateLaneLabels(lanes, get().scene.lanes, get().openedScene.lanes) }) });
  const editActions = createEditActions(store, session, toasts);
  /** Greater than the id of every removed lane. */
  let unusedLaneId = 0;

  /** A lane that is added gets an id that no lane has had, so that it inherits nothing from a removed one. */
  function setLanesWithNewIds(next: Lane[]): void {
    const { lanes, recording } = get().scene;
    let id = Math.max(unusedLaneId, getNextLaneId([...lanes, ...(recording?.earlier ?? []).map(({ lane }) => lane)]));
    setLanes(next.map((lane) => (lanes.some((existing) => existing.id === lane.id) ? lane : { ...lane, id: id++ })));
  }

  return {
    set,
    setLanes: setLanesWithNewIds,
    ...toasts,
    ...createFocusActions(store, session),
    ...editActions,
    ...createPointerActions(store, editActions),

    /** Changes the scene without starting it again. */
    amendScene: (change: Partial<Scene>): void => set({ scene: createAmendedScene(change) }),

    /** The scene at tick 0, with the recording of the user's input since. */
    getRecordedScene: (): Scene => session.getRecordedScene(),

    /** The tick of the latest frame, or the target of a seek that has not ended. */
    getRunTick: (): number => session.getRun().tick,

    /** The metrics, with the scene and recording that they were measured on. */
    getComparison: () => session.getComparison(),

    /** Tells the worker what the viewports show. */
    setView: (view: FrameView): void => session.setView(view),

    togglePlaying: (): void => set({ playing: !get().playing, stepping: null }),

    step(): void {
      set({ playing: false, stepping: get().stepping === null ? null : 0 });
      session.send((host) => host.step());
    },

    changeSpeed(direction: 1 | -1): void {
      const { speed } = get();
      set({
        speed: (direction > 0 ? SPEEDS.find((next) => next > speed) : SPEEDS.findLast((next) => next < speed)) ?? speed,
      });
    },

    setOverlay: (overlay: boolean): void => set({ scene: { ...get().scene, overlay }, maximised: null }),

    setButton(button: Button, isDown: boolean): void {
      const { buttons } = get();
      set({ buttons: isDown ? buttons | BUTTONS[button] : buttons & ~BUTTONS[button] });
    },

    editLane(id: number, change: Partial<Lane> | OptionValues): void {
      setLanes(get().scene.lanes.map((lane) => (lane.id === id ? applyLaneChange(lane, change) : lane)));
    },

    addLane(): void {
      const { lanes } = get().scene;
      if (lanes.length >= LIMITS.lanes) return;
      setLanesWithNewIds([...lanes, createNextLane(lanes)]);
      set({ maximised: null });
    },

    removeLane(id: number): void {
      const { lanes } = get().scene;
      const index = lanes.findIndex((lane) => lane.id === id);
      if (lanes.length === 1 || index < 0) return;
      unusedLaneId = Math.max(unusedLaneId, id + 1);
      setLanes(lanes.toSpliced(index, 1));
      set({ maximised: null });
      const { openCount } = get();
      toasts.showToast(
        `${getLaneLabels(lanes)[index]} was removed.`,
        () => setLanes(completeLanes(get().scene.lanes.toSpliced(index, 0, lanes[index]))),
        (current) => current.openCount === openCount && current.scene.lanes.length < LIMITS.lanes,
      );
    },

    zoom: (factor: number, x?: number, y?: number): void => set({ camera: zoomAboutPoint(get().camera, factor, x, y) }),
    resetView: (): void => set({ camera: createCamera(get().camera.home) }),

    pan(dx: number, dy: number): void {
      const { camera } = get();
      set({ camera: { ...camera, x: camera.x + dx, y: camera.y + dy } });
    },
  };
}
