import { describe, expect, test } from 'vitest';
import { GifEncoder } from '../../src/charts/animation/gif-encoder.ts';
import { scheduleFrames } from '../../src/charts/animation/schedule.ts';
import { decodeGif } from '../helpers/decode-gif.ts';

describe('scheduleFrames', () => {
  const createScene = (speed, tickRate = 60) => ({ tickRate, playback: { speed } });

  test('shows every tick of a slow scene, and holds the last', () => {
    expect(scheduleFrames(createScene(0.025), { startTick: 0, endTick: 2 })).toEqual([
      { tick: 0, delayMs: 670 },
      { tick: 1, delayMs: 660 },
      { tick: 2, delayMs: 2670 },
    ]);
  });

  test.each([
    [1, 60],
    [0.3, 60],
    [16, 60],
    [1, 144],
  ])('keeps the time at speed %f and %i ticks a second, with delays that browsers honour', (speed, tickRate) => {
    const frames = scheduleFrames(createScene(speed, tickRate), { startTick: 7, endTick: 608 });
    expect([frames[0].tick, frames.at(-1).tick]).toEqual([7, 608]);
    let elapsedMs = 0;
    for (const { tick, delayMs } of frames.slice(0, -1)) {
      expect(Math.abs(elapsedMs - (1000 * (tick - 7)) / tickRate / speed)).toBeLessThan(5.001);
      expect(delayMs % 10).toBe(0);
      expect(delayMs).toBeGreaterThanOrEqual(30);
      elapsedMs += delayMs;
    }
  });

  test('refuses a reversed range, and one with too many frames', () => {
    expect(() => scheduleFrames(createScene(1), { startTick: 3, endTick: 2 })).toThrow('found 3 to 2');
    expect(scheduleFrames(createScene(1), { startTick: 0, endTick: 2998 })).toHaveLength(1500);
    expect(() => scheduleFrames(createScene(1), { startTick: 0, endTick: 2999 })).toThrow('1,500 frames');
  });
});

describe('GifEncoder', () => {
  const SIDE = 64;
  const createImage = (getRgb) =>
    Uint8Array.from(
      Array.from({ length: SIDE * SIDE }, (_, offset) => [
        ...getRgb(offset % SIDE, Math.floor(offset / SIDE)),
        255,
      ]).flat(),
    );

  function roundTripImages(images) {
    const encoder = new GifEncoder(SIDE, SIDE);
    images.forEach((image, index) => encoder.addFrame(image, 30 + 10 * index));
    return decodeGif(encoder.finish()).frames;
  }

  test('is lossless for few colours, also for near ones and for a repeated frame', () => {
    const images = [10, 20, 20, 5].map((edge) => createImage((x) => (x < edge ? [255, 255, 255] : [253, 253, 253])));
    expect(roundTripImages(images)).toEqual(images.map((rgba, index) => ({ rgba, delayMs: 30 + 10 * index })));
  });

  test('keeps a flat area exact and a still area constant among 2,048 colours', () => {
    const images = [0, 90].map((blue) =>
      createImage((x, y) => (y >= 32 ? [250, 251, 253] : [4 * x, 8 * y, y < 16 ? 0 : blue])),
    );
    const frames = roundTripImages(images);
    const sliceRows = (rgba, start, end) => rgba.slice(4 * SIDE * start, 4 * SIDE * end);
    expect(sliceRows(frames[1].rgba, 0, 16)).toEqual(sliceRows(frames[0].rgba, 0, 16));
    for (const [index, { rgba }] of frames.entries()) {
      expect(sliceRows(rgba, 32, 64)).toEqual(sliceRows(images[index], 32, 64));
      expect(Math.max(...rgba.map((value, offset) => Math.abs(value - images[index][offset])))).toBeLessThan(24);
    }
  });

  test('refuses a frame that is too large', () => {
    expect(() => new GifEncoder(4096, 2000)).toThrow('4,194,304 pixels');
  });
});
