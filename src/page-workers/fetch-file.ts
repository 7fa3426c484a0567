/** Downloads a file that an address names. Only the page's own origin is ever requested. */
import { checkFileSize } from '../support/input-checks.ts';
import { InputError, quoteValue } from '../support/input-error.ts';

/** Enough of a file to tell whether it is an HTML page. */
const SNIFFED_BYTES = 512;

/** Resolves `path` against `base`, and throws unless it is a file of the same origin. */
export function resolveFileUrl(path: string, base: URL): URL {
  const url = path.trim() === '' ? null : URL.parse(path, base);
  if (!url) throw new InputError(`expected a relative URL after "file=", found ${quoteValue(path)}`);
  // A `blob:` URL has the origin of the URL inside it.
  if (url.origin !== base.origin || url.protocol !== base.protocol || url.username || url.password)
    throw new InputError(`${quoteValue(path)} is not on ${base.origin}, and "file=" opens only files of that origin`);
  return url;
}

/** Stops at the size limit, whatever length the response declares. */
async function readBody(response: Response): Promise<Blob> {
  checkFileSize(Number(response.headers.get('content-length')));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let byteCount = 0;
  const collector = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      byteCount += chunk.length;
      checkFileSize(byteCount);
      chunks.push(chunk);
    },
  });
  await response.body?.pipeTo(collector);
  return new Blob(chunks);
}

/** Some hosts answer a request for a missing file with status 200 and their home page. */
async function isHtmlPage(response: Response, file: Blob): Promise<boolean> {
  const start = (await file.slice(0, SNIFFED_BYTES).text()).trimStart();
  const hasHtmlType = response.headers.get('content-type')?.startsWith('text/html') ?? false;
  return /^<(!doctype html|html)/i.test(start) || (hasHtmlType && !start.startsWith('{'));
}

/** Throws an InputError that names `url` if the file is missing, too large or unreachable. */
export async function fetchFile(url: URL): Promise<Blob> {
  try {
    // `same-origin` rejects a redirect to another origin before it is followed. `no-cache` revalidates a cached copy.
    const response = await fetch(url, { mode: 'same-origin', cache: 'no-cache' });
    if (response.status === 404) throw new InputError('there is no such file (status 404)');
    if (!response.ok) throw new InputError(`the server answered with status ${response.status}`);
    const file = await readBody(response);
    if (await isHtmlPage(response, file))
      throw new InputError('the server sent an HTML page instead, so the file is probably missing');
    return file;
  } catch (error) {
    const cause =
      error instanceof InputError ? error.message : 'the download failed, or was redirected to another origin';
    throw new InputError(`${url.href}: ${cause}`);
  }
}
