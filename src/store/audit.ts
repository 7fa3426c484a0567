/** The Audit view's store. It loads with the view, and persists after the view unmounts. */
import { createStore } from 'zustand/vanilla';
import { findHeroIndex } from '../audit/scene/hero.ts';
import { createReplayScene } from '../audit/scene/replay.ts';
import type { AuditResult, LaneAudit } from '../audit/result.ts';
import { createFindingCaption } from '../audit/report/format-findings.ts';
import { AuditCoordinator, type AuditHost } from '../audit/coordinator.ts';
import { InputError } from '../support/input-error.ts';
import { packSceneIfShort } from '../scene/link.ts';
import { getErrorMessage } from '../support/format.ts';
import { replaceSceneCode } from './algorithm.ts';
import { describeRequestChanges, findCodeProblem, createAuditRequest } from './audit-settings.ts';
import type { Camera } from '../drawing/camera.ts';
import type { AuditRequest, AuditRun, FindingIndex, LabState } from './state.ts';
import type { LabStore } from './store.ts';
import { getRootId } from './workspace.ts';

/** A replay starts this long before its fault. The timeline has the rest. */
const PRE_FAULT_SECONDS = 2;
/** A replay shorter than this plays at a lower speed. */
const MIN_REPLAY_SECONDS = 0.8;
const SLOW_SPEEDS = [1, 0.5, 0.25];
const REQUEST_INPUTS = ['workspaceId', 'screen', 'scene', 'audit', 'trustedCode'] as const;

export interface AuditState {
  /** The request that Run would send, or the reason that there is none. Both update only while the view is visible. */
  request: AuditRequest | null;
  problem: string | null;
  /** The latest result, unless it is about another scene. */
  result: AuditResult | null;
  /** Labels of the inputs that have changed since `result` was requested. */
  changes: string[];
  running: { share: number; doing: string } | null;
  /** The finding that the pointer or the focus is on, in the list or on a map. */
  highlighted: FindingIndex | null;
  /** The finding whose replay is open, or was last. */
  lastReplayed: FindingIndex | null;
  /** The camera shared by all maps. Null until the user moves it. */
  camera: Camera | null;
}

export const isBusy = ({ status }: LaneAudit): boolean => ['waiting', 'searching', 'confirming'].includes(status);

export function createAuditStore(lab: LabStore, host: Omit<AuditHost, 'onProgress'>) {
  const state = createStore<AuditState>(() => ({
    request: null,
    problem: null,
    result: null,
    changes: [],
    running: null,
    highlighted: null,
    lastReplayed: null,
    camera: null,
  }));
  const { getState: get, setState: set } = state;
  const { getState: getLab } = lab.state;
  /** The audit that is running, and the workspace that it was started in. */
  let active: { audit: AuditCoordinator; workspaceId: string; getRun(): AuditRun } | undefined;
  /** The `openCount` of the replay that is playing towards its fault tick. */
  let replayOpenCount: number | undefined;

  const isActiveInWorkspace = (): boolean => active?.workspaceId === getLab().workspaceId;
  const getAuditRun = (): AuditRun | null => (isActiveInWorkspace() ? active!.getRun() : getLab().auditRun);

  function refresh(): void {
    const labState = getLab();
    let request: AuditRequest | null = null;
    let problem: string | null = null;
    try {
      request = createAuditRequest(labState);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = error.message;
    }
    if (!isActiveInWorkspace()) active?.audit.cancel();
    // A reload ended this audit before it had confirmed its findings. The same settings give them again.
    const wasInterrupted = !isActiveInWorkspace() && labState.auditRun?.result.lanes.some(isBusy);
    const auditRun = wasInterrupted ? null : getAuditRun();
    let changes: string[] = [];
    if (auditRun) changes = request ? describeRequestChanges(auditRun.request, request) : ['the scene or the settings'];
    set({ request, problem, changes, result: auditRun?.result ?? null });
    if (!isActiveInWorkspace()) set({ running: null });
    if (!auditRun) set({ camera: null, lastReplayed: null });
    if (wasInterrupted) void run();
  }

  lab.state.subscribe((_, previous) => {
    // Another listener may have changed the state since.
    const labState = getLab();
    const hasChanged = REQUEST_INPUTS.some((key) => labState[key] !== previous[key]);
    if (hasChanged && labState.screen === 'audit' && !labState.replayed) refresh();
    if (labState.replayed && labState.replayed !== previous.replayed) set({ lastReplayed: labState.replayed.finding });
    if (replayOpenCount !== undefined) stopAtFault(labState);
  });
  if (!getLab().replayed) refresh();

  async function run(): Promise<void> {
    const { request } = get();
    const labState = getLab();
    if (!request || findCodeProblem(labState)) return;
    active?.audit.cancel();
    const { workspaceId, scene } = labState;
    const isShown = (): boolean =>
      active?.audit === audit && [getLab().workspaceId, getRootId(getLab())].includes(workspaceId);
    const audit: AuditCoordinator = new AuditCoordinator(request.scene, request.options, {
      ...host,
      onProgress: ({ result, ...running }) => isShown() && set({ result, running }),
    });
    const getRun = (): AuditRun => ({ request, result: audit.result, sceneLanes: scene.lanes });
    active = { audit, workspaceId, getRun };
    set({ result: audit.result, changes: [], running: { share: 0, doing: '' }, highlighted: null, lastReplayed: null });
    lab.actions.set({ notice: null, auditRun: getRun() });
    await audit
      .run()
      .catch((error: unknown) => lab.actions.set({ notice: `The audit stopped: ${getErrorMessage(error)}.` }));
    if (isShown()) set({ result: audit.result, running: null });
    if (active?.workspaceId !== workspaceId || active.audit === audit)
      lab.actions.updateWorkspace(workspaceId, { auditRun: getRun() });
    if (active?.audit === audit) active = undefined;
  }

  const getFaultTick = (): number => getLab().replayed!.tick;

  function playFrom(tick: number): void {
    replayOpenCount = undefined;
    // A restart also discards the user's input in the replay.
    lab.actions.restart();
    lab.actions.seek(Math.max(0, Math.round(tick)));
    lab.actions.set({ playing: true, frame: null });
    replayOpenCount = getLab().openCount;
  }

  /** Pauses a replay at its fault tick, once. Play then continues past it. */
  function stopAtFault({ openCount, frame, history }: LabState): void {
    if (openCount !== replayOpenCount) replayOpenCount = undefined;
    if (replayOpenCount === undefined || !frame || frame.tick < getFaultTick()) return;
    replayOpenCount = undefined;
    if (history?.driver !== 'user') lab.actions.seek(getFaultTick());
  }

  const replayFault = (): void => playFrom(getFaultTick() - PRE_FAULT_SECONDS * getLab().scene.tickRate);

  return {
    state,
    actions: {
      set,
      run,
      cancel: (): void => active?.audit.cancel(),

      /** An undefined value resets its setting to the default. Invalid settings are rejected with a notice. */
      changeSettings(settings: Record<string, string | undefined>): void {
        const entries = Object.entries({ ...getLab().audit, ...settings }).filter(([, text]) => text !== undefined);
        const audit = Object.fromEntries(entries) as LabState['audit'];
        try {
          // If the settings are already invalid, as a link's may be, skip validation so that they can be fixed one at a
          // time.
          if (get().request) createAuditRequest({ ...getLab(), audit });
          lab.actions.setAuditSettings(audit);
          lab.actions.set({ notice: null });
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          lab.actions.set({ notice: `That setting was not changed: ${error.message}.` });
        }
      },

      /** A replay runs the user's code as it is now. */
      openFinding(findingIndex: FindingIndex, auditRun = getAuditRun()!): void {
        const { result, sceneLanes } = auditRun;
        const laneAudit = result.lanes[findingIndex.lane];
        const finding = laneAudit.findings[findingIndex.index];
        const { kind, tick } = finding;
        // The user's own lane of `character` has the step height that suits the level.
        const replay = createReplayScene({ scene: { ...result.scene, lanes: sceneLanes } }, laneAudit, finding);
        const seconds = tick / replay.tickRate;
        const speed = SLOW_SPEEDS.find((option) => seconds / option >= MIN_REPLAY_SECONDS) ?? SLOW_SPEEDS.at(-1)!;
        const { scene: current, trustedCode } = getLab();
        const code = current.algorithm ?? (replay.algorithm && trustedCode) ?? undefined;
        const recording = { ticks: tick, events: [], earlier: [] };
        const scene = replaceSceneCode({ ...replay, recording, playback: { speed } }, code);
        const subject = { lane: laneAudit.lane.id, hero: findHeroIndex(result.scene), kind, tick };
        const replayed = { auditRun, finding: findingIndex, ...subject, caption: createFindingCaption(finding) };
        lab.actions.openChild(scene, { link: packSceneIfShort(scene), replayed });
        set({ highlighted: null });
        replayFault();
      },
      replayFault,
      playFromStart: (): void => playFrom(0),
    },
  };
}
