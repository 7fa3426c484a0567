import { LayerFlattener } from '../../src/ui/viewport/layer-flattener.ts';

/** The colours of one layer's pixel rectangles over black, without alpha, row by row. An unpainted pixel is 0. */
export function flattenPixels(batch, layer, size) {
  const flattener = new LayerFlattener();
  flattener.flatten(batch, [layer], size, 0);
  const { pixels } = flattener.image;
  return Int32Array.from({ length: size.width * size.height }, (_, index) => pixels[index] & 0xffffff);
}
