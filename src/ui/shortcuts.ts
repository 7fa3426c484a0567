import { areLanesVisible } from '../store/state.ts';
import type { LabStore } from '../store/store.ts';
import { ZOOM_STEP } from './camera-input.ts';
import { useWindowEvent } from './use-window-event.ts';

/** The fraction of the view's height that one key press pans. */
const PAN_STEP = 0.1;
const NUDGE_STEP = 0.025;
const KEY_DIRECTIONS: Record<string, [number, number]> = { i: [0, -1], j: [-1, 0], k: [0, 1], l: [1, 0] };

interface Shortcut {
  /** Values of `KeyboardEvent.key`, in lower case. */
  keys: string[];
  /** Takes precedence over the unshifted shortcut while Shift is held. */
  withShift?: boolean;
  keyLabel: string;
  description: string;
  run(store: LabStore, key: string): void;
}

/** Returns the world offset for `key` (I, J, K or L). Its length is `fraction` of the view's height. */
function computeKeyDelta({ state }: LabStore, key: string, fraction: number): [number, number] {
  const { home, zoom } = state.getState().camera;
  const step = (fraction * (home[3] - home[1])) / zoom;
  const [directionX, directionY] = KEY_DIRECTIONS[key];
  return [step * directionX, step * directionY];
}

export const SHORTCUTS: readonly Shortcut[] = [
  {
    keys: [' ', 'p'],
    keyLabel: 'Space or P',
    description: 'Play or pause',
    run: ({ actions }) => actions.togglePlaying(),
  },
  { keys: ['.'], keyLabel: '.', description: 'Step one tick', run: ({ actions }) => actions.step() },
  { keys: [','], keyLabel: ',', description: 'One tick back', run: ({ actions }) => actions.stepBack() },
  {
    keys: ['t'],
    keyLabel: 'T',
    description: 'Step through a tick',
    run: ({ actions, state }) => actions.setStepping(state.getState().stepping === null ? 0 : null),
  },
  {
    keys: ['b'],
    keyLabel: 'B',
    description: 'Choose a body near the middle',
    run: ({ actions }) => actions.selectNext(),
  },
  { keys: ['u'], keyLabel: 'U', description: 'Let go of it', run: ({ actions }) => actions.select(null) },
  { keys: ['r'], keyLabel: 'R', description: 'Restart', run: ({ actions }) => actions.restart() },
  {
    keys: ['[', ']'],
    keyLabel: '[ ]',
    description: 'Slower, faster',
    run: ({ actions }, key) => actions.changeSpeed(key === ']' ? 1 : -1),
  },
  {
    keys: ['+', '=', '-'],
    keyLabel: '+ −',
    description: 'Zoom in, out',
    run: ({ actions }, key) => actions.zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP),
  },
  {
    keys: ['i', 'j', 'k', 'l'],
    keyLabel: 'I J K L',
    description: 'Pan',
    run: (store, key) => store.actions.pan(...computeKeyDelta(store, key, PAN_STEP)),
  },
  {
    keys: ['i', 'j', 'k', 'l'],
    withShift: true,
    keyLabel: 'Shift I J K L',
    description: 'Move the chosen body, or aim',
    run: (store, key) => store.actions.nudge(...computeKeyDelta(store, key, NUDGE_STEP)),
  },
  { keys: ['0'], keyLabel: '0', description: 'Reset the view', run: ({ actions }) => actions.resetView() },
];

/** A clicked control keeps the focus, but Space and the arrow keys then go to the lab instead of to it. */
let isFocusFromPointer = false;

/** Whether a key press belongs to the control that has the focus. */
export function isForControl({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest('input, textarea, select, .open-dialog, .export-dialog, [role=listbox], [role=menu]')) return true;
  if (isFocusFromPointer) return false;
  if (key.startsWith('Arrow')) return target.closest('[role=slider], [role=radio]') !== null;
  return key === ' ' && target.closest('button:not(.term), a, summary') !== null;
}

export function useShortcuts(store: LabStore): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    if (key === 'tab') isFocusFromPointer = false;
    const shortcut = SHORTCUTS.findLast(({ keys, withShift }) => keys.includes(key) && (event.shiftKey || !withShift));
    if (!shortcut || isForControl(event) || !areLanesVisible(store.state.getState())) return;
    event.preventDefault();
    shortcut.run(store, key);
  };
  // In the capture phase, so that a focused, closed menu does not use the key for typeahead.
  useWindowEvent('keydown', onKeyDown, { capture: true });
  useWindowEvent('pointerdown', () => (isFocusFromPointer = true), { capture: true });
}
