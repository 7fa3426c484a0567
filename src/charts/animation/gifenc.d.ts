/** The part of gifenc that is used. The package has no type declarations. */
declare module 'gifenc' {
  export type GifPalette = number[][];

  interface FrameOptions {
    palette: GifPalette;
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
    bytesView(): Uint8Array;
  };
  export function quantize(rgba: Uint8Array, maxColorCount: number): GifPalette;
  export function nearestColorIndex(palette: GifPalette, color: number[]): number;
}
