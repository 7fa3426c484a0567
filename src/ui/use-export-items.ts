import type { DataFormat, FileFormat } from '../charts/experiments/formats.ts';
import { getErrorMessage } from '../support/format.ts';
import { copyBlob } from './clipboard.ts';
import type { MenuItem } from './controls/Menu.tsx';
import { downloadBlob } from './download.ts';
import { useActions } from './use-lab.ts';

const DATA_LABELS: Record<DataFormat, string> = {
  csv: 'Data as CSV',
  json: 'Data as JSON',
  html: 'Report as HTML',
};

/** Copies a pending Blob and reports the result. Call it synchronously in the click handler. */
export function useCopy(): (
  subject: string,
  type: 'text/plain' | 'image/png',
  createBlob: () => Promise<Blob>,
) => void {
  const { set, showToast } = useActions();
  return async (subject, type, createBlob) => {
    try {
      await copyBlob(type, createBlob);
      showToast(`${subject} is on the clipboard.`);
    } catch (error) {
      set({ notice: `${subject} could not be copied: ${getErrorMessage(error)}` });
    }
  };
}

export function useDownload(): (name: string, extension: string, createBlob: () => Promise<Blob>) => void {
  const { set } = useActions();
  return (name, extension, createBlob) => {
    Promise.resolve()
      .then(createBlob)
      .then((blob) => downloadBlob(blob, name, extension))
      .catch((error: unknown) => set({ notice: `Nothing was saved: ${getErrorMessage(error)}.` }));
  };
}

/** The menu items that save or copy the data behind a chart. */
export function useDataExportItems(name: string, render: (format: DataFormat) => Promise<Blob>): MenuItem[] {
  const copy = useCopy();
  const save = useDownload();
  return [
    ...(Object.entries(DATA_LABELS) as [DataFormat, string][]).map(([format, label]) => ({
      label,
      onSelect: () => save(name, `.${format}`, () => render(format)),
    })),
    { label: 'Copy the data', onSelect: () => copy('The data', 'text/plain', () => render('csv')) },
  ];
}

/** The menu items of a chart that has no export dialog: its images, followed by its data. */
export function useExportItems(name: string, render: (format: FileFormat) => Promise<Blob>): MenuItem[] {
  const copy = useCopy();
  const save = useDownload();
  return [
    { label: 'Chart as SVG', onSelect: () => save(name, '.svg', () => render('svg')) },
    { label: 'Chart as PNG', onSelect: () => save(name, '.png', () => render('png')) },
    { label: 'Copy the chart', onSelect: () => copy('The chart', 'image/png', () => render('png')) },
    ...useDataExportItems(name, render),
  ];
}
