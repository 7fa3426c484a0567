/** The entry point of the worker that reads opened files. */
import { serveApi } from '../workers/serve.ts';
import type { OnProgress } from '../scene/import/csv.ts';
import { Importer } from './importer.ts';

serveApi<{ onProgress: OnProgress }>((page) => new Importer((step, fraction) => void page.onProgress(step, fraction)));
