import type { MouseEvent } from 'react';

/**
 * For the `onClickCapture` of a button whose first click changes what it does. It discards the later clicks of a double
 * click, which would undo the first. `detail` is the click count, and is 0 for a keyboard activation.
 */
export function discardRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}
