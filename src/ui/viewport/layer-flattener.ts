import type { Rgb } from '../../drawing/viewport/color.ts';
import type { ViewportSize } from '../../drawing/viewport/sink.ts';
import { CoverageMask } from './coverage-mask.ts';
import { PixelImage } from './pixel-image.ts';
import { RECT_SIZE } from './pixel-rects.ts';
import type { BatchRange, Layer, TriangleBatch } from './triangle-batch.ts';

/**
 * Reduces a viewport's layers to one opaque image, and triangles that are drawn over it. Copying an opaque image costs a
 * fraction of blending a translucent one for each layer.
 */
export class LayerFlattener {
  readonly image = new PixelImage();
  /** Whether the viewport is not empty and a layer has pixel or shaded rectangles. If false, `image` is stale. */
  hasImage = false;
  /** The ranges of the batch's vertices to draw, back to front. None is empty. */
  triangleRanges: BatchRange[] = [];

  private readonly mask = new CoverageMask();

  /** A rectangle that may lie over an earlier layer's triangle cannot go in the image, so it is added to `batch`. */
  flatten(batch: TriangleBatch, layers: Layer[], size: ViewportSize, background: Rgb): void {
    const lastImageLayer = layers.findLastIndex(({ pixelRects }) => pixelRects.count > 0);
    const shadedRects = layers.flatMap((layer) => layer.shadedRects);
    const hasPixels = size.width > 0 && size.height > 0;
    this.hasImage = hasPixels && (lastImageLayer >= 0 || shadedRects.length > 0);
    if (this.hasImage) {
      this.image.reset(size, background);
      this.mask.reset(size);
      for (const rect of shadedRects) this.image.blendShadedRect(rect);
    }
    this.triangleRanges = layers.flatMap(({ pixelRects, triangles }, index) => {
      const ranges = [this.paintRects(batch, pixelRects), triangles].filter(({ count }) => count > 0);
      if (index < lastImageLayer) for (const range of ranges) this.mask.addTriangles(batch.vertices, range);
      return ranges;
    });
  }

  /** Returns the vertices that it added to `batch`. */
  private paintRects(batch: TriangleBatch, { start, count }: BatchRange): BatchRange {
    const { image, mask } = this;
    const { bounds, colors } = batch.pixelRects;
    const firstVertex = batch.count;
    for (let index = start; index < start + count; index++) {
      const left = bounds[RECT_SIZE * index];
      const top = bounds[RECT_SIZE * index + 1];
      const right = bounds[RECT_SIZE * index + 2];
      const bottom = bounds[RECT_SIZE * index + 3];
      if (mask.isEmpty || !mask.overlapsRect(left, top, right, bottom)) {
        image.blendRect(left, top, right, bottom, colors[index]);
      } else {
        batch.color = colors[index];
        batch.addRect(left, top, right, bottom);
      }
    }
    return { start: firstVertex, count: batch.count - firstVertex };
  }
}
