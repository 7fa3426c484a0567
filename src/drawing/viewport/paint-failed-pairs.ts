/** The pairs for which a check found a wrong result. */
import type { Scene } from '../../scene/schema.ts';
import type { PaintContext } from './viewport-painter.ts';
import { toRgba } from './color.ts';

/** Outlines both bodies of each pair, and joins their centres. */
export function paintFailedPairs({ viewport, world, theme }: PaintContext, marks: NonNullable<Scene['marks']>): void {
  for (const { pair } of marks) {
    const [a, b] = pair.map((id) => world.id.indexOf(id));
    if (a < 0 || b < 0) continue;
    for (const i of [a, b]) {
      viewport.sink.color = toRgba(theme.bad, 0.22);
      viewport.fillBody(world, i);
      viewport.sink.color = toRgba(theme.bad, 1);
      viewport.strokeBody(world, i, 0, 0, 2.5);
      viewport.fillScreenDot(...viewport.getScreenCenter(world, i), 5);
    }
    viewport.strokeLink(world, a, b, 2.5);
  }
}
