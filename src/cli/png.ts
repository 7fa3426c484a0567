/** Rasterizes a figure's SVG. It works only in the built command line, because the build emits the `?url` assets. */
import { readFileSync } from 'node:fs';
import regularUrl from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?url';
import boldUrl from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?url';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import wasmUrl from '@resvg/resvg-wasm/index_bg.wasm?url';
import { PNG_SCALE } from '../charts/svg-page.ts';
import { printError } from './output.ts';

type RenderedImage = ReturnType<InstanceType<typeof Resvg>['render']>;

const readAsset = (url: string): Buffer => readFileSync(new URL(url));

await initWasm(readAsset(wasmUrl));

/** Arimo is metric-compatible with Arial, which the chart layout assumes. Without a font, resvg draws no text. */
const font = {
  fontBuffers: [regularUrl, boldUrl].map(readAsset),
  defaultFontFamily: 'Arimo',
  sansSerifFamily: 'Arimo',
};

/** The blocks that Arimo covers: Latin, Greek, Cyrillic, Hebrew, punctuation, currency signs and basic arrows. */
const UNSUPPORTED_CHARACTER = /[^\s -\u052f\p{Script=Hebrew}\u1d00-\u2195\u2212\u221a\u221e\u2248\u2260-\u2265\ufffd]/u;

function rasterize<Result>(svg: string, scale: number, readImage: (image: RenderedImage) => Result): Result {
  const renderer = new Resvg(svg, { font, fitTo: { mode: 'zoom', value: scale } });
  const image = renderer.render();
  // WebAssembly memory is not garbage collected in time for the frames of an animation.
  try {
    return readImage(image);
  } finally {
    image.free();
    renderer.free();
  }
}

export function toPng(svg: string, scale = PNG_SCALE): Uint8Array {
  return rasterize(svg, scale, (image) => image.asPng());
}

/** RGBA bytes, at the document's own size. */
export function toPixels(svg: string): Uint8Array {
  return rasterize(svg, 1, (image) => image.pixels);
}

export function warnOfMissingGlyphs(svg: string): void {
  const [character] = UNSUPPORTED_CHARACTER.exec(svg) ?? [];
  if (character)
    printError(
      `note: the built-in font may lack characters such as ${character}. An .svg file uses the viewer's fonts.`,
    );
}
