import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from 'lucide-react';
import { useEffect } from 'react';
import { areLanesVisible } from '../store/state.ts';
import { BUTTONS, type Button } from '../sim/input.ts';
import type { Control } from '../sim/body-spec.ts';
import { isForControl } from './shortcuts.ts';
import { useActions, useLab } from './use-lab.ts';
import { useWindowEvent } from './use-window-event.ts';

/** Keyed by `KeyboardEvent.code`, so that W A S D are the same physical keys on any layout. */
const KEY_BINDINGS: Record<string, Button> = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'up',
  ArrowDown: 'down',
  KeyA: 'left',
  KeyD: 'right',
  KeyW: 'up',
  KeyS: 'down',
};

const ICONS = { left: ArrowLeft, right: ArrowRight, up: ArrowUp, down: ArrowDown };
const LAYOUTS: Record<Control['style'], Partial<Record<Button, string>>> = {
  platformer: { left: 'Left', right: 'Right', up: 'Jump', down: 'Down' },
  'top-down': { left: 'Left', right: 'Right', up: 'Up', down: 'Down' },
  paddle: { up: 'Up', down: 'Down' },
  cannon: { left: 'Left', right: 'Right', up: 'Fire' },
};

const INPUT_SOURCE_MESSAGES = {
  user: 'You are driving every viewport at once.',
  recording: 'A recording is playing. Take over with the arrow keys or W A S D.',
  nobody: 'Drive every viewport at once with the arrow keys or W A S D.',
};

/** While the scene is paused, the keys move nothing and no recording plays. */
const PAUSED_INPUT_SOURCE_MESSAGES = {
  user: 'You are driving every viewport at once. Press Play or Step to move.',
  recording: 'Press Play to run a recording, and take over with the arrow keys or W A S D.',
  nobody: 'Press Play, then drive every viewport at once with the arrow keys or W A S D.',
};

/** Keyboard and touch input for the scene's controlled body, if it has one. */
export function Pad() {
  const style = useLab((state) => state.scene.bodies.find((body) => body.control)?.control?.style);
  return useLab(areLanesVisible) && style ? <PadButtons style={style} /> : null;
}

function PadButtons({ style }: Pick<Control, 'style'>) {
  const { setButton } = useActions();
  const buttonMask = useLab((state) => state.buttons);
  const inputSource = useLab((state) => state.history?.driver ?? 'nobody');
  const isPlaying = useLab((state) => state.playing);
  useKeyBindings();
  return (
    <>
      <div className="pad">
        {(Object.entries(LAYOUTS[style]) as [Button, string][]).map(([button, label]) => {
          const Icon = ICONS[button];
          return (
            <button
              key={button}
              className="button"
              aria-label={label}
              aria-pressed={(buttonMask & BUTTONS[button]) !== 0}
              onPointerDown={({ currentTarget, pointerId }) => {
                currentTarget.setPointerCapture(pointerId);
                setButton(button, true);
              }}
              onLostPointerCapture={() => setButton(button, false)}
              onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && setButton(button, true)}
              onKeyUp={({ key }) => (key === 'Enter' || key === ' ') && setButton(button, false)}
              onContextMenu={(event) => event.preventDefault()}
            >
              <Icon aria-hidden />
              {label.toLowerCase() !== button && label}
            </button>
          );
        })}
      </div>
      <p className="faint">
        {(isPlaying ? INPUT_SOURCE_MESSAGES : PAUSED_INPUT_SOURCE_MESSAGES)[inputSource]} R restarts.
      </p>
    </>
  );
}

function useKeyBindings(): void {
  const { setButton, set } = useActions();
  function onKeyDown(event: KeyboardEvent): void {
    if (!KEY_BINDINGS[event.code] || isForControl(event)) return;
    event.preventDefault();
    setButton(KEY_BINDINGS[event.code], true);
  }
  useWindowEvent('keydown', onKeyDown, { capture: true });
  useWindowEvent('keyup', ({ code }) => KEY_BINDINGS[code] && setButton(KEY_BINDINGS[code], false), { capture: true });
  // A key released while another window has focus sends no keyup event.
  useWindowEvent('blur', () => set({ buttons: 0 }));
  useEffect(() => () => set({ buttons: 0 }), [set]);
}
