/** Decides which user code applies and whether it is trusted. Every path that runs user code goes through here. */
import { hasUserBroadPhase, hasUserMotion } from '../scene/lanes.ts';
import type { Scene } from '../scene/schema.ts';
import type { LabState } from './state.ts';
import { isSameCode, type UserCode } from '../user-code/program.ts';

/** The scene came with code that the user has not agreed to run. */
export function hasUntrustedCode({ scene, trustedCode }: LabState): boolean {
  return scene.algorithm !== undefined && !isSameCode(scene.algorithm, trustedCode);
}

/** The scene has code, and the user has agreed to run all of its files. */
export function isTrustedScene({ scene, trustedCode }: Pick<LabState, 'scene' | 'trustedCode'>): boolean {
  return scene.algorithm !== undefined && isSameCode(scene.algorithm, trustedCode);
}

/** A scene with no code, such as a preset, runs the user's latest code. */
export function getRunnableCode(state: LabState): UserCode | undefined {
  return hasUntrustedCode(state) ? undefined : (state.trustedCode ?? undefined);
}

/** The code that the live lanes may run. Undefined while they are hidden, so that code being edited is not executed. */
export function getLiveCode(state: LabState): UserCode | undefined {
  const hasUserLane = hasUserBroadPhase(state.scene) || hasUserMotion(state.scene);
  return state.screen === 'lanes' && hasUserLane ? getRunnableCode(state) : undefined;
}

export function replaceSceneCode(scene: Scene, code: UserCode | undefined): Scene {
  return { ...scene, algorithm: code };
}
