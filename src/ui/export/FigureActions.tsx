import { Copy, Download } from 'lucide-react';
import { useState } from 'react';
import type { FigureMetadata } from '../../charts/figure-metadata.ts';
import { getErrorMessage } from '../../support/format.ts';
import { copyBlob } from '../clipboard.ts';
import { Button } from '../controls/Button.tsx';
import { downloadBlob } from '../download.ts';
import { createFileBlob } from '../files.ts';

interface FigureActionsProps {
  /** The file name, without an extension. */
  name: string;
  /** The previewed SVG. Without it the buttons are disabled. */
  svg: string | undefined;
  /** Written to the text chunks of the PNG. */
  metadata?: FigureMetadata;
}

/** Saves or copies the previewed figure. The PNG has the SVG's width and height. */
export function FigureActions({ name, svg, metadata }: FigureActionsProps) {
  // The page's notices and toasts are inert behind a modal dialog.
  const [status, setStatus] = useState<{ svg?: string; text: string; isError?: boolean }>();
  const createBlob = async (format: 'svg' | 'png'): Promise<Blob> => {
    const blob = await createFileBlob(format, svg!, 1);
    if (format === 'svg' || !metadata) return blob;
    const { addPngMetadata } = await import('../../charts/png-metadata.ts');
    return new Blob([addPngMetadata(await blob.bytes(), metadata)], { type: blob.type });
  };
  const reportOutcome = (task: Promise<void>, success: string, failure: string) =>
    task.then(
      () => setStatus({ svg, text: success }),
      (error: unknown) => setStatus({ svg, text: `${failure}: ${getErrorMessage(error)}.`, isError: true }),
    );
  const saveFile = (format: 'svg' | 'png') =>
    reportOutcome(
      createBlob(format).then((blob) => downloadBlob(blob, name, `.${format}`)),
      '',
      'Nothing was saved',
    );
  const copyImage = () =>
    reportOutcome(
      copyBlob('image/png', () => createBlob('png')),
      'The figure is on the clipboard.',
      'The figure could not be copied',
    );
  return (
    <>
      <output className={status?.isError ? 'warning' : 'faint'}>{status?.svg === svg && status?.text}</output>
      <Button label="Copy" icon={Copy} disabled={!svg} onClick={copyImage} />
      <Button label="Download SVG" icon={Download} disabled={!svg} onClick={() => saveFile('svg')} />
      <Button label="Download PNG" icon={Download} primary disabled={!svg} onClick={() => saveFile('png')} />
    </>
  );
}
