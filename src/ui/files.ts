/** Converts exported text to a Blob. */
import type { FileFormat } from '../charts/experiments/formats.ts';
import { PNG_SCALE } from '../charts/svg-page.ts';

const MIME_TYPES = { svg: 'image/svg+xml', csv: 'text/csv', json: 'application/json', html: 'text/html' };

export const toXml = (svg: Element): string => new XMLSerializer().serializeToString(svg);

/** The browser rasterises the image at the size that it is drawn at. */
export async function loadSvgImage(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: MIME_TYPES.svg }));
  try {
    await image.decode();
    return image;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** If `format` is PNG, `text` is the SVG to rasterise, at `pngScale` times its size. */
export async function createFileBlob(format: FileFormat, text: string, pngScale = PNG_SCALE): Promise<Blob> {
  if (format !== 'png') return new Blob([text], { type: MIME_TYPES[format] });
  const image = await loadSvgImage(text);
  const canvas = new OffscreenCanvas(pngScale * image.width, pngScale * image.height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
