import { decompressFrames, parseGIF } from 'gifuct-js';

/** Returns each frame as a viewer shows it: RGBA bytes, drawn over the frames before it. */
export function decodeGif(bytes: Uint8Array) {
  const gif = parseGIF(new Uint8Array(bytes).buffer);
  const { width, height } = gif.lsd;
  const canvas = new Uint32Array(width * height);
  const frames = decompressFrames(gif, true).map(({ patch, delay, disposalType }) => {
    new Uint32Array(patch.buffer).forEach((pixel, offset) => {
      if (pixel >>> 24 !== 0) canvas[offset] = pixel;
    });
    const rgba = new Uint8Array(canvas.slice().buffer);
    if (disposalType > 1) canvas.fill(0);
    return { rgba, delayMs: delay };
  });
  return { width, height, frames };
}
