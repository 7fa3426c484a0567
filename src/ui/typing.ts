import { flushSync } from 'react-dom';

/** Events that end text editing before the field's blur event, or without one. */
const COMMIT_EVENTS = ['pointerdown', 'drop', 'popstate', 'beforeunload', 'visibilitychange'];

/**
 * A field commits on blur, so this blurs the focused field on each of `COMMIT_EVENTS`. Call it before adding any other
 * window listener, so that those see the committed value.
 */
export function commitWhenTypingEnds(): void {
  const commit = ({ type, target }: Event): void => {
    const field = document.activeElement;
    if (!(field instanceof HTMLElement && field.closest('.typed'))) return;
    if (type !== 'pointerdown' || !field.parentElement!.contains(target as Node)) flushSync(() => field.blur());
  };
  for (const type of COMMIT_EVENTS) window.addEventListener(type, commit, { capture: true });
}
