/** Decodes a tile layer's data from each of Tiled's encodings. */
import { LIMITS } from '../../support/limits.ts';
import { withErrorContext, InputError, quoteValue } from '../../support/input-error.ts';
import type { ReferencedFiles } from '../referenced-files.ts';
import { checkCellCount, parseCells, type Chunk } from '../grid-layer.ts';
import { decompressBytes } from './decompress.ts';
import type { FieldReader } from '../../support/field-reader.ts';
import { checkMapSize } from '../level-map.ts';

/**
 * Checks each chunk's size against the limits, and returns a decoder for each, to call once the whole map is known to
 * fit.
 */
export function planChunks(layer: FieldReader, isInfinite: boolean, files: ReferencedFiles): (() => Chunk)[] {
  const { data } = layer.raw;
  const isBlank = typeof data === 'string' ? data.trim() === '' : layer.getArray('data').length === 0;
  if (isInfinite && isBlank && !layer.has('chunks')) return [];
  return (layer.has('chunks') ? layer.getChildren('chunks') : [layer]).map((chunk) => {
    const [width, height] = [chunk.getInteger('width', 0), chunk.getInteger('height', 0)];
    checkMapSize(chunk.context, width, height);
    files.reserveBytes(chunk.context, 4 * width * height);
    const [x, y] = ['x', 'y'].map((axis) => chunk.getInteger(axis, -LIMITS.coordinate, 0));
    const readCells = () => decodeCells(chunk.raw.data, layer, width * height);
    return () => ({ x, y, width, height, cells: withErrorContext(chunk.context, readCells) });
  });
}

function decodeCells(data: unknown, layer: FieldReader, expectedCount: number): Uint32Array {
  if (Array.isArray(data)) return parseCells(data, expectedCount);
  if (typeof data !== 'string') throw new InputError('it has no tile data');
  const encoding = layer.getString('encoding', 'base64').toLowerCase();
  if (encoding === 'csv') return parseCells(data.match(/[^,\s]+/g) ?? [], expectedCount);
  if (encoding !== 'base64') throw new InputError(`expected the encoding csv or base64, found ${quoteValue(encoding)}`);
  const compression = layer.getString('compression').toLowerCase();
  const bytes = compression ? decompressBytes(decodeBase64(data), compression, 4 * expectedCount) : decodeBase64(data);
  checkCellCount(bytes.length / 4, expectedCount);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return new Uint32Array(expectedCount).map((_, n) => view.getUint32(4 * n, true));
}

function decodeBase64(text: string): Uint8Array {
  try {
    return Uint8Array.fromBase64(text.trim());
  } catch {
    throw new InputError('its data is not valid base64');
  }
}
