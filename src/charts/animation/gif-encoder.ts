/** Encodes an animated GIF one frame at a time. It keeps only the previous frame and the compressed output. */
import { GIFEncoder, nearestColorIndex, quantize, type GifPalette } from 'gifenc';
import { formatCount } from '../../support/format.ts';
import { LimitError, LIMITS } from '../../support/limits.ts';

/** Each frame's palette has up to 255 colours, and then the transparent index. */
const MAX_COLOR_COUNT = 255;
/** The most frequent colours are kept exactly, so that flat areas have the same colour in every frame. */
const EXACT_COLOR_COUNT = 64;
/** The disposal method that leaves a frame in place, to show through the next one's transparent pixels. */
const KEEP_FRAME = 1;
/** The largest delay that the format's 16 bits hold. */
const MAX_DELAY_MS = 655_350;

/** Throws a LimitError if a frame of this size is too large. */
export function validateGifSize(width: number, height: number): void {
  if (width * height <= LIMITS.gifFramePixels) return;
  throw new LimitError(
    `the limit is ${formatCount(LIMITS.gifFramePixels)} pixels in a frame of a GIF, but ${width} × ${height} is ${formatCount(width * height)}`,
  );
}

/** Only the pixels that changed are written, without dithering, so that still parts cannot flicker. The GIF loops. */
export class GifEncoder {
  private readonly width: number;
  private readonly height: number;
  private readonly writer = GIFEncoder();
  /** One RGBA word for each pixel. It is signed, since an engine allocates for a `Map` key of 2³¹ or more. */
  private previousPixels: Int32Array | undefined;

  constructor(width: number, height: number) {
    validateGifSize(width, height);
    this.width = width;
    this.height = height;
  }

  /** `rgba` has 4 bytes for each pixel, and its alpha is ignored. Throws a LimitError if the file grows too large. */
  addFrame(rgba: Uint8Array | Uint8ClampedArray, delayMs: number): void {
    const { width, height, previousPixels, writer } = this;
    if (rgba.length !== 4 * width * height)
      throw new RangeError(
        `rgba has ${rgba.length} bytes, but a frame of ${width} × ${height} has ${4 * width * height}`,
      );
    const pixels = new Int32Array(new Uint8Array(rgba).buffer);
    const changes = findChangedRuns(pixels, previousPixels);
    const { palette, indexByPixel } = createPalette(pixels, changes);
    const transparentIndex = palette.length;
    const indices = new Uint8Array(pixels.length).fill(transparentIndex);
    for (let run = 0; run < changes.length; run += 2) {
      const index = indexByPixel.get(pixels[changes[run]])!;
      for (let offset = changes[run]; offset < changes[run + 1]; offset++) indices[offset] = index;
    }
    writer.writeFrame(indices, width, height, {
      palette: [...palette, [0, 0, 0]],
      delay: Math.min(delayMs, MAX_DELAY_MS),
      transparent: previousPixels !== undefined,
      transparentIndex,
      dispose: KEEP_FRAME,
    });
    this.previousPixels = pixels;
    if (writer.bytesView().length > LIMITS.gifBytes)
      throw new LimitError(
        `the limit is ${LIMITS.gifBytes / 2 ** 20} MB for a GIF. Choose fewer ticks or a smaller size`,
      );
  }

  /** Returns the file. */
  finish(): Uint8Array<ArrayBuffer> {
    this.writer.finish();
    return this.writer.bytes();
  }
}

/** Returns the start and end offsets, interleaved, of each run of changed pixels that have one colour. */
function findChangedRuns(pixels: Int32Array, previousPixels: Int32Array | undefined): number[] {
  const runs: number[] = [];
  for (let offset = 0; offset < pixels.length; offset++) {
    if (previousPixels && pixels[offset] === previousPixels[offset]) continue;
    const continuesRun = runs.length > 0 && runs[runs.length - 1] === offset && pixels[offset] === pixels[offset - 1];
    if (continuesRun) runs[runs.length - 1]++;
    else runs.push(offset, offset + 1);
  }
  return runs;
}

const toChannels = (pixel: number): number[] => [pixel & 0xff, (pixel >> 8) & 0xff, (pixel >> 16) & 0xff];

/** gifenc's own `applyPalette` looks colours up by 16 bits, which confuses near colours such as the two backgrounds. */
function createPalette(pixels: Int32Array, runs: number[]): { palette: GifPalette; indexByPixel: Map<number, number> } {
  const counts = new Map<number, number>();
  for (let run = 0; run < runs.length; run += 2) {
    const pixel = pixels[runs[run]];
    counts.set(pixel, (counts.get(pixel) ?? 0) + runs[run + 1] - runs[run]);
  }
  const colors = [...counts].sort((a, b) => b[1] - a[1]).map(([pixel]) => pixel);
  const exactColors = colors.length <= MAX_COLOR_COUNT ? colors : colors.slice(0, EXACT_COLOR_COUNT);
  const indexByPixel = new Map(exactColors.map((pixel, index) => [pixel, index]));
  const palette = exactColors.map(toChannels);
  if (exactColors === colors) return { palette, indexByPixel };

  const otherColors = colors.slice(EXACT_COLOR_COUNT);
  const otherPixels = new Int32Array(otherColors.reduce((sum, pixel) => sum + counts.get(pixel)!, 0));
  let length = 0;
  for (const pixel of otherColors) otherPixels.fill(pixel, length, (length += counts.get(pixel)!));
  palette.push(...quantize(new Uint8Array(otherPixels.buffer), MAX_COLOR_COUNT - EXACT_COLOR_COUNT));
  for (const pixel of otherColors) indexByPixel.set(pixel, nearestColorIndex(palette, toChannels(pixel)));
  return { palette, indexByPixel };
}
