/** The debounce delay. Browsers rate-limit `history.replaceState`. */
const SAVE_DELAY_MS = 150;
const USER_INPUT_EVENTS = ['wheel', 'pointerdown', 'keydown', 'focusin', 'hashchange'];
/** Dragging a scroll bar fires none of `USER_INPUT_EVENTS`, so restoring also stops after this timeout. */
const RESTORE_TIMEOUT_MS = 3000;

/** The last heading above the viewport, and its distance above it in px. `scrollY` would shift as listings load. */
interface Position {
  id: string;
  offset: number;
}

function getCurrentPosition(): Position {
  const headings = [...document.querySelectorAll('.guide-heading')];
  const heading = headings.findLast((element) => element.getBoundingClientRect().top <= 0);
  return heading ? { id: heading.id, offset: -heading.getBoundingClientRect().top } : { id: '', offset: scrollY };
}

function scrollToPosition({ id, offset }: Position): void {
  const top = document.getElementById(id)?.getBoundingClientRect().top ?? -scrollY;
  scrollBy(0, top + offset);
}

/** The chapter renders after the load event, too late for the browser's fragment navigation and scroll restoration. */
export function persistReadingPosition(): void {
  const saved = history.state as Position | null;
  const section = [...document.querySelectorAll('.guide-heading')].find(
    ({ id }) => `#${encodeURIComponent(id)}` === location.hash,
  );
  const restorePosition = (): void => (saved ? scrollToPosition(saved) : section?.scrollIntoView());
  restorePosition();

  // Content above the position may still be loading, so restore it on every resize until the first user input.
  const resizeObserver = new ResizeObserver(restorePosition);
  resizeObserver.observe(document.body);
  let isRestoring = true;
  const stopRestoring = (): void => {
    isRestoring = false;
    resizeObserver.disconnect();
  };
  setTimeout(stopRestoring, RESTORE_TIMEOUT_MS);
  for (const eventType of USER_INPUT_EVENTS) addEventListener(eventType, stopRestoring, { once: true, passive: true });

  let timer: ReturnType<typeof setTimeout> | undefined;
  const savePosition = (): void => history.replaceState(getCurrentPosition(), '');
  addEventListener('scroll', () => {
    // An offset that is measured while listings load does not fit the loaded page.
    if (isRestoring) return;
    clearTimeout(timer);
    timer = setTimeout(savePosition, SAVE_DELAY_MS);
  });
  // Save before a link navigates away from this history entry.
  addEventListener('click', savePosition, { capture: true });
}
