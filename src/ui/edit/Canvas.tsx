import { useEffect, useRef } from 'react';
import type { Point } from '../../kit/geometry/shapes.ts';
import { ARROW_KEYS, computeWheelZoom, ZOOM_STEP } from '../camera-input.ts';
import type { CanvasController } from './canvas-controller.ts';
import { drawEditor } from './draw-editor.ts';

function redrawCanvas(canvas: HTMLCanvasElement, controller: CanvasController): void {
  const { width, height } = canvas.getBoundingClientRect();
  controller.resizeView(width, height);
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext('2d');
  context?.scale(devicePixelRatio, devicePixelRatio);
  if (context) drawEditor(context, controller, canvas.matches(':focus-visible'));
}

/** Returns whether the key was handled. */
function handleKey(controller: CanvasController, { key, shiftKey }: KeyboardEvent): boolean {
  const { view, props } = controller;
  if (key in ARROW_KEYS) controller.nudge(ARROW_KEYS[key], shiftKey ? 10 : 1);
  else if (key === 'Enter' || key === ' ') {
    controller.pointerDown([view.width / 2, view.height / 2], false);
    controller.pointerUp();
  } else if (key === 'Delete' || key === 'Backspace') {
    if (!controller.removeVertex()) controller.replaceSelectedBody(null);
  } else if (key === 'Escape') {
    controller.cancel();
    controller.vertices = [];
    props.selectBody(-1);
  } else if (key === '+' || key === '=' || key === '-') controller.zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
  else return false;
  return true;
}

function attachListeners(canvas: HTMLCanvasElement, controller: CanvasController): () => void {
  const listeners = new AbortController();
  const addListener = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ): void =>
    canvas.addEventListener(type, (event) => listener(event) !== false && redrawCanvas(canvas, controller), {
      signal: listeners.signal,
      passive: false,
    });
  const getLocalPoint = ({ offsetX, offsetY }: MouseEvent): Point => [offsetX, offsetY];
  const pointers = new Map<number, Point>();
  addListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, getLocalPoint(event));
    // A second pointer starts a pinch, which cancels the first pointer's drag.
    if (pointers.size > 1) controller.cancel();
    else controller.pointerDown(getLocalPoint(event), event.button !== 0 || event.shiftKey);
  });
  addListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return false;
    pointers.set(event.pointerId, getLocalPoint(event));
    const other = [...pointers].find(([id]) => id !== event.pointerId);
    return other ? controller.pinch(from, getLocalPoint(event), other[1]) : controller.move(getLocalPoint(event));
  });
  addListener('pointerup', ({ pointerId }) => pointers.delete(pointerId) && controller.pointerUp());
  addListener('pointercancel', ({ pointerId }) => pointers.delete(pointerId) && controller.cancel());
  addListener('contextmenu', (event) => event.preventDefault());
  addListener('wheel', (event) => {
    event.preventDefault();
    controller.zoom(computeWheelZoom(event), getLocalPoint(event));
  });
  addListener(
    'keydown',
    (event) => !event.ctrlKey && !event.metaKey && handleKey(controller, event) && event.preventDefault(),
  );
  for (const type of ['focus', 'blur'] as const) addListener(type, () => true);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => redrawCanvas(canvas, controller), {
    signal: listeners.signal,
  });
  const observer = new ResizeObserver(() => redrawCanvas(canvas, controller));
  observer.observe(canvas);
  return () => {
    listeners.abort();
    observer.disconnect();
  };
}

export function Canvas({ board: controller }: { board: CanvasController }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => attachListeners(ref.current!, controller), [controller]);
  useEffect(() => redrawCanvas(ref.current!, controller));
  return (
    <div className="board">
      <canvas
        ref={ref}
        tabIndex={0}
        data-tool={controller.props.tool}
        aria-label="The scene as it starts"
        aria-describedby="board-help"
      />
    </div>
  );
}
