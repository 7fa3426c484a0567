/**
 * Decompresses tile data of a known size. It stops once the output exceeds `maxBytes`, so a small file cannot exhaust
 * memory.
 */
import { Gunzip, Unzlib } from 'fflate';
import * as zstd from 'fzstd';
import { formatCount } from '../../support/format.ts';
import { InputError, quoteValue } from '../../support/input-error.ts';

/** Deflate expands by at most about 1,000 times, so one slice yields at most a few megabytes. */
const SLICE_BYTES = 4096;
/** The largest window that the zstd specification recommends that a decoder support. */
const MAX_WINDOW_BYTES = 8 * 1024 * 1024;

export function decompressBytes(compressed: Uint8Array, method: string, maxBytes: number): Uint8Array {
  const output = new Uint8Array(maxBytes);
  let length = 0;
  const append = (part: Uint8Array): void => {
    if (length + part.length > maxBytes) throw createSizeError(maxBytes);
    output.set(part, length);
    length += part.length;
  };
  try {
    if (method === 'zstd') decompressZstd(compressed, maxBytes, append);
    else if (method === 'zlib' || method === 'gzip') {
      const stream = method === 'zlib' ? new Unzlib(append) : new Gunzip(append);
      for (let offset = 0; offset < compressed.length; offset += SLICE_BYTES)
        stream.push(compressed.subarray(offset, offset + SLICE_BYTES), offset + SLICE_BYTES >= compressed.length);
    } else throw new InputError(`expected the compression zlib, gzip or zstd, found ${quoteValue(method)}`);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`its ${method} data is damaged`);
  }
  return output.subarray(0, length);
}

function createSizeError(maxBytes: number): InputError {
  return new InputError(`its data decompresses to more than the ${formatCount(maxBytes)} bytes that its size allows`);
}

/** Validates the headers first, since fzstd allocates whatever size they declare (RFC 8878, section 3.1.1). */
function decompressZstd(compressed: Uint8Array, maxBytes: number, append: (part: Uint8Array) => void): void {
  const readUint = (offset: number, bytes: number): number =>
    compressed.subarray(offset, offset + bytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const flags = compressed[4];
  const isOneSegment = (flags >> 5) & 1;
  const sizeOffset = 6 - isOneSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [isOneSegment, 2, 4, 8][flags >> 6];
  const declared = readUint(sizeOffset, sizeBytes) + (sizeBytes === 2 ? 256 : 0);
  if (readUint(0, 4) !== 0xfd2fb528) throw new Error('Not a frame');
  if (declared > maxBytes) throw createSizeError(maxBytes);

  let end = sizeOffset + sizeBytes;
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    const header = readUint(end, 3);
    isLast = (header & 1) === 1;
    end += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
    if (end > compressed.length) throw new Error('Cut short');
    if (blocks > 16 + maxBytes / 1024) throw createSizeError(maxBytes);
  }
  if (end + (flags & 4) !== compressed.length) throw new Error('Not one frame');

  if (declared > 0) return append(zstd.decompress(compressed));
  if (isOneSegment || 1024 * (1 << Math.min(20, compressed[5] >> 3)) > MAX_WINDOW_BYTES) {
    throw new InputError('its zstd data is empty, or asks for a window over the limit of 8 MB');
  }
  new zstd.Decompress(append).push(compressed, true);
}
