/** A workspace is one opened scene with everything that the user has done to it. */
import { getInitialInspected } from '../inspector/inspected.ts';
import type { Scene } from '../scene/schema.ts';
import { computeCameraHome } from './camera-home.ts';
import { createCamera } from '../drawing/camera.ts';
import type { LabState, RunState, WorkingState } from './state.ts';

/** All that is needed to continue in a workspace later, after another scene or a reload. */
export interface Workspace {
  state: WorkingState;
  run: RunState;
  isPlaying: boolean;
  /** Whether the user had agreed to run the scene's code. */
  isTrusted: boolean;
}

export const createId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

export const createRunState = ({ bodies, recording }: Scene): RunState => ({ bodies, recording, tick: 0 });

export function createWorkingState(scene: Scene): WorkingState {
  return {
    workspaceId: createId(),
    parent: null,
    scene,
    openedScene: scene,
    preset: null,
    link: null,
    file: null,
    draft: null,
    isWelcomeShown: false,
    undoSteps: [],
    redoSteps: [],
    audit: {},
    auditRun: null,
    replayed: null,
    camera: createCamera(computeCameraHome(scene)),
    speed: scene.playback.speed,
    aim: null,
    maximised: null,
    selected: null,
    inspected: getInitialInspected(scene),
  };
}

export function pickWorkingState(state: LabState): WorkingState {
  const names = Object.keys(createWorkingState(state.scene)) as (keyof WorkingState)[];
  return Object.fromEntries(names.map((name) => [name, state[name]])) as unknown as WorkingState;
}

/** A replay or a counterexample has the root of the workspace that it was opened from. */
export const getRootId = ({ parent, workspaceId }: WorkingState): string => parent?.workspaceId ?? workspaceId;
