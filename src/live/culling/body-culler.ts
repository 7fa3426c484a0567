import { ensureCapacity } from '../../kit/buffers.ts';
import { mapCategoryColors } from '../../scene/layers.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Bodies } from '../../sim/bodies.ts';
import { TOUCHING } from '../body-flags.ts';
import { DOT_STYLE, MAX_DOT_SIZE, SINGLE_PIXEL_SIZE, type BodyDots } from './dots.ts';
import { overlapsGrid, quantizeCoordinate, type ViewGrid } from './view.ts';

export interface CullRequest {
  scene: Scene;
  bodies: Bodies;
  /** Each body's `TOUCHING` bit. */
  flags: Uint8Array;
  grid: ViewGrid;
  /** The bodies that keep their shapes, whatever their size and position. */
  pinnedIds: number[];
  /** The pairs that are drawn as lines, as i, j. Their bodies keep their shapes if the line may be visible. */
  linkedPairs: Uint32Array;
}

/** Divides bodies into those that need a shape, those that are dots, and those that are out of view. */
export class BodyCuller {
  private isPinned = new Uint8Array(0);
  private shapeIndices = new Uint32Array(0);
  private idRuns = new Uint32Array(0);
  private dotCenters = new Uint16Array(0);
  private dotStyles = new Uint8Array(0);

  /** `shapeIndices` is ascending, and is valid until the next call. */
  cull(request: CullRequest): { shapeIndices: Uint32Array; dots: BodyDots } {
    const { scene, bodies, flags, grid } = request;
    const { count, solidCount, boxes, id, category } = bodies;
    this.reserve(count);
    this.pinBodies(request);
    const { isPinned, shapeIndices, idRuns, dotCenters, dotStyles } = this;
    const { minX, minY, stepsPerUnit, scale } = grid;
    const layerColors = mapCategoryColors(scene.layers);
    const hasOwnStyle = (i: number): boolean => {
      const body = id[i] < scene.bodies.length ? scene.bodies[id[i]] : undefined;
      return body?.color !== undefined || body?.kind === 'kinematic' || layerColors.has(category[i]);
    };
    const mayHaveOwnStyle = scene.bodies.length > 0 || layerColors.size > 0;
    let shapeCount = 0;
    let dotCount = 0;
    let idRunsLength = 0;
    let nextId = -1;
    for (let i = 0; i < count; i++) {
      const left = boxes[4 * i];
      const top = boxes[4 * i + 1];
      const right = boxes[4 * i + 2];
      const bottom = boxes[4 * i + 3];
      if (!isPinned[i] && !overlapsGrid(grid, left, top, right, bottom)) continue;
      const width = (right - left) * scale;
      const height = (bottom - top) * scale;
      if (width >= MAX_DOT_SIZE || height >= MAX_DOT_SIZE || isPinned[i] || (mayHaveOwnStyle && hasOwnStyle(i))) {
        shapeIndices[shapeCount++] = i;
        continue;
      }
      if (left < minX || top < minY) continue;
      if (id[i] !== nextId) {
        idRuns[idRunsLength++] = id[i];
        idRuns[idRunsLength++] = 0;
      }
      idRuns[idRunsLength - 1]++;
      nextId = id[i] + 1;
      dotCenters[2 * dotCount] = quantizeCoordinate((left + right) / 2, minX, stepsPerUnit);
      dotCenters[2 * dotCount + 1] = quantizeCoordinate((top + bottom) / 2, minY, stepsPerUnit);
      dotStyles[dotCount++] =
        (+((flags[i] & TOUCHING) !== 0) * DOT_STYLE.touching) |
        (+(i < solidCount) * DOT_STYLE.solid) |
        ((+(width >= SINGLE_PIXEL_SIZE) | +(height >= SINGLE_PIXEL_SIZE)) * DOT_STYLE.wide);
    }
    const dots = {
      grid,
      idRuns: idRuns.slice(0, idRunsLength),
      centers: dotCenters.slice(0, 2 * dotCount),
      styles: dotStyles.slice(0, dotCount),
    };
    return { shapeIndices: shapeIndices.subarray(0, shapeCount), dots };
  }

  private reserve(count: number): void {
    this.isPinned = ensureCapacity(this.isPinned, count);
    this.shapeIndices = ensureCapacity(this.shapeIndices, count);
    this.idRuns = ensureCapacity(this.idRuns, 2 * count);
    this.dotCenters = ensureCapacity(this.dotCenters, 2 * count);
    this.dotStyles = ensureCapacity(this.dotStyles, count);
  }

  private pinBodies({ bodies, grid, pinnedIds, linkedPairs }: CullRequest): void {
    const { boxes } = bodies;
    const isPinned = this.isPinned.fill(0);
    for (const pinnedId of pinnedIds) {
      const i = bodies.indexOf(pinnedId);
      if (i >= 0) isPinned[i] = 1;
    }
    for (let offset = 0; offset < linkedPairs.length; offset += 2) {
      const i = linkedPairs[offset];
      const j = linkedPairs[offset + 1];
      const minX = Math.min(boxes[4 * i], boxes[4 * j]);
      const minY = Math.min(boxes[4 * i + 1], boxes[4 * j + 1]);
      const maxX = Math.max(boxes[4 * i + 2], boxes[4 * j + 2]);
      const maxY = Math.max(boxes[4 * i + 3], boxes[4 * j + 3]);
      if (overlapsGrid(grid, minX, minY, maxX, maxY)) isPinned[i] = isPinned[j] = 1;
    }
  }
}
