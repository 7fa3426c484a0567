import type { Point } from '../../kit/geometry/shapes.ts';
import { ARROW_KEYS, computeWheelZoom, ZOOM_STEP } from '../camera-input.ts';

/** All coordinates are in screen pixels, relative to the map. */
export interface MapControls {
  pan(dx: number, dy: number): void;
  zoom(factor: number, anchor?: Point): void;
  reset(): void;
  /** `index` is the finding whose marker is under the pointer, or undefined. */
  hoverFinding(index: number | undefined): void;
  selectFinding(index: number): void;
}

/** In px. A press that moves less than this is a click. */
const CLICK_SLOP = 5;
const PAN_STEP = 60;

function getFindingIndex(target: EventTarget | null): number | undefined {
  const index = (target as Element).closest('[data-finding]')?.getAttribute('data-finding');
  return index ? Number(index) : undefined;
}

/** Adds listeners that pan and zoom by pointer, wheel, pinch and key. Returns a function that removes them. */
export function attachMapGestures(map: HTMLElement, getControls: () => MapControls): () => void {
  const listeners = new AbortController();
  const addListener = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => map.addEventListener(type, listener, { signal: listeners.signal, passive: false });
  const getLocalPoint = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = map.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const computeDistance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const pointers = new Map<number, Point>();
  /** The target of the current press, until it moves too far to be a click. */
  let pendingClick: { finding: number | undefined } | undefined;

  addListener('pointerdown', (event) => {
    if (event.button > 1) return;
    pointers.set(event.pointerId, getLocalPoint(event));
    pendingClick = pointers.size === 1 && event.button === 0 ? { finding: getFindingIndex(event.target) } : undefined;
    map.setPointerCapture(event.pointerId);
  });
  addListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    const to = getLocalPoint(event);
    if (!from) return getControls().hoverFinding(getFindingIndex(event.target));
    if (pendingClick && computeDistance(from, to) < CLICK_SLOP) return;
    pendingClick = undefined;
    pointers.set(event.pointerId, to);
    const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (!other) return getControls().pan(from[0] - to[0], from[1] - to[1]);
    const pinchScale = computeDistance(to, other) / computeDistance(from, other);
    if (pinchScale > 0 && pinchScale < Infinity) getControls().zoom(pinchScale, other);
  });
  addListener('pointerup', ({ pointerId }) => {
    if (pointers.delete(pointerId) && pendingClick?.finding !== undefined)
      getControls().selectFinding(pendingClick.finding);
  });
  addListener('pointerleave', () => getControls().hoverFinding(undefined));
  addListener('pointercancel', ({ pointerId }) => pointers.delete(pointerId));
  addListener('dblclick', () => getControls().reset());
  addListener('wheel', (event) => {
    event.preventDefault();
    getControls().zoom(computeWheelZoom(event), getLocalPoint(event));
  });
  addListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (key in ARROW_KEYS) getControls().pan(PAN_STEP * ARROW_KEYS[key][0], PAN_STEP * ARROW_KEYS[key][1]);
    else if (key === '+' || key === '=' || key === '-') getControls().zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (key === '0') getControls().reset();
    else return;
    event.preventDefault();
  });
  return () => listeners.abort();
}
