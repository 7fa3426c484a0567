import { EditorView } from '@codemirror/view';
import { checkFileSize, isSourcePath } from '../../support/input-checks.ts';
import { getErrorMessage } from '../../support/format.ts';
import type { SourceFile } from '../../user-code/merge-files.ts';
import { hasPastedFiles } from '../open/collect-files.ts';

interface FileHandlerOptions {
  onSources(files: SourceFile[]): void;
  onError(message: string): void;
  hasImporter: boolean;
}

/** Passes the text of all `files` to `onSources`, or the first failure to `onError`. */
export async function readSourceFiles(
  files: File[],
  onSources: FileHandlerOptions['onSources'],
  onError: FileHandlerOptions['onError'],
): Promise<void> {
  const sources: SourceFile[] = [];
  for (const file of files) {
    try {
      if (!isProgramFile(file)) throw new Error('expected a .js, .ts or .json file');
      checkFileSize(file.size);
      const { decodeText } = await import('../../support/decode-text.ts');
      sources.push({ name: file.name, text: decodeText(await file.bytes()) });
    } catch (error) {
      return onError(`${file.name} was not opened: ${getErrorMessage(error)}.`);
    }
  }
  if (sources.length > 0) onSources(sources);
}

const isProgramFile = ({ name }: File): boolean => isSourcePath(name) || name.endsWith('.json');

/**
 * Stops CodeMirror from inserting a dropped or pasted file. Source files, with any JSON files among them, go to
 * `onSources`. Other files bubble up to the importer, or are reported to `onError` on a page that has none.
 */
export function createFileHandlers({ onSources, onError, hasImporter }: FileHandlerOptions) {
  /** Returns whether CodeMirror must skip its own handler. */
  function handleFiles(event: Event, fileList: FileList | undefined): boolean {
    const files = [...(fileList ?? [])];
    const isCode = files.some(({ name }) => isSourcePath(name)) && files.every(isProgramFile);
    if (isCode && (hasImporter || files.length === 1)) {
      event.stopPropagation();
      void readSourceFiles(files, onSources, onError);
    } else if (files.length > 0 && !hasImporter) {
      onError(`${files[0].name} was not opened: expected one .js or .ts file. Levels and scenes open in the lab.`);
    }
    return files.length > 0;
  }

  return EditorView.domEventHandlers({
    drop: (event) => handleFiles(event, event.dataTransfer?.files),
    paste(event) {
      const { clipboardData } = event;
      // Text that comes with an image of itself is pasted as text. An image alone would delete the selection.
      const isText = clipboardData?.getData('text/plain') && !hasPastedFiles(clipboardData);
      return !isText && handleFiles(event, clipboardData?.files);
    },
  });
}
