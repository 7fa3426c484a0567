import { Copy, Download } from 'lucide-react';
import { useState } from 'react';
import { downloadBlob } from '../download.ts';

/** Node.js runs an `.mts` file as an ES module in any directory, whereas `.ts` fails in a CommonJS project. */
const EXTENSION = '.mts';

export function CopyButtons({ id, source }: { id: string; source: string }) {
  const [message, setMessage] = useState('');

  async function copySource(): Promise<void> {
    try {
      await navigator.clipboard.writeText(source);
      setMessage(
        `Copied ${source.trimEnd().split('\n').length} lines. Save them as ${id}${EXTENSION}, and run: node ${id}${EXTENSION}`,
      );
    } catch {
      setMessage('The browser would not let this page copy. Use Download instead.');
    }
  }

  function downloadSource(): void {
    downloadBlob(new Blob([source], { type: 'text/plain' }), id, EXTENSION);
    setMessage(`Run the file with: node ${id}${EXTENSION}`);
  }

  return (
    <>
      <button onClick={() => void copySource()} title="Copy one file that runs by itself">
        <Copy aria-hidden />
        Copy
      </button>
      <button onClick={downloadSource} title="Download one file that runs by itself">
        <Download aria-hidden />
        Download
      </button>
      <output>{message}</output>
    </>
  );
}
