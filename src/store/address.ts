/**
 * Converts between the lab's state and its URL: `?preset=NAME`, `?file=PATH`, `?draft=ID` or `#scene=…`, then `tick=N`,
 * `embed` and the view.
 */
import { DEFAULT_PRESET, findPreset } from '../scene/presets.ts';
import { formatQuery } from '../scene/publish.ts';
import type { Scene } from '../scene/schema.ts';
import { getErrorMessage } from '../support/format.ts';
import type { LabState, WorkingState } from './state.ts';
import type { LabStore } from './store.ts';
import {
  parseViewportParams,
  getViewportParams,
  parseAuditSettings,
  parseScreenParams,
  getScreenParams,
  type ViewParams,
} from './view-address.ts';

/** These parameters can be long, so they go in the fragment, which is not sent to the server. */
const FRAGMENT_PARAMS = ['scene', 'pair'];

const parseParams = (url: URL): URLSearchParams => new URLSearchParams(`${url.search.slice(1)}&${url.hash.slice(1)}`);

function createUrl(base: URL, params: ViewParams): URL {
  const url = new URL(base.pathname, base.origin);
  const [query, fragment]: ViewParams[] = [{}, {}];
  for (const [name, value] of Object.entries(params)) (FRAGMENT_PARAMS.includes(name) ? fragment : query)[name] = value;
  url.search = formatQuery(query);
  url.hash = formatQuery(fragment);
  return url;
}

/**
 * Opens the scene and view in `url`. If the workspace `workspaceId` is still cached, it is resumed and `url` supplies
 * only the view, unless its file has changed. It resumes paused if `canPlay` is false.
 */
export async function openAddress(store: LabStore, url: URL, workspaceId?: string, canPlay = true): Promise<void> {
  const { state, actions } = store;
  const params = parseParams(url);
  try {
    if (workspaceId !== state.getState().workspaceId) {
      const file = await fetchNamedFile(store, params, url);
      const isResumed = workspaceId !== undefined && (await actions.resumeWorkspace(workspaceId, canPlay));
      if (!isResumed || isOutdated(state.getState(), file)) await openWorkspace(store, params, file);
    }
    actions.set({ ...parseScreenParams(params, state.getState()), filesToOpen: null });
  } catch (error) {
    actions.set({ notice: `The link was not opened: ${getErrorMessage(error)}.` });
  }
}

type SceneFile = WorkingState['file'];

async function fetchNamedFile({ actions }: LabStore, params: URLSearchParams, base: URL): Promise<SceneFile> {
  const path = params.get('file');
  if (path === null || params.has('scene') || params.get('draft')) return null;
  const { fetchScene } = await import('../page-workers/fetch-scene.ts');
  const { scene, warnings } = await fetchScene(path, base);
  for (const warning of warnings) actions.showToast(`Left out: ${warning}`);
  return { path, scene };
}

/** Whether the workspace holds an earlier version of `file`, and no edits of the user's. */
function isOutdated(state: LabState, file: SceneFile): boolean {
  return file !== null && !state.draft && JSON.stringify(file) !== JSON.stringify(state.file);
}

async function openWorkspace(store: LabStore, params: URLSearchParams, file: SceneFile): Promise<void> {
  const { state, actions } = store;
  const ticks = Math.min(1e9, Math.max(0, Math.floor(Number(params.get('tick'))) || 0));
  await openScene(store, params, file, ticks);
  const viewState = parseViewportParams(params, state.getState());
  // Entering step mode advances one tick.
  if (ticks > 0) actions.seek(ticks - (viewState.stepping === undefined ? 0 : 1));
  if (viewState.stepping !== undefined) viewState.playing = false;
  actions.set({ ...viewState, ...parseAuditSettings(params) });
}

async function openScene(
  { state, actions }: LabStore,
  params: URLSearchParams,
  file: SceneFile,
  ticks: number,
): Promise<void> {
  const [link, draft, name] = ['scene', 'draft', 'preset'].map((key) => params.get(key));
  if (link === null && draft) return actions.openDraft(draft);
  const isPreset = link === null && !file;
  const preset = isPreset ? findPreset(name ?? DEFAULT_PRESET) : undefined;
  if (isPreset && !preset) return actions.set({ notice: `There is no preset called "${name}".` });
  const scene = preset?.scene ?? file?.scene ?? (await import('../scene/link.ts')).unpackScene(link!);
  const { events = [], earlier = [], ticks: recordedTicks = 0 } = scene.recording ?? {};
  const sceneWithTicks = ticks > recordedTicks ? { ...scene, recording: { ticks, events, earlier } } : scene;
  const { openCount, isEmbedded } = state.getState();
  // The store was created with this preset already open.
  if (openCount === 0 && sceneWithTicks === state.getState().scene) return;
  actions.openLinked(sceneWithTicks, { preset: preset?.name ?? null, link, file });
  if (preset && !name && !isEmbedded) actions.set({ isWelcomeShown: true });
}

/** The parameters that only a shared link has: the tick and the viewport settings. */
const getLinkParams = (state: LabState, tick = 0): ViewParams => ({
  tick: !state.playing && tick > 0 ? String(tick) : undefined,
  ...getViewportParams(state),
});

export const findLinkParamNames = (url: URL, state: LabState): string[] =>
  Object.keys(getLinkParams(state)).filter((name) => url.searchParams.has(name));

/**
 * Returns the URL that restores the open scene and its view. Of the shared-link parameters, it includes those in
 * `linkParamNames`. `tick` is given apart from `state`, whose frame lags while a run is replayed.
 */
export function createAddress(state: LabState, base: URL, linkParamNames: string[] = [], tick = 0): URL {
  const { preset, draft, link, file, isEmbedded, isWelcomeShown } = state;
  return createUrl(base, {
    preset: isWelcomeShown && !draft ? undefined : (preset ?? undefined),
    file: draft ? undefined : file?.path,
    draft: draft ?? undefined,
    embed: isEmbedded ? '1' : undefined,
    scene: draft ? undefined : (link ?? undefined),
    ...getScreenParams(state),
    ...Object.fromEntries(Object.entries(getLinkParams(state, tick)).filter(([name]) => linkParamNames.includes(name))),
  });
}

export interface ShareOptions {
  tick: number;
  isEmbedded: boolean;
  view?: ViewParams;
}

/** The parameters of a shared address, other than those that name its scene. */
export const getShareParams = ({ tick, isEmbedded, view }: ShareOptions): ViewParams => ({
  tick: tick > 0 ? String(tick) : undefined,
  embed: isEmbedded ? '1' : undefined,
  ...view,
});

const hasRecordedInput = ({ recording }: Scene): boolean =>
  Boolean(recording?.events.length || recording?.earlier.length);

/** Whether both scenes play the same. How many ticks were recorded, and the expectations, do not matter. */
function isSameScene(a: Scene, b: Scene): boolean {
  const serializeScene = (scene: Scene): string => {
    const { recording, expect: _, ...fields } = scene;
    return JSON.stringify([fields, recording?.events ?? [], recording?.earlier ?? []]);
  };
  return serializeScene(a) === serializeScene(b);
}

/**
 * Returns a link that names the preset or the file that `scene` came from if it is unchanged, and otherwise holds
 * `scene`. Returns null if the link would exceed MAX_LINK_LENGTH.
 */
export async function createShareLink(
  scene: Scene,
  { preset, file }: Pick<WorkingState, 'preset' | 'file'>,
  options: ShareOptions,
  base: URL,
): Promise<string | null> {
  const { MAX_LINK_LENGTH, packScene } = await import('../scene/link.ts');
  function getSceneParams(): ViewParams {
    const presetScene = preset === null ? undefined : findPreset(preset)?.scene;
    if (presetScene && isSameScene(scene, presetScene)) return { preset: preset! };
    if (file && isSameScene(scene, file.scene)) return { file: file.path };
    return { scene: packScene(hasRecordedInput(scene) ? scene : { ...scene, recording: undefined }) };
  }
  const { href } = createUrl(base, { ...getSceneParams(), ...getShareParams(options) });
  return href.length <= MAX_LINK_LENGTH ? href : null;
}
