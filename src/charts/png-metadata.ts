/** Import it lazily: the PNG codec is large. */
// oxlint-disable-next-line import/no-nodejs-modules -- In the page this is the npm package, as pngjs needs a Buffer.
import { Buffer } from 'buffer';
import { PNG } from 'pngjs/browser';
import type { FigureMetadata } from './figure-metadata.ts';

/** A chart has large flat areas, for which the adaptive filter search is slow and gains little. */
const FILTER_UP = 2;

/** Returns `png` with the text chunks Title and Description. */
export function addPngMetadata(png: Uint8Array, { title, description }: FigureMetadata): Uint8Array<ArrayBuffer> {
  const image = PNG.sync.read(Buffer.from(png));
  image.text = [
    { keyword: 'Title', text: title },
    { keyword: 'Description', text: description },
  ];
  return new Uint8Array(PNG.sync.write(image, { filterType: FILTER_UP, deflateLevel: 6, deflateStrategy: 0 }));
}
