import { MAX_PAIRS } from '../kit/broadphase/pair-list.ts';
import { MAX_VERTICES } from '../kit/geometry/convex.ts';
import { MAX_TILE_DEFINITIONS } from '../kit/tiles/tile-definitions.ts';

export { LimitError } from '../kit/broadphase/pair-list.ts';

/** Resource limits. Input that exceeds one gets an error that names it, before the memory is allocated. */
export const LIMITS = {
  bodiesInBrowser: 200_000,
  bodiesOnCommandLine: 1_000_000,
  pairs: MAX_PAIRS,
  /** Per tick. The solver needs about 500 bytes for each. The limit is `contactsPerBody` per body if that is more. */
  contacts: 1_000_000,
  contactsPerBody: 5,
  fileBytes: 50 * 1024 * 1024,
  decompressedBytes: 200 * 1024 * 1024,
  tileMapSide: 4096,
  tileDefinitions: MAX_TILE_DEFINITIONS,
  polygonVertices: MAX_VERTICES,
  /** Of an imported outline, before it is split into convex parts. */
  outlineVertices: 10_000,
  coordinate: 1e9,
  lanes: 8,
  /** Named collision layers. With the default layer they fit 16 bits, which every engine supports. */
  layers: 15,
  /** The groups of a scene, and its emitters. */
  sources: 32,
  /** The files of a scene's code, and the characters in each. */
  codeFiles: 50,
  codeCharacters: 200_000,
  /** In pixels: the width or height of the box that `check` may be given. */
  checkBoxSize: 256,
  recordedEvents: 200_000,
  /** In pixels: the width or height of an exported figure. */
  minFigureSide: 200,
  maxFigureSide: 4096,
  figureTitleCharacters: 200,
  /** The bodies, lines and cells in one figure of viewports. */
  figureMarks: 1_000_000,
  animationFrames: 1500,
  /** The area of one frame of a GIF in pixels, and the size of the file. */
  gifFramePixels: 2048 * 2048,
  gifBytes: 100 * 1024 * 1024,
  videoBytes: 200 * 1024 * 1024,
} as const;
