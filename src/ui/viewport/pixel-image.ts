import type { Rgb, Rgba } from '../../drawing/viewport/color.ts';
import type { ShadedRect, ViewportSize } from '../../drawing/viewport/sink.ts';
import { ensureCapacity } from '../../kit/buffers.ts';

const OPAQUE = 0xff << 24;
const RED_AND_BLUE = 0xff00ff;
const GREEN = 0xff00;

/** An opaque image of one viewport, in CSS pixels. */
export class PixelImage {
  width = 0;
  height = 0;
  /** `Rgba` values, row by row from the top. It may be longer than the image. */
  pixels = new Int32Array(0);

  private background: Rgba = OPAQUE;
  private readonly shades = new Int32Array(256);

  reset({ width, height }: ViewportSize, background: Rgb): void {
    this.width = width;
    this.height = height;
    this.background = background | OPAQUE;
    this.pixels = ensureCapacity(this.pixels, width * height).fill(this.background, 0, width * height);
  }

  /** The rectangle must lie within the image. */
  blendRect(left: number, top: number, right: number, bottom: number, color: Rgba): void {
    const { pixels, width } = this;
    const alpha = color >>> 24;
    for (let row = top; row < bottom; row++) {
      for (let index = row * width + left, end = row * width + right; index < end; index++)
        pixels[index] = blendColor(color, alpha, pixels[index]);
    }
  }

  blendShadedRect({ left, top, right, bottom, color, alphas, firstAlpha, alphaCount }: ShadedRect): void {
    const { pixels, width, height, background } = this;
    const shades = this.getShades(color);
    const alphasPerColumn = alphaCount / (right - left);
    const endColumn = Math.min(width, right);
    for (let row = Math.max(0, top); row < Math.min(height, bottom); row++) {
      for (let column = Math.max(0, left); column < endColumn; column++) {
        const alpha = alphas[firstAlpha + (((column - left + 0.5) * alphasPerColumn) | 0)];
        const index = row * width + column;
        pixels[index] = pixels[index] === background ? shades[alpha] : blendColor(color, alpha, pixels[index]);
      }
    }
  }

  /** Returns `color` blended over the background, by alpha. */
  private getShades(color: Rgb): Int32Array {
    const { shades, background } = this;
    // The table's two ends are the two colours that it was computed for.
    if (shades[0] !== background || shades[255] !== (color | OPAQUE))
      for (let alpha = 0; alpha < shades.length; alpha++) shades[alpha] = blendColor(color, alpha, background);
    return shades;
  }
}

/** The source-over operator, for an opaque `below`. `alpha` is from 0 to 255, and replaces that of `color`. */
function blendColor(color: Rgba, alpha: number, below: Rgba): Rgba {
  // Weights are out of 256. Red and blue are 16 bits apart, so one multiplication scales both.
  const weight = alpha + (alpha >> 7);
  const redAndBlue = Math.imul(color & RED_AND_BLUE, weight) + Math.imul(below & RED_AND_BLUE, 256 - weight);
  const green = Math.imul(color & GREEN, weight) + Math.imul(below & GREEN, 256 - weight);
  return OPAQUE | ((redAndBlue >> 8) & RED_AND_BLUE) | ((green >> 8) & GREEN);
}
