/** The motion view: trails, speculative contacts, queried tiles and faults. */
import type { SpeculativeMove } from '../../monitor/speculative-move.ts';
import type { Trail } from '../../monitor/trail.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { DOT_STYLE } from '../../live/culling/dots.ts';
import type { PaintContext, ViewportPainter } from './viewport-painter.ts';
import { toRgba, TRANSPARENT, type Rgb } from './color.ts';

/** Half the width of a fault's cross, in screen pixels. */
const CROSS_HALF_WIDTH = 5;
/** In screen pixels: the length of a dash and the space after it, and the length of a plane's hatch marks. */
const DASH_PERIOD = 9;
const HATCH_LENGTH = 6;
/** Per line. A longer line gets longer dashes. */
const MAX_DASHES = 400;

export function paintQueriedTiles(viewport: ViewportPainter, { cells }: WorldFrame, size: number, color: Rgb): void {
  for (let offset = 0; offset < cells.length; offset += 2) {
    const [x, y] = [cells[offset] * size, cells[offset + 1] * size];
    viewport.sink.color = toRgba(color, 0.16);
    viewport.fillBox(x, y, x + size, y + size);
    viewport.sink.color = toRgba(color, 0.55);
    if (size * viewport.scale >= 6) viewport.strokeBox(x, y, x + size, y + size);
  }
}

/** Another world's moving bodies, as outlines over this one's. */
export function paintOverlaidBodies({ viewport, world, color }: PaintContext): void {
  const bodyColor = toRgba(color, 0.6);
  if (world.dots) viewport.fillDots(world.dots, (style) => (style & DOT_STYLE.solid ? TRANSPARENT : bodyColor));
  viewport.sink.color = bodyColor;
  for (let i = world.solidCount; i < world.count; i++) {
    if (viewport.getScreenSize(world, i) < 6) viewport.fillBody(world, i);
    else viewport.strokeBody(world, i, 0, 0, 1);
  }
}

export function paintMotion(context: PaintContext): void {
  const { viewport, world, color, theme } = context;
  const { sink } = viewport;
  for (const trail of world.trails) {
    const i = world.id.indexOf(trail.id);
    if (i < 0) continue;
    if (trail.speculativeMove) paintSpeculativeMove(context, i, trail.speculativeMove);
    paintTrail(viewport, world, i, trail, color);
    sink.color = toRgba(color, 1);
    viewport.fillBody(world, i);
    sink.color = toRgba(theme.touching, 1);
    viewport.strokeBody(world, i, 0, 0, 1.5);
  }
  // Each cross has a halo, so that it shows on a body of any colour.
  for (const [crossColor, width, halfWidth] of [
    [theme.stage, 5.5, CROSS_HALF_WIDTH + 1.5],
    [theme.bad, 2.5, CROSS_HALF_WIDTH],
  ]) {
    sink.color = toRgba(crossColor, 1);
    for (const mark of world.marks) {
      const [x, y] = [viewport.toScreenX(mark.x + world.origin), viewport.toScreenY(mark.y + world.origin)];
      sink.addLine(x - halfWidth, y - halfWidth, x + halfWidth, y + halfWidth, width);
      sink.addLine(x - halfWidth, y + halfWidth, x + halfWidth, y - halfWidth, width);
    }
  }
}

/** The contact planes, hatched on the blocked side, and the requested move, dashed up to an outline of body `i`. */
function paintSpeculativeMove({ viewport, world, theme }: PaintContext, i: number, move: SpeculativeMove): void {
  const { sink } = viewport;
  sink.color = toRgba(theme.touching, 0.7);
  for (const { x, y, normalX, normalY } of move.planes) {
    const halfLength = Math.hypot(move.requestedX, move.requestedY);
    const [dx, dy] = [-normalY * halfLength, normalX * halfLength];
    viewport.strokeLine(x - dx, y - dy, x + dx, y + dy, 1.2);
    const hatchLength = HATCH_LENGTH / viewport.scale;
    const [hatchX, hatchY] = [(normalY - normalX) * hatchLength, -(normalX + normalY) * hatchLength];
    const hatchCount = countDashes(viewport, 2 * halfLength);
    for (let index = 0; index <= hatchCount; index++) {
      const fraction = (2 * index) / hatchCount - 1;
      const [fromX, fromY] = [x + dx * fraction, y + dy * fraction];
      viewport.strokeLine(fromX, fromY, fromX + hatchX, fromY + hatchY, 0.7);
    }
  }

  const { requestedX, requestedY } = move;
  const [offsetX, offsetY] = [move.startX - world.x[i], move.startY - world.y[i]];
  const [minX, minY, maxX, maxY] = world.boxes.subarray(4 * i, 4 * i + 4);
  const [startX, startY] = [(minX + maxX) / 2 + offsetX, (minY + maxY) / 2 + offsetY];
  const dashCount = countDashes(viewport, Math.hypot(requestedX, requestedY));
  const [stepX, stepY] = [requestedX / dashCount, requestedY / dashCount];
  sink.color = toRgba(theme.touching, 1);
  for (let index = 0; index < dashCount; index++) {
    const [x, y] = [startX + stepX * index, startY + stepY * index];
    viewport.strokeLine(x, y, x + stepX / 2, y + stepY / 2, 1.4);
  }
  viewport.strokeBody(world, i, offsetX + requestedX, offsetY + requestedY, 1);
}

/** `length` is in world pixels. */
function countDashes({ scale }: ViewportPainter, length: number): number {
  return Math.min(MAX_DASHES, Math.ceil((length * scale) / DASH_PERIOD));
}

/**
 * A line through every tick's position, with ghosts that do not overlap. A position that was only probed is
 * outlined.
 */
function paintTrail(viewport: ViewportPainter, world: WorldFrame, i: number, { ghosts }: Trail, color: Rgb): void {
  const { sink } = viewport;
  const [minX, minY, maxX, maxY] = world.boxes.subarray(4 * i, 4 * i + 4);
  const centerOffsetX = (minX + maxX) / 2 - world.x[i];
  const centerOffsetY = (minY + maxY) / 2 - world.y[i];
  let last = ghosts[0];
  let lastDrawn = { x: Infinity, y: Infinity };
  for (const ghost of ghosts) {
    const [dx, dy] = [ghost.x - world.x[i], ghost.y - world.y[i]];
    if (ghost.kind === 'probe') {
      sink.color = toRgba(color, 0.95);
      viewport.strokeBody(world, i, dx, dy, 1.2);
      continue;
    }
    sink.color = toRgba(color, 0.8);
    viewport.strokeLine(
      last.x + centerOffsetX,
      last.y + centerOffsetY,
      ghost.x + centerOffsetX,
      ghost.y + centerOffsetY,
      1.4,
    );
    last = ghost;
    if (ghost.kind === 'bend') continue;
    if (Math.abs(ghost.x - lastDrawn.x) < 1.3 * (maxX - minX) && Math.abs(ghost.y - lastDrawn.y) < 1.3 * (maxY - minY))
      continue;
    lastDrawn = ghost;
    sink.color = toRgba(color, 0.3);
    viewport.fillBody(world, i, dx, dy);
  }
}
