import { init, parse, type Import } from 'es-module-lexer';
import type { Reference, ServedFile } from './protocol.ts';

/** How the bundler refers to a WebAssembly file. The second group is its URL. */
const WASM_REFERENCE = /new URL\((["'`])([^"'`]+\.wasm)\1,\s*(?:["'`]{2}\s*\+\s*)?import\.meta\.url/dg;

/**
 * Fetches the lab's own files for sandboxed workers. It serves only the entry modules and what served modules refer to,
 * and fetches each once, so a worker cannot choose a URL or put data in one.
 */
export class FileServer {
  private readonly allowedUrls: Set<string>;
  private readonly files = new Map<string, Promise<ServedFile>>();

  constructor(entryUrls: string[]) {
    this.allowedUrls = new Set(entryUrls);
  }

  async getFile(url: string): Promise<ServedFile> {
    if (!this.allowedUrls.has(url)) throw new Error('the requested URL is not a file of the lab');
    if (!this.files.has(url)) {
      const file = this.fetchFile(url);
      file.catch(() => this.files.delete(url));
      this.files.set(url, file);
    }
    return this.files.get(url)!;
  }

  private async fetchFile(url: string): Promise<ServedFile> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} returned status ${response.status}`);
    if (url.endsWith('.wasm')) return { wasm: await response.arrayBuffer() };
    const [text] = await Promise.all([response.text(), init()]);
    const references = findReferences(text, url);
    for (const reference of references) if ('url' in reference) this.allowedUrls.add(reference.url);
    return { text, references };
  }
}

function findReferences(text: string, baseUrl: string): Reference[] {
  const imports = parse(text)[0].flatMap((entry) => toReference(entry, baseUrl) ?? []);
  const wasmFiles = [...text.matchAll(WASM_REFERENCE)].map((match): Reference => {
    const [start, end] = match.indices![2]!;
    return { kind: 'static', start, end, url: new URL(match[2], baseUrl).href };
  });
  return [...imports, ...wasmFiles].sort((a, b) => a.start - b.start);
}

function toReference(entry: Import, baseUrl: string): Reference | undefined {
  const { start, end } = entry;
  if (entry.type === 'import-meta') return { kind: 'importMeta', start, end };
  // A bare specifier is a Node built-in, which a library imports only under Node.
  if (!entry.specifier || !/^[./]/.test(entry.specifier)) return undefined;
  const url = new URL(entry.specifier, baseUrl).href;
  if (entry.type !== 'dynamic') return { kind: 'static', start, end, url };
  // A glob stands for a template literal with substitutions, which names no single file.
  return entry.glob ? undefined : { kind: 'dynamic', start: entry.importStart, end: entry.importEnd, url };
}
