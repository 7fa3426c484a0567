import type { ViewportSize } from '../../drawing/viewport/sink.ts';
import type { PixelImage } from './pixel-image.ts';

/**
 * A 2D canvas behind the WebGL one, for the viewports' images. Where WebGL runs in software, an image costs several times
 * as much to draw there, even with `blitFramebuffer`.
 */
export class Backdrop {
  private readonly context = document.createElement('canvas').getContext('2d', { alpha: false })!;

  constructor() {
    this.context.canvas.className = 'pixel-backdrop';
  }

  /** Puts it in the document behind `frontCanvas`, whose size in CSS pixels is `size`. */
  attach(frontCanvas: HTMLCanvasElement, size: ViewportSize): void {
    const { canvas } = this.context;
    const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (!canvas.isConnected) frontCanvas.after(canvas);
  }

  detach(): void {
    this.context.canvas.remove();
  }

  drawImage({ width, height, pixels }: PixelImage, left: number, top: number): void {
    const bytes = new Uint8ClampedArray(pixels.buffer, 0, 4 * width * height);
    this.context.putImageData(new ImageData(bytes, width, height), left, top);
  }
}
