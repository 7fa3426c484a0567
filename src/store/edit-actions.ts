/** Undoable edits to a scene's initial state. */
import type { StoreApi } from 'zustand/vanilla';
import { translateShape } from '../kit/geometry/shapes.ts';
import { InputError } from '../support/input-error.ts';
import { FieldError, parseScene } from '../scene/parse.ts';
import type { Scene } from '../scene/schema.ts';
import { getBodyKind } from '../scene/vocabulary.ts';
import { computeCameraHome } from './camera-home.ts';
import { toWords } from '../support/format.ts';
import { createCamera } from '../drawing/camera.ts';
import { classifyChange, hasInput, isSameInput } from './recording.ts';
import type { Session } from './session.ts';
import type { LabState, RunState, UndoStep } from './state.ts';
import type { ToastActions } from './toasts.ts';

const MAX_UNDO_STEPS = 200;
/** Edits with the same gesture id that are less than this far apart form one undo step. */
const GESTURE_MS = 800;
const RECORDING_DROPPED_MESSAGE = 'That changes what happens, so the recorded keys and drags were dropped.';
const RESTART_DROPPED_MESSAGE =
  'The scene has changed since it was recorded, so it restarted without the keys and drags.';
/** The editor's label for each scene field whose key differs from it. */
const FIELD_LABELS: Record<string, string> = {
  id: 'name',
  points: 'outline',
  emitters: 'emitter',
  groups: 'list of groups',
  layers: 'list of layers',
  tickRate: 'number of ticks per second',
  loop: 'tick to repeat after',
  walls: 'wall',
  bodies: 'scene',
};

type UndoStacks = Pick<LabState, 'undoSteps' | 'redoSteps'>;

function describeRejectedEdit(error: InputError): string {
  if (!(error instanceof FieldError)) return `That change was not made: ${error.message}.`;
  const field = error.path.findLast((key) => typeof key === 'string') ?? 'scene';
  const reason = error.reason.replace(/bodies\[\d+\] has this id/, 'another body has this name');
  const label = error.path[0] === 'tiles' && field === 'size' ? 'tile size' : (FIELD_LABELS[field] ?? toWords(field));
  return `The ${label} was not changed: ${reason}.`;
}

export function createEditActions(
  { getState: get, setState: set }: StoreApi<LabState>,
  session: Session,
  { showToast }: ToastActions,
) {
  let lastGesture = { gesture: '', ms: 0 };
  /** The notice for the last rejected edit. The next accepted edit clears it. */
  let rejectionNotice: string | undefined;
  /** Incremented by each edit that adds an undo step, and by each undo and redo. */
  let revision = 0;

  function pushUndoStep(restoresLanes = false): UndoStacks {
    revision++;
    return {
      undoSteps: [...get().undoSteps, { scene: get().scene, restoresLanes }].slice(-MAX_UNDO_STEPS),
      redoSteps: [],
    };
  }

  function reportRejection(notice: string): void {
    rejectionNotice = notice;
    set({ notice });
  }

  function restartWith(scene: Scene, run?: RunState): void {
    const home = computeCameraHome(scene);
    const { camera } = get();
    const retained = String(home) === String(camera.home) ? camera : createCamera(home);
    session.restart(run, { scene, selected: null, camera: retained });
  }

  /**
   * Applies an edit, undo or redo. If the dynamics change, the scene restarts (at `nextRun`, if given), and the
   * replaced run is stored in the undo step.
   */
  function applyEdit(next: Scene, stacks: UndoStacks, nextRun?: RunState): void {
    const { scene: previous, notice } = get();
    const effect = classifyChange(previous, next);
    const maximised = next.lanes.some(({ id }) => id === get().maximised) ? get().maximised : null;
    set({ ...stacks, maximised, notice: notice === rejectionNotice ? null : notice });
    if (effect === 'none') return set({ scene: { ...next, recording: previous.recording } });

    const recordedScene = session.getRecordedScene();
    const run = hasInput(recordedScene.recording) ? { ...session.getRun(), tick: 0 } : undefined;
    // The recording starts with dragged static bodies where they were, so it does not fit a scene that has moved them.
    const recording =
      run && classifyChange(recordedScene, previous) !== 'dynamics' ? recordedScene.recording : previous.recording;
    if (effect === 'cosmetic') return restartWith({ ...next, recording }, run);

    restartWith(next, nextRun);
    if (!run) return;
    const attachRun = (steps: UndoStep[]): UndoStep[] =>
      steps.map((step) => (step.scene === previous ? { ...step, scene: { ...previous, recording }, run } : step));
    set({ undoSteps: attachRun(stacks.undoSteps), redoSteps: attachRun(stacks.redoSteps) });
    if (!isSameInput(run.recording, nextRun?.recording ?? next.recording))
      offerUndo(RECORDING_DROPPED_MESSAGE, stacks.redoSteps.at(-1)?.scene === previous ? actions.redo : actions.undo);
  }

  /** Shows `text` with an Undo button, which expires once it would also revert a later change. */
  function offerUndo(text: string, undo: () => void = actions.undo): void {
    const offeredRevision = revision;
    const { openCount, scene, undoSteps } = get();
    const restoresLanes = undoSteps.at(-1)?.restoresLanes;
    const keepsLanes = (current: LabState): boolean => !restoresLanes || current.scene.lanes === scene.lanes;
    showToast(
      text,
      undo,
      (current) => revision === offeredRevision && current.openCount === openCount && keepsLanes(current),
    );
  }

  /** Undo never restores user code, and restores lanes only if the edit replaced them. */
  function restoreStep({ scene: restoredScene, restoresLanes, run }: UndoStep, stacks: UndoStacks): void {
    const { lanes, compare, job, overlay, algorithm } = get().scene;
    lastGesture = { gesture: '', ms: 0 };
    revision++;
    const retained = { lanes: restoresLanes ? restoredScene.lanes : lanes, compare, job, overlay, algorithm };
    applyEdit({ ...restoredScene, ...retained, expect: [] }, stacks, run);
  }

  const actions = {
    reportRejection,
    offerUndo,

    /** Returns whether the change was made. */
    editScene(change: Partial<Scene>, gesture = ''): boolean {
      try {
        const next = { ...get().scene, ...change, recording: undefined, expect: [] };
        // Discard the copies that `parseScene` makes, so that undo steps share unchanged bodies.
        const scene = { ...parseScene(next), bodies: next.bodies, tiles: next.tiles, footage: next.footage };
        const isSameGesture =
          gesture !== '' && gesture === lastGesture.gesture && performance.now() - lastGesture.ms < GESTURE_MS;
        lastGesture = { gesture, ms: performance.now() };
        applyEdit(
          scene,
          isSameGesture ? { undoSteps: get().undoSteps, redoSteps: [] } : pushUndoStep(change.lanes !== undefined),
        );
        return true;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        reportRejection(describeRejectedEdit(error));
        return false;
      }
    },

    undo(): void {
      const { undoSteps, redoSteps, scene } = get();
      const step = undoSteps.at(-1);
      if (step)
        restoreStep(step, {
          undoSteps: undoSteps.slice(0, -1),
          redoSteps: [...redoSteps, { scene, restoresLanes: step.restoresLanes }],
        });
    },

    redo(): void {
      const { undoSteps, redoSteps, scene } = get();
      const step = redoSteps.at(-1);
      if (step)
        restoreStep(step, {
          undoSteps: [...undoSteps, { scene, restoresLanes: step.restoresLanes }],
          redoSteps: redoSteps.slice(0, -1),
        });
    },

    /** Starts the scene again from tick 0, with its own recording if it has one. */
    restart(): void {
      const run = session.getRun();
      const { scene, undoSteps } = get();
      // Dragging a static body takes the scene's own recording out of the scene, and leaves it in the run alone.
      const hasMovedStaticBody = classifyChange(session.getRecordedScene(), scene) === 'dynamics';
      session.restart(undefined, {});
      if (!hasMovedStaticBody || !undoSteps.some((step) => hasInput(step.scene.recording))) return;
      const { epoch } = get();
      showToast(
        RESTART_DROPPED_MESSAGE,
        () => session.restart(run, {}),
        (current) => current.epoch === epoch,
      );
    },

    dragBody: (id: number, x: number, y: number): void => session.send((host) => host.dragBody(id, x, y)),

    /**
     * Ends a drag. A static body in `scene.bodies` is translated by (dx, dy) in the scene, without restarting the run.
     */
    releaseBody(id: number, dx: number, dy: number): void {
      session.send((host) => host.releaseBody());
      const { scene } = get();
      const body = scene.bodies.at(id);
      if (!body || getBodyKind(body) !== 'static' || (dx === 0 && dy === 0)) return;
      const bodies = scene.bodies.with(id, { ...body, shape: translateShape(body.shape, dx, dy) });
      set({ scene: { ...scene, bodies, recording: undefined, expect: [] }, ...pushUndoStep() });
    },
  };
  return actions;
}
