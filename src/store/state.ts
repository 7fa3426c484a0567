import type { AuditOptions, AuditResult, FindingKind } from '../audit/result.ts';
import type { FaultName } from '../detectors/faults.ts';
import type { Outcome } from '../monitor/outcome.ts';
import type { Camera } from '../drawing/camera.ts';
import type { Point } from '../kit/geometry/shapes.ts';
import type { LabMetrics } from '../live/metrics.ts';
import type { Frame } from '../live/frame.ts';
import type { Inspected } from '../inspector/inspected.ts';
import type { History } from '../live/time/history.ts';
import type { Lane, Recording, Scene } from '../scene/schema.ts';
import type { InputFile } from '../page-workers/import-files.ts';
import type { UserCode } from '../user-code/program.ts';

/** The lab's state, and selectors over it. */
export const DEFAULT_LAYERS = { structure: true, contacts: true, pairs: false, boxes: false, hashes: false };
export type Layers = typeof DEFAULT_LAYERS;

export const SCREENS = ['lanes', 'edit', 'code', 'experiments', 'audit', 'game'] as const;

export interface DraftInfo {
  id: string;
  title: string;
  savedAt: number;
  /** A summary of the scene's contents, for display. */
  contents: string;
  /** For a scene that began untitled: the id of its first draft. Only drafts that share it are versions of one scene. */
  series?: string;
}

export interface DraftRow extends DraftInfo {
  /** `not kept`: storage rejected the write, so the draft is lost on unload. */
  status: 'kept' | 'not kept' | 'deleted';
}

/** A transient message, with an `undo` callback if its action removed anything. */
export interface Toast {
  id: number;
  text: string;
  undo?: () => void;
  /** Whether `undo` would revert only this action. The toast is removed once this is false. */
  canUndo?: (state: LabState) => boolean;
}

/** A run is deterministic, so this and its scene reproduce its whole timeline. */
export interface RunState {
  /** As the run started. Dragging a static body moves it in the scene, but not here. */
  bodies: Scene['bodies'];
  recording: Recording | undefined;
  tick: number;
}

export interface UndoStep {
  scene: Scene;
  /** The edit replaced the lanes, so undoing it restores them. Otherwise the current lanes stay. */
  restoresLanes: boolean;
  /** The run with the keys and drags that the edit dropped. */
  run?: RunState;
}

/** The audit settings that differ from the defaults, as strings, because they are stored in the URL. */
export type AuditSettings = Readonly<Record<string, string>>;

/** The input of an audit. `scene` has the audited lanes, and user code only if it is trusted. */
export interface AuditRequest {
  scene: Scene;
  options: AuditOptions;
  /** With the hero's settings applied. */
  played: Scene;
}

export interface AuditRun {
  request: AuditRequest;
  result: AuditResult;
  /** The lanes that the user's scene had, which may differ from those that were played. */
  sceneLanes: Lane[];
}

/** A finding, by the index of its lane in a result and its own index in that lane. */
export interface FindingIndex {
  lane: number;
  index: number;
}

export interface Replay {
  auditRun: AuditRun;
  finding: FindingIndex;
  /** The ids of the finding's lane and body. */
  lane: number;
  hero: number;
  kind: FindingKind;
  tick: number;
  /** A finding that no detector sees has its own caption. */
  caption?: Outcome;
}

/** The part of the state that belongs to one opened scene. It is kept whole when the user leaves that scene. */
export interface WorkingState {
  workspaceId: string;
  /** For a replay or a counterexample: the workspace that it was opened from. */
  parent: { workspaceId: string; title: string } | null;
  /** The bodies as they start, the lanes and the settings. */
  scene: Scene;
  /** The scene as it was opened. */
  openedScene: Scene;
  /** The preset that the scene came from, if any. */
  preset: string | null;
  /** The packed scene of the link that it came from, if any. */
  link: string | null;
  /** The `file` parameter of the address that it came from, if any, and the scene that this file held. */
  file: { path: string; scene: Scene } | null;
  /** The id of the scene's draft, if it has one. */
  draft: string | null;
  /** The URL named no scene, and the default scene is still open. */
  isWelcomeShown: boolean;
  /** Stacks, with the top at the end. */
  undoSteps: UndoStep[];
  redoSteps: UndoStep[];
  audit: AuditSettings;
  /** The latest audit of this scene that has ended. */
  auditRun: AuditRun | null;
  /** The finding that the scene replays, if it is a replay. */
  replayed: Replay | null;
  camera: Camera;
  speed: number;
  /** Where the scene's queries are aimed, once the user has aimed them. */
  aim: Point | null;
  /** The id of the lane that fills the screen. */
  maximised: number | null;
  /** The traced body, and the id of the lane in which it was selected. */
  selected: { id: number; lane: number } | null;
  /** The pair that fills the screen instead of the lanes. */
  inspected: Inspected | null;
}

export interface LabState extends WorkingState {
  /** A count of the times that a scene was opened or resumed. */
  openCount: number;
  /** All stored drafts, newest first. */
  drafts: DraftRow[];
  /** The browser has granted persistent storage, so it will not evict the drafts. */
  isStoragePersistent: boolean;
  /** Shown without the side panels, inside another page. */
  isEmbedded: boolean;
  /** Incremented whenever the worker must reload the scene. */
  epoch: number;
  playing: boolean;
  /** The buttons held by keyboard or touch, as a `BUTTONS` bitmask. */
  buttons: number;

  screen: (typeof SCREENS)[number];
  /** The audit is to run as soon as its view has loaded. */
  isAuditRequested: boolean;
  /** Files that the user has dropped, picked or pasted, while they are being read and previewed. */
  filesToOpen: InputFile[] | null;
  /** The code that the user has agreed to run. A scene's algorithm runs only while it is exactly this. */
  trustedCode: UserCode | null;
  layers: Layers;
  /** Whether the table and chart are open. Null until the user toggles them. */
  isDrawerOpen: boolean | null;
  /** The fault that the user has seeked to. It is cleared when playback resumes. */
  focusedFault: { lane: number; fault: FaultName; tick: number; x: number; y: number } | null;
  /** In step mode, the current step index within the tick. Otherwise null. */
  stepping: number | null;
  /** The error message on display. */
  notice: string | null;
  /** Latest last. */
  toasts: Toast[];

  /** Changes every tick: read it through `subscribe`, never through a React selector. */
  frame: Frame | null;
  metrics: LabMetrics | null;
  history: History | null;
  realTimeRatio: number;
}

/** The fields that describe a run, as they are before its first frame. */
export const RUN_OUTPUT = { frame: null, metrics: null, history: null, focusedFault: null, stepping: null } as const;

/** Returns the view in the main area. */
export const getView = ({ screen, inspected }: LabState) => (screen === 'lanes' && inspected ? 'inspector' : screen);

/** The scene runs, and shortcuts apply, only while its lanes are visible. */
export const areLanesVisible = (state: LabState): boolean => getView(state) === 'lanes';

/** The table and chart default to open in a lesson about timing, and in a scene that is not part of the course. */
export function isDrawerVisible({ isDrawerOpen, isEmbedded, replayed, scene: { lesson } }: LabState): boolean {
  if (isEmbedded || replayed) return false;
  return isDrawerOpen ?? (lesson?.about === 'timing' || !lesson?.topic);
}

/** A lane's `twin` is another lane that should produce bit-identical state. */
export const isDeterminismScene = ({ scene, history }: LabState): boolean =>
  scene.lesson?.about === 'determinism' || Boolean(history?.lanes.some(({ twin }) => twin));

export const SPEEDS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8] as const;
