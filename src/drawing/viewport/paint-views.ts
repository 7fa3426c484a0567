/** The overlays of the contacts view and of query jobs. */
import { computeNormalLength, CONTACT_SIZE, MIN_NORMAL_LENGTH } from '../../live/contact-points.ts';
import { FALSE_POSITIVE, TOUCHING } from '../../live/body-flags.ts';
import type { JobFrame } from '../../live/frame.ts';
import { paintDebugDraw } from './paint-debug-draw.ts';
import { paintBox } from './paint-world.ts';
import type { PaintContext } from './viewport-painter.ts';
import { toRgba } from './color.ts';

const MAX_OUTLINED = 1500;

/** Under the bodies: the AABBs of the broad phase's false positives, and their intersections. */
export function paintFalsePositives({ viewport, world, color, theme }: PaintContext): void {
  const { boxes, pairs, pairTouches, flags } = world;
  for (let p = 0; p < pairTouches.length; p++) {
    const [a, b] = [4 * pairs[2 * p], 4 * pairs[2 * p + 1]];
    const [minX, minY] = [Math.max(boxes[a], boxes[b]), Math.max(boxes[a + 1], boxes[b + 1])];
    const [maxX, maxY] = [Math.min(boxes[a + 2], boxes[b + 2]), Math.min(boxes[a + 3], boxes[b + 3])];
    if (Math.max(maxX - minX, maxY - minY) * viewport.scale < 2) continue;
    viewport.sink.color = pairTouches[p] ? toRgba(color, 0.16) : toRgba(theme.alarm, 0.4);
    viewport.fillBox(minX, minY, maxX, maxY);
  }
  for (let i = 0; i < world.count; i++) {
    // Among many small bodies, the AABBs of true contacts would hide the false positives.
    const isFalsePositive = (flags[i] & FALSE_POSITIVE) !== 0;
    if (!isFalsePositive && !(flags[i] & TOUCHING && viewport.getScreenSize(world, i) > 24)) continue;
    viewport.sink.color = isFalsePositive ? toRgba(theme.alarm, 0.65) : toRgba(color, 0.45);
    paintBox(viewport, world, i);
  }
}

/** Over the bodies: each contact point with its normal. */
export function paintContacts({ viewport, world, color }: PaintContext): void {
  const { contacts, contactDots, typicalSize } = world;
  const { sink } = viewport;
  const length = computeNormalLength(typicalSize, viewport.scale);
  if (contactDots) viewport.fillDots(contactDots, () => toRgba(color, 1));
  sink.color = toRgba(color, 1);
  for (let offset = 0; offset < contacts.length; offset += CONTACT_SIZE) {
    if (!viewport.isVisible(contacts[offset], contacts[offset + 1], contacts[offset], contacts[offset + 1])) continue;
    const [x, y] = [viewport.toScreenX(contacts[offset]), viewport.toScreenY(contacts[offset + 1])];
    viewport.fillScreenDot(x, y, length / 7);
    if (length >= MIN_NORMAL_LENGTH)
      sink.addLine(x, y, x + length * contacts[offset + 2], y + length * contacts[offset + 3], length > 12 ? 2 : 1.1);
  }
}

/** Over the bodies: the scene's queries, the bodies that they found, and those that they missed. */
export function paintJob(context: PaintContext, { drawing, found, missed }: JobFrame): void {
  const { viewport, world, color, theme } = context;
  const { sink } = viewport;
  paintDebugDraw(context, drawing);
  for (const [bodies, bodyColor] of [
    [found, color],
    [missed, theme.bad],
  ] as const) {
    for (const i of bodies) {
      const isLarge = viewport.getScreenSize(world, i) > 14;
      sink.color = toRgba(bodyColor, isLarge ? 0.25 : 1);
      viewport.fillBody(world, i);
      sink.color = toRgba(bodyColor, 1);
      if (viewport.getScreenSize(world, i) > 3 && bodies.length < MAX_OUTLINED)
        viewport.strokeBody(world, i, 0, 0, 1.8);
    }
  }
}
