/** The Code view's store. It loads with the view, and persists after the view unmounts. */
import { createStore } from 'zustand/vanilla';
import { checkCodeModule, type Failure, type Report } from '../user-code/check/check.ts';
import { createFailureScene } from '../user-code/check/failure-scene.ts';
import { Cancelled, WorkerClient } from '../workers/client.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import type { UserCodeServices } from '../user-code/services.ts';
import { DEFAULT_MAX_SPEED, type BoxSize } from '../user-code/check/movement/trial.ts';
import { guessCodeKind, type CodeKind } from '../user-code/kind.ts';
import { isTemplate, TEMPLATE_CODE } from '../user-code/template.ts';
import { createNextLane, hasUserBroadPhase, hasUserMotion, createUserMotionLane } from '../scene/lanes.ts';
import { packSceneIfShort } from '../scene/link.ts';
import type { Scene } from '../scene/schema.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { getErrorMessage } from '../support/format.ts';
import { LIMITS } from '../support/limits.ts';
import { hasUntrustedCode, replaceSceneCode } from './algorithm.ts';
import type { LabState } from './state.ts';
import type { LabStore } from './store.ts';
import { isSameCode, type UserCode } from '../user-code/program.ts';

/** A check's report, or why the code could not be checked, with the code that it is about. */
export type CheckOutcome = { code: UserCode } & ({ report: Report } | { error: string });

export interface CodeState {
  isChecking: boolean;
  /** The longest move that a movement function is checked with. */
  maxSpeed: number;
  boxSize: BoxSize;
  outcome: CheckOutcome | null;
}

function getSceneCodeKind(scene: Scene): CodeKind {
  if (hasUserMotion(scene)) return 'movement';
  if (hasUserBroadPhase(scene)) return 'broadPhase';
  const isAboutMotion =
    scene.lanes.some(({ view }) => view === 'motion') || scene.bodies.some(({ control }) => control);
  return isAboutMotion ? 'movement' : 'broadPhase';
}

/** The scene's code, else the user's latest code. An unmodified template is replaced by the one that fits the scene. */
export function getShownCode({ scene, trustedCode }: LabState): UserCode {
  if (scene.algorithm) return scene.algorithm;
  return trustedCode === null || isTemplate(trustedCode) ? TEMPLATE_CODE[getSceneCodeKind(scene)] : trustedCode;
}

export const getShownKind = (state: LabState): CodeKind =>
  guessCodeKind(getShownCode(state)) ?? getSceneCodeKind(state.scene);

export function createCodeStore(lab: LabStore, factory: WorkerFactory) {
  const state = createStore<CodeState>(() => ({
    isChecking: false,
    maxSpeed: DEFAULT_MAX_SPEED,
    boxSize: {},
    outcome: null,
  }));
  const { getState: get, setState: set } = state;
  const { getState: getLab } = lab.state;
  const worker = new WorkerClient<UserCodeServices>(factory);

  /** Assigns `code` to the scene and marks it as trusted. */
  function trustCode(code = getShownCode(getLab())): UserCode {
    const { scene } = getLab();
    lab.actions.set({
      scene: isSameCode(scene.algorithm, code) ? scene : replaceSceneCode(scene, code),
      trustedCode: code,
    });
    return code;
  }

  const actions = {
    trustCode,

    /** Replaces the code, with an Undo. With `keepsTrust`, part of the old code remains, so untrusted code stays untrusted. */
    replace(code: UserCode, { message = 'The code was replaced.', keepsTrust = false } = {}): void {
      const { scene, trustedCode, openCount } = getLab();
      if (keepsTrust) actions.edit(code);
      else trustCode(code);
      const undo = (): void =>
        lab.actions.set({ scene: replaceSceneCode(getLab().scene, scene.algorithm), trustedCode });
      lab.actions.showToast(
        message,
        undo,
        (current) => current.openCount === openCount && isSameCode(getShownCode(current), code),
      );
    },

    /** Editing untrusted code does not make it trusted. */
    edit(code: UserCode): void {
      if (hasUntrustedCode(getLab())) lab.actions.set({ scene: replaceSceneCode(getLab().scene, code) });
      else trustCode(code);
    },

    async check(): Promise<void> {
      if (get().isChecking || hasUntrustedCode(getLab())) return;
      const code = trustCode();
      set({ isChecking: true, outcome: null });
      try {
        const report = await checkCodeModule(worker, code, { maxSpeed: get().maxSpeed, ...get().boxSize });
        const { marks, algorithm } = getLab().scene;
        if (!report.failure && marks?.length && isSameCode(algorithm, code)) lab.actions.amendScene({ marks: [] });
        set({ outcome: { code, report } });
      } catch (error) {
        if (!(error instanceof Cancelled)) set({ outcome: { code, error: getErrorMessage(error) } });
      }
      set({ isChecking: false });
    },

    setMaxSpeed: (maxSpeed: number): void => set({ maxSpeed }),

    setBoxSize: (size: BoxSize): void => set({ boxSize: { ...get().boxSize, ...size } }),

    cancel: (): void => worker.stop(),

    showAsLane(): void {
      trustCode();
      const { scene } = getLab();
      const isMovement = getShownKind(getLab()) === 'movement';
      if (!(isMovement ? hasUserMotion : hasUserBroadPhase)(scene)) {
        if (scene.lanes.length >= LIMITS.lanes) {
          return lab.actions.set({
            notice: `The limit is ${LIMITS.lanes} viewports. Remove one to make room for yours.`,
          });
        }
        const { id } = createNextLane(scene.lanes);
        const userLaneFields = {
          id,
          color: undefined,
          label: undefined,
          view: 'structure',
          broadPhase: USER_BROAD_PHASE,
        } as const;
        lab.actions.setLanes([
          ...scene.lanes,
          isMovement ? createUserMotionLane(scene.lanes) : { ...scene.lanes[0], ...userLaneFields },
        ]);
      }
      lab.actions.set({ screen: 'lanes', inspected: null, maximised: null });
    },

    openFailure(failure: Failure): void {
      const scene = createFailureScene(failure, trustCode());
      lab.actions.openChild(scene, { link: packSceneIfShort(scene) });
      if ('trial' in failure || failure.input.length > 1) lab.actions.set({ playing: true });
    },
  };
  return { state, actions };
}
