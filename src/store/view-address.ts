/** The URL parameters that describe the view of a scene. */
import * as z from 'zod';
import { getInitialInspected, applyPlacement, type Inspected } from '../inspector/inspected.ts';
import { shape } from '../scene/fields/contents.ts';
import { point } from '../scene/fields/values.ts';
import { canStepThrough } from '../scene/lanes.ts';
import { INSPECTOR_VIEWS } from '../scene/vocabulary.ts';
import { createCamera, zoomAboutPoint } from '../drawing/camera.ts';
import { DEFAULT_LAYERS, SCREENS, type LabState, type Layers } from './state.ts';

export type ViewParams = Record<string, string | undefined>;

const pairSchema = z.object({ a: shape, b: shape, names: z.tuple([z.string(), z.string()]), move: point });
const AUDIT_PREFIX = 'audit.';
const LAYER_NAMES = Object.keys(DEFAULT_LAYERS) as (keyof Layers)[];
const formatLayers = (layers: Layers): string => LAYER_NAMES.filter((name) => layers[name]).join();
function formatStep(index: number | undefined): string | undefined {
  if (index === undefined) return undefined;
  return index === Infinity ? 'last' : String(index + 1);
}

const serializePair = (inspected: Inspected): string =>
  JSON.stringify({ ...applyPlacement(inspected), names: inspected.names });

/**
 * The URL parameters for the tab, its settings, the maximised lane and the inspector. The scene's defaults are omitted.
 */
export function getScreenParams({ scene, screen, inspected, maximised, audit }: LabState): ViewParams {
  const initial = screen === 'lanes' ? getInitialInspected(scene) : null;
  const inspectedPair = screen === 'lanes' ? inspected : null;
  return {
    view: screen === 'lanes' ? undefined : screen,
    only: maximised?.toString(),
    inspect: inspectedPair?.view === initial?.view ? undefined : (inspectedPair?.view ?? 'none'),
    pair:
      inspectedPair && (!initial || serializePair(inspectedPair) !== serializePair(initial))
        ? serializePair(inspectedPair)
        : undefined,
    step: formatStep(inspectedPair?.step),
    ...(screen === 'audit' &&
      Object.fromEntries(Object.entries(audit).map(([name, text]) => [AUDIT_PREFIX + name, text]))),
  };
}

export function parseScreenParams(params: URLSearchParams, { scene, isEmbedded }: LabState): Partial<LabState> {
  const screen = SCREENS.find((name) => name === params.get('view') && !isEmbedded) ?? 'lanes';
  const maximised = scene.lanes.find(({ id }) => String(id) === params.get('only'))?.id ?? null;
  const screenState = { screen, maximised };
  const pair = params.get('pair');
  const view = INSPECTOR_VIEWS.find((name) => name === params.get('inspect'));
  const initial = getInitialInspected(scene);
  const parsedPair = pair ? { ...parsePair(pair), view: initial?.view ?? 'sat' } : initial;
  if (!parsedPair || params.get('inspect') === 'none') return { ...screenState, inspected: null };
  const [step] = params.get('step') === 'last' ? [Infinity] : (parseNumbers(params, 'step', 1) ?? []);
  const index = step >= 1 ? Math.floor(step) - 1 : undefined;
  return { ...screenState, inspected: { ...parsedPair, view: view ?? parsedPair.view, step: index } };
}

/** An address of the Audit view gives all of the audit's settings. Any other address leaves them as they are. */
export function parseAuditSettings(params: URLSearchParams): Partial<LabState> {
  if (params.get('view') !== 'audit') return {};
  const settings = [...params].filter(([name]) => name.startsWith(AUDIT_PREFIX));
  return { audit: Object.fromEntries(settings.map(([name, text]) => [name.slice(AUDIT_PREFIX.length), text])) };
}

function parsePair(text: string): z.output<typeof pairSchema> {
  try {
    return pairSchema.parse(JSON.parse(text));
  } catch {
    throw new Error('its pair of shapes is cut short or damaged');
  }
}

/** The viewport settings of a shared link: camera, aim, layers, selection, step and speed. */
export function getViewportParams(state: LabState): ViewParams {
  const { scene, camera, aim, layers, selected, stepping, speed } = state;
  const home = createCamera(camera.home);
  const [current, initial] = [camera, home].map(({ x, y, zoom }) => [x, y, zoom].join());
  return {
    camera: current === initial ? undefined : current,
    aim: (scene.job && aim?.join()) ?? undefined,
    show: formatLayers(layers) === formatLayers(DEFAULT_LAYERS) ? undefined : formatLayers(layers),
    body: selected ? [selected.id, selected.lane].join() : undefined,
    steps: stepping?.toString(),
    speed: speed === scene.playback.speed ? undefined : String(speed),
  };
}

/** An invalid value is ignored, so that the scene still opens. */
export function parseViewportParams(params: URLSearchParams, { scene, camera }: LabState): Partial<LabState> {
  const viewState: Partial<LabState> = {};
  const isLane = (id: number): boolean => scene.lanes.some((lane) => lane.id === id);
  const view = parseNumbers(params, 'camera', 3);
  const aim = parseNumbers(params, 'aim', 2);
  const body = parseNumbers(params, 'body', 2);
  const [[steps], [speed]] = ['steps', 'speed'].map((name) => parseNumbers(params, name, 1) ?? []);
  const show = params.get('show')?.split(',');
  if (view) viewState.camera = zoomAboutPoint({ home: camera.home, x: view[0], y: view[1], zoom: 1 }, view[2]);
  if (aim) viewState.aim = [aim[0], aim[1]];
  if (show) viewState.layers = Object.fromEntries(LAYER_NAMES.map((name) => [name, show.includes(name)])) as Layers;
  if (body && Number.isInteger(body[0]) && isLane(body[1])) viewState.selected = { id: body[0], lane: body[1] };
  if (steps >= 0 && canStepThrough(scene)) viewState.stepping = Math.floor(steps);
  if (speed >= 0.005 && speed <= 16) viewState.speed = speed;
  return viewState;
}

function parseNumbers(params: URLSearchParams, name: string, count: number): number[] | undefined {
  const values = params.get(name)?.split(',').map(parseFloat);
  return values?.length === count && values.every(Number.isFinite) ? values : undefined;
}
