/** A broad phase's trace: for one body, or step by step. */
import {
  BODY_A,
  BODY_B,
  isPairStep,
  KIND,
  NO_BODY,
  REGION,
  STEP,
  STEP_SIZE,
  VALUE,
  type TraceData,
} from '../../live/trace.ts';
import { readBounds } from '../../kit/geometry/boxes.ts';
import type { Bounds } from '../../kit/geometry/shapes.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import type { PairedBody } from '../../live/neighbourhood.ts';
import { countAllSteps } from '../../live/trace-steps.ts';
import type { PaintContext, ViewportPainter } from './viewport-painter.ts';
import { toRgba, type Rgb } from './color.ts';

/** More lines from one body would merge into a filled area. */
const MAX_LINKS = 600;
/** Failed tests fade out over this many steps. */
const FADE_STEP_COUNT = 60;

/** Outlines a large body, or circles a small one. */
export function paintHighlight(viewport: ViewportPainter, world: WorldFrame, i: number, color: Rgb): void {
  viewport.sink.color = toRgba(color, 1);
  if (viewport.getScreenSize(world, i) > 16) viewport.strokeBody(world, i, 0, 0, 2.5);
  else
    viewport.strokeScreenCircle(...viewport.getScreenCenter(world, i), 5 + 0.7 * viewport.getScreenSize(world, i), 1.8);
}

function paintRegion(
  viewport: ViewportPainter,
  region: Bounds,
  color: Rgb,
  fillOpacity: number,
  strokeOpacity: number,
): void {
  viewport.sink.color = toRgba(color, fillOpacity);
  if (fillOpacity > 0) viewport.fillBox(...region);
  viewport.sink.color = toRgba(color, strokeOpacity);
  if (strokeOpacity > 0) viewport.strokeBox(...region);
}

/** Under the bodies: the cells or nodes that one body was inserted in, and those that its query visited. */
export function paintVisitedRegions({ viewport, color }: PaintContext, { steps, regions }: TraceData): void {
  const seen = new Set<string>();
  for (let offset = 0; offset < steps.length && seen.size < MAX_LINKS; offset += STEP_SIZE) {
    if (steps[offset + REGION] === NO_BODY) continue;
    const region = readBounds(regions, steps[offset + REGION]);
    if (seen.has(String(region))) continue;
    seen.add(String(region));
    const isMiss = steps[offset + KIND] === STEP.nodeTest && !steps[offset + VALUE];
    // Large nodes overlap, so their opacity falls with their size.
    const side = Math.min(region[2] - region[0], region[3] - region[1]) * viewport.scale;
    paintRegion(viewport, region, color, isMiss ? 0 : Math.min(0.25, 4 / side), isMiss ? 0.35 : 0.8);
  }
}

/** The bodies that a trace of one body tested it against. */
export function findTestedBodies({ steps }: TraceData, i: number): PairedBody[] {
  const tested: PairedBody[] = [];
  for (let offset = 0; offset < steps.length; offset += STEP_SIZE) {
    if (!isPairStep(steps[offset + KIND])) continue;
    tested.push({ index: steps[offset + BODY_A] + steps[offset + BODY_B] - i, touches: steps[offset + VALUE] > 0 });
  }
  return tested;
}

/** Over the bodies: the tests of the body at index `i`, coloured by whether they found an overlap. */
export function paintTests({ viewport, world, color, theme }: PaintContext, i: number, tested: PairedBody[]): void {
  const { sink } = viewport;
  const stride = Math.ceil(tested.length / MAX_LINKS);
  tested.forEach(({ index, touches }, n) => {
    if (touches) return;
    sink.color = toRgba(theme.bad, 0.9);
    viewport.fillBody(world, index);
    sink.color = toRgba(theme.bad, Math.max(0.1, 0.8 - tested.length / 200));
    if (n % stride === 0) viewport.strokeLink(world, i, index, 1);
  });
  sink.color = toRgba(theme.good, 1);
  for (const { index } of tested.filter(({ touches }) => touches)) {
    viewport.fillBody(world, index);
    viewport.strokeLink(world, i, index, 2.5);
  }
  sink.color = toRgba(color, 1);
  viewport.fillBody(world, i);
  paintHighlight(viewport, world, i, theme.touching);
}

/** Under the bodies: the structure that the first `count` steps have built. */
export function paintPartialStructure(
  { viewport, color }: PaintContext,
  { steps, regions }: TraceData,
  count: number,
): void {
  const filled = new Set<string>();
  for (let offset = 0; offset < Math.min(steps.length, STEP_SIZE * count); offset += STEP_SIZE) {
    const kind = steps[offset + KIND];
    if (steps[offset + REGION] === NO_BODY || kind > STEP.reinsert || kind === STEP.check || kind === STEP.stay)
      continue;
    const region = readBounds(regions, steps[offset + REGION]);
    const [minX, minY, maxX, maxY] = region;
    if (!viewport.isVisible(...region)) continue;
    if (kind === STEP.cut) {
      viewport.sink.color = toRgba(color, 0.7);
      viewport.fillBox(minX, (minY + maxY) / 2, maxX, (minY + maxY) / 2);
      viewport.fillBox((minX + maxX) / 2, minY, (minX + maxX) / 2, maxY);
    } else if (kind === STEP.insert) {
      if (filled.has(String(region))) continue;
      filled.add(String(region));
      paintRegion(viewport, region, color, 0.1, 0);
    } else {
      paintRegion(viewport, region, color, 0, 0.3);
      if (kind === STEP.split) paintRegion(viewport, readBounds(regions, steps[offset + REGION] + 1), color, 0, 0.3);
    }
  }
}

/** Over the bodies: the pairs found in the first `count` steps, the last few tests, and the step itself. */
export function paintSteps({ viewport, world, color, theme }: PaintContext, trace: TraceData, count: number): void {
  const { sink } = viewport;
  const { steps, regions } = trace;
  const recordedCount = steps.length / STEP_SIZE;
  const isInProgress = count > 0 && count <= recordedCount && count < countAllSteps(trace);
  const isPaired = new Uint8Array(world.count);
  for (let n = 0; n < Math.min(count, recordedCount); n++) {
    const offset = STEP_SIZE * n;
    if (!isPairStep(steps[offset + KIND])) continue;
    if (steps[offset + VALUE] > 0) isPaired[steps[offset + BODY_A]] = isPaired[steps[offset + BODY_B]] = 1;
    else if (isInProgress && count - n < FADE_STEP_COUNT) {
      sink.color = toRgba(theme.bad, 0.6 * (1 - (count - n) / FADE_STEP_COUNT));
      viewport.strokeLink(world, steps[offset + BODY_A], steps[offset + BODY_B], 1);
    }
  }
  for (let i = 0; i < world.count; i++) {
    sink.color = toRgba(theme.good, viewport.getScreenSize(world, i) > 24 ? 0.3 : 0.9);
    if (isPaired[i]) viewport.fillBody(world, i);
  }
  if (!isInProgress) return;

  const step = steps.subarray(STEP_SIZE * (count - 1));
  const [kind, a, b] = [step[KIND], step[BODY_A], step[BODY_B]];
  const hasTwoRegions = kind === STEP.split || kind === STEP.nodesTest;
  let regionCount = hasTwoRegions ? 2 : 1;
  if (step[REGION] === NO_BODY) regionCount = 0;
  for (let n = 0; n < regionCount; n++) {
    paintRegion(viewport, readBounds(regions, step[REGION] + n), color, 0.3, 0);
    paintRegion(viewport, readBounds(regions, step[REGION] + n), theme.touching, 0, 1);
  }
  let stepColor = theme.touching;
  if (isPairStep(kind)) stepColor = step[VALUE] > 0 ? theme.good : theme.bad;
  sink.color = toRgba(stepColor, 1);
  if (b !== NO_BODY) viewport.strokeLink(world, a, b, 2.5);
  for (const i of [a, b].filter((body) => body !== NO_BODY)) {
    viewport.fillBody(world, i);
    paintHighlight(viewport, world, i, stepColor);
  }
}
