import { computeScale } from '../../drawing/camera.ts';
import { listPickableBodies } from '../../live/neighbourhood.ts';
import { findLaneWorld } from '../../store/focus-actions.ts';
import type { LabStore } from '../../store/store.ts';
import { LIMITS } from '../../support/limits.ts';
import { computeWheelZoom } from '../camera-input.ts';
import { measureFitSize } from './fit-size.ts';
import { pickBody } from './pick.ts';

/** In screen pixels: the maximum distance from the pointer to a body, and the minimum size of a draggable body. */
const PICK_TOLERANCE = { mouse: 3, touch: 10 };
const MIN_DRAGGABLE_SIZE = 3;
/** In screen pixels. A press that moves less is a click, and does not affect the simulation. */
const CLICK_SLOP = 4;

interface BodyDrag {
  id: number;
  /** Many tiny bodies leave no background to drag, so a drag on one pans the camera. */
  isTiny: boolean;
  /** The offset from the pointer to the body's position. `from` and `to` are its initial and current positions. */
  offsetX: number;
  offsetY: number;
  from: [number, number];
  to: [number, number];
}

/**
 * Handles body drags, panning, pinching and wheel zoom on one viewport. Returns a function that removes the
 * listeners.
 */
export function listenForGestures(stage: HTMLElement, lane: number, { state, actions }: LabStore): () => void {
  const pointers = new Map<number, PointerEvent>();
  let drag: BodyDrag | undefined;
  /** The pointerdown event, until the pointer has moved too far for a click. */
  let press: PointerEvent | undefined;

  function toWorld({ clientX, clientY }: MouseEvent): { x: number; y: number; scale: number } {
    const { camera } = state.getState();
    const { left, top, width, height } = stage.getBoundingClientRect();
    const fitSize = measureFitSize(stage);
    const scale = computeScale(camera, fitSize.width, fitSize.height);
    return {
      x: camera.x + (clientX - left - width / 2) / scale,
      y: camera.y + (clientY - top - height / 2) / scale,
      scale,
    };
  }

  function createBodyDrag(event: PointerEvent): BodyDrag | undefined {
    const laneWorld = findLaneWorld(state.getState(), lane);
    if (!laneWorld) return undefined;
    const world = listPickableBodies(laneWorld);
    const { x, y, scale } = toWorld(event);
    const i = pickBody(
      world,
      x + world.origin,
      y + world.origin,
      PICK_TOLERANCE[event.pointerType === 'touch' ? 'touch' : 'mouse'] / scale,
    );
    const size = Math.max(world.boxes[4 * i + 2] - world.boxes[4 * i], world.boxes[4 * i + 3] - world.boxes[4 * i + 1]);
    if (i < 0) return undefined;
    const from: BodyDrag['from'] = [world.x[i] - world.origin, world.y[i] - world.origin];
    const isTiny = size * scale < MIN_DRAGGABLE_SIZE && laneWorld.totalCount > 1000;
    return { id: world.id[i], isTiny, offsetX: from[0] - x, offsetY: from[1] - y, from, to: from };
  }

  function updatePointerPosition(event: PointerEvent): void {
    const { x, y } = toWorld(event);
    actions.aimQueries(x, y);
  }

  function endDrag(): void {
    if (drag && !press) actions.releaseBody(drag.id, drag.to[0] - drag.from[0], drag.to[1] - drag.from[1]);
    drag = undefined;
  }

  function handlePointerDown(event: PointerEvent): void {
    if (event.button > 1 || (event.target as Element).closest('button')) return;
    updatePointerPosition(event);
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    endDrag();
    if (pointers.size === 1 && event.button === 0 && !event.shiftKey) drag = createBodyDrag(event);
    press = pointers.size === 1 && event.button === 0 ? event : undefined;
  }

  function handleClick({ ctrlKey, metaKey }: PointerEvent): void {
    const { selected, stepping } = state.getState();
    if (drag && selected && (ctrlKey || metaKey)) actions.inspect(drag.id);
    else if (stepping === null) actions.select(drag && drag.id !== selected?.id ? { id: drag.id, lane } : null);
  }

  function handlePointerMove(event: PointerEvent): void {
    updatePointerPosition(event);
    const last = pointers.get(event.pointerId);
    if (!last) return;
    if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < CLICK_SLOP) return;
    press = undefined;
    if (drag?.isTiny) drag = undefined;
    stage.dataset.gesture = drag ? 'drag' : 'pan';
    pointers.set(event.pointerId, event);
    const [previous, current] = [toWorld(last), toWorld(event)];
    if (drag) {
      const clampDisplacement = (value: number): number =>
        Math.max(-LIMITS.coordinate / 2, Math.min(LIMITS.coordinate / 2, value));
      drag.to = [
        drag.from[0] + clampDisplacement(current.x + drag.offsetX - drag.from[0]),
        drag.from[1] + clampDisplacement(current.y + drag.offsetY - drag.from[1]),
      ];
      return actions.dragBody(drag.id, ...drag.to);
    }
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (!other) return actions.pan(previous.x - current.x, previous.y - current.y);
    const pivot = toWorld(other);
    const pinchFactor =
      Math.hypot(current.x - pivot.x, current.y - pivot.y) / Math.hypot(previous.x - pivot.x, previous.y - pivot.y);
    if (pinchFactor > 0 && pinchFactor < Infinity) actions.zoom(pinchFactor, pivot.x, pivot.y);
  }

  function handlePointerUp(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    if (press && event.type === 'pointerup') handleClick(event);
    endDrag();
    press = undefined;
    delete stage.dataset.gesture;
  }

  function handleWheel(event: WheelEvent): void {
    event.preventDefault();
    const { x, y } = toWorld(event);
    actions.zoom(computeWheelZoom(event), x, y);
  }

  const listeners = new AbortController();
  const options = { signal: listeners.signal, passive: false };
  stage.addEventListener('pointerdown', handlePointerDown, options);
  stage.addEventListener('pointermove', handlePointerMove, options);
  stage.addEventListener('pointerup', handlePointerUp, options);
  stage.addEventListener('pointercancel', handlePointerUp, options);
  stage.addEventListener('wheel', handleWheel, options);
  stage.addEventListener('dblclick', actions.resetView, options);
  return () => {
    listeners.abort();
    endDrag();
  };
}
