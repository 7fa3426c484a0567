/** The Experiments view's store. It loads with the view, and persists after the view unmounts. */
import { createStore } from 'zustand/vanilla';
import { Experiment, type Progress } from '../experiments/experiment.ts';
import { KIND_IDS, getKind, KINDS, getStage, type Kind } from '../experiments/kinds.ts';
import { hasOption } from '../experiments/option-candidates.ts';
import { hasTooFewBodies } from '../experiments/recorder.ts';
import { DEFAULT_BUDGET_MS, DEFAULT_FRAME_BUDGET_MS } from '../experiments/budgets.ts';
import type { Plan, Result } from '../experiments/result.ts';
import { createCandidates } from '../experiments/lane-candidates.ts';
import { listDefaultIds, inferStage, STAGES, type Stage } from '../experiments/stages.ts';
import { listTunableOptions } from '../experiments/tuning.ts';
import { migrateResult } from '../experiments/tunnelling.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { listVariables } from '../experiments/variables.ts';
import { userBroadPhaseEntry } from '../scene/algorithms.ts';
import type { Scene } from '../scene/schema.ts';
import { getErrorMessage } from '../support/format.ts';
import type { LabState } from './state.ts';
import { guessCodeKind } from '../user-code/kind.ts';
import { getRunnableCode, replaceSceneCode } from './algorithm.ts';
import { describeStorageError, type KeyValueStorage } from './storage.ts';
import type { LabStore } from './store.ts';
import type { UserCode } from '../user-code/program.ts';

/** Returns the trusted user code, unless it is a movement function, which a broad-phase benchmark cannot run. */
export function getBenchmarkableCode(state: LabState): UserCode | undefined {
  const code = getRunnableCode(state);
  return code === undefined || guessCodeKind(code) === 'movement' ? undefined : code;
}

/** Rendering would slow the algorithm that is being timed, so results update only this often, and timing pauses meanwhile. */
const UPDATE_INTERVAL_MS = 400;
const RENDER_DELAY_MS = 60;
/** The kind of experiment and its settings, which a tab keeps through a reload. */
const SETUP_KEY = 'experiment-setup';
const RESULT_GROUPS = ['results', 'pinned'] as const;

type ResultsByKind = Partial<Record<Kind, Result>>;
const INITIAL_STATE = {
  kind: KIND_IDS[0],
  /** If undefined, the stage is inferred from the scene. */
  stage: undefined as Stage | undefined,
  /** The user's choices of what to vary. */
  picked: {} as Pick<Plan, 'vary' | 'x' | 'y'>,
  bullet: 4,
  sameArea: false,
  frameBudgetMs: DEFAULT_FRAME_BUDGET_MS,
  budgetMs: DEFAULT_BUDGET_MS,
  /** By algorithm id, the user's overrides of the default selection. */
  ticked: {} as Record<string, boolean>,
  running: null as (Progress & { kind: Kind }) | null,
  results: {} as ResultsByKind,
  pinned: {} as ResultsByKind,
  /** A complete result that is hidden by a later, cancelled one. It remains the saved result. */
  displaced: {} as ResultsByKind,
};

/** The default variable, keyed by stage and plan field. If the scene lacks it, the first available one is used. */
const DEFAULT_VARIABLES: Record<string, string> = {
  'broad vary': 'sizeSpread',
  'broad y': 'asleep',
  'narrow vary': 'vertices',
};

/** Returns the plan that Run would execute, and the available algorithms and variables. */
export function createExperimentSetup(state: typeof INITIAL_STATE, scene: Scene, code: UserCode | undefined) {
  const { kind, picked, ticked, budgetMs, bullet } = state;
  const { stages, variableFields = [], fixedVariable, firesBullets } = KINDS[kind];
  const requestedStage = state.stage ?? inferStage(scene);
  const stage = !stages || stages.includes(requestedStage) ? requestedStage : stages[0];
  const entries = [...STAGES[stage].entries, ...(stage === 'broad' && code !== undefined ? [userBroadPhaseEntry] : [])];
  const defaultEntryIds = [...listDefaultIds(stage, scene), userBroadPhaseEntry.id];
  const contestants = entries.map(({ id }) => id).filter((id) => ticked[id] ?? defaultEntryIds.includes(id));
  const plan: Plan = { kind, stage, contestants, budgetMs, bullet: firesBullets ? bullet : undefined };
  if (fixedVariable && state.sameArea) plan.sameArea = true;
  const candidates = createCandidates(stage, contestants, scene);
  const variables = listVariables(stage, scene)
    .filter(({ name }) => variableFields.length !== 1 || name !== 'count')
    .filter(({ name, applyToScene }) => applyToScene ?? candidates.some((candidate) => hasOption(candidate, name)));
  const names = variables.map(({ name }) => name);
  const isAvailable = (name: string | undefined): boolean => names.includes(name!) && name !== plan.x;
  for (const variableField of variableFields)
    plan[variableField] = [picked[variableField], DEFAULT_VARIABLES[`${stage} ${variableField}`], ...names].find(
      isAvailable,
    );
  const blockingReason = findBlockingReason(
    plan,
    scene,
    variableFields.every((variableField) => plan[variableField]) && (!fixedVariable || names.includes(fixedVariable)),
  );
  return { plan, stage, field: entries, variables, blockingReason, canRun: blockingReason === undefined };
}

/** Why `plan` cannot run, if it cannot. */
function findBlockingReason(plan: Plan, scene: Scene, hasVariables: boolean): string | undefined {
  if (hasTooFewBodies(scene, getStage(plan))) return 'This stage needs a scene with at least two bodies.';
  if (plan.contestants.length === 0) return 'Select at least one algorithm.';
  if (getKind(plan).isSearch && plan.contestants.every((id) => listTunableOptions(id).length === 0))
    return 'None of the selected algorithms has options to tune.';
  if (hasVariables) return undefined;
  if (getKind(plan).fixedVariable)
    return 'This scene has no generator, so its number of bodies cannot be varied at this stage.';
  return 'This scene and the selected algorithms have too little to vary at this stage.';
}

export function createExperimentsStore(lab: LabStore, factory: WorkerFactory, storage: KeyValueStorage) {
  const savedSetup = JSON.parse(storage.loadInTab(SETUP_KEY) ?? '{}') as Partial<typeof INITIAL_STATE>;
  const state = createStore(() => ({ ...INITIAL_STATE, ...savedSetup }));
  const { getState: get, setState: set } = state;
  state.subscribe(({ kind, picked, ticked, bullet, sameArea, frameBudgetMs, budgetMs }) =>
    storage.saveInTab(SETUP_KEY, JSON.stringify({ kind, picked, ticked, bullet, sameArea, frameBudgetMs, budgetMs })),
  );
  let experiment: Experiment | undefined;

  const setResult = (
    group: (typeof RESULT_GROUPS)[number] | 'displaced',
    kind: Kind,
    result: Result | undefined,
  ): void => set({ [group]: { ...get()[group], [kind]: result } });

  function saveResult(group: (typeof RESULT_GROUPS)[number], kind: Kind, result: Result | undefined): void {
    setResult(group, kind, result);
    const describeFailure = (cause: unknown) =>
      `This result will not survive a reload: ${describeStorageError(cause)}. Export it to keep it.`;
    storage
      .save({ [`${group}/${kind}`]: result })
      .catch((error) => lab.actions.set({ notice: describeFailure(error) }));
  }

  async function restore(group: (typeof RESULT_GROUPS)[number], kind: Kind): Promise<void> {
    // With no storage there is nothing to restore, and saving says so.
    const result = (await storage.load(`${group}/${kind}`).catch(() => undefined)) as Result | undefined;
    if (result?.version === 1 && !get()[group][kind]) setResult(group, kind, migrateResult(result));
  }
  for (const group of RESULT_GROUPS) for (const kind of KIND_IDS) void restore(group, kind);

  // The live view would compete for the processor.
  lab.state.subscribe(({ screen }) => screen !== 'experiments' && experiment?.cancel());
  lab.state.subscribe(
    ({ scene }, { scene: previousScene }) => scene.title !== previousScene.title && set({ stage: undefined }),
  );

  async function run(): Promise<void> {
    if (experiment) return;
    const code = getBenchmarkableCode(lab.state.getState());
    const scene = replaceSceneCode(lab.state.getState().scene, code);
    const { kind, results } = get();
    let lastUpdateMs = performance.now();
    const showProgress = async (progress: Progress): Promise<void> => {
      if (get().running && performance.now() - lastUpdateMs < UPDATE_INTERVAL_MS) return;
      set({ running: { ...progress, kind } });
      if (hasFindings(currentExperiment.result)) setResult('results', kind, copyResult(currentExperiment.result));
      // A hidden page does not render, and its timers are throttled.
      if (!document.hidden) await new Promise((resolve) => setTimeout(() => setTimeout(resolve, RENDER_DELAY_MS)));
      lastUpdateMs = performance.now();
    };
    const currentExperiment = new Experiment(
      createExperimentSetup(get(), scene, code).plan,
      scene,
      factory,
      showProgress,
    );
    experiment = currentExperiment;
    lab.actions.set({ notice: null });
    await currentExperiment
      .run()
      .catch((error) => lab.actions.set({ notice: `The experiment stopped: ${getErrorMessage(error)}.` }));
    experiment = undefined;
    set({ running: null });
    if (!hasFindings(currentExperiment.result)) return setResult('results', kind, results[kind]);
    const finished = results[kind]?.isComplete ? results[kind] : get().displaced[kind];
    const displaced = currentExperiment.result.isComplete ? undefined : finished;
    setResult('displaced', kind, displaced);
    const result = copyResult(currentExperiment.result);
    if (displaced) setResult('results', kind, result);
    else saveResult('results', kind, result);
  }

  const actions = {
    set,
    run,
    benchmarkWith(id: string): void {
      set({ kind: INITIAL_STATE.kind, stage: 'broad', ticked: { ...get().ticked, [id]: true } });
      void run();
    },
    cancel: (): void => experiment?.cancel(),
    showFinished(kind: Kind): void {
      setResult('results', kind, get().displaced[kind]);
      setResult('displaced', kind, undefined);
    },
    pin(kind: Kind, result: Result | undefined): void {
      const previous = get().pinned[kind];
      saveResult('pinned', kind, result);
      if (previous) lab.actions.showToast('The result that was pinned is gone.', () => actions.pin(kind, previous));
    },
  };
  return { state, actions };
}

/** A search has nothing to show until its last trial. */
function hasFindings({ plan, trials }: Result): boolean {
  const visibleTrials = trials.filter(({ at }) => !KINDS[plan.kind as Kind].isSearch || at.length === 0);
  return visibleTrials.some(({ frames, scores }) => frames > 0 || scores.some(({ ending }) => ending !== 'running'));
}

/** The scene does not change, and may be large. */
const copyResult = ({ scene, ...rest }: Result): Result => ({ scene, ...structuredClone(rest) });
