/** Transfers a scene to the page in parts, since one message with millions of numbers would block the main thread. */
import type { Scene } from '../scene/schema.ts';

const BODIES_PER_PART = 5000;
const NUMBERS_PER_PART = 200_000;

export type ScenePart = { rest: Scene } | { bodies: Scene['bodies'] } | { numbers: Float64Array; lengths: number[] };

export function* splitScene(scene: Scene): Generator<ScenePart, undefined> {
  const { bodies, footage } = scene;
  yield { rest: { ...scene, bodies: [], ...(footage && { footage: { ...footage, frames: [] } }) } };
  for (let offset = 0; offset < bodies.length; offset += BODIES_PER_PART)
    yield { bodies: bodies.slice(offset, offset + BODIES_PER_PART) };
  const frames = footage?.frames ?? [];
  for (let start = 0, end = 0; start < frames.length; start = end) {
    for (let size = 0; end < frames.length && size < NUMBERS_PER_PART; end++) size += frames[end].length;
    const partFrames = frames.slice(start, end);
    // A structured clone of a plain array boxes each number, which slows every later copy.
    yield { numbers: new Float64Array(partFrames.flat()), lengths: partFrames.map(({ length }) => length) };
  }
}

export async function joinScene(nextPart: () => Promise<ScenePart | undefined>): Promise<Scene> {
  let scene!: Scene;
  for (let part = await nextPart(); part; part = await nextPart()) {
    if ('rest' in part) scene = part.rest;
    else if ('bodies' in part) scene.bodies.push(...part.bodies);
    else {
      let offset = 0;
      for (const length of part.lengths)
        scene.footage!.frames.push(Array.from(part.numbers.subarray(offset, (offset += length))));
    }
  }
  return scene;
}
