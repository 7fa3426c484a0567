import { createCodeStore } from '../../store/code.ts';
import { experimentWorkers } from '../../page-workers/web-workers.ts';
import { createViewStoreHooks } from '../use-lab.ts';

export const [useCode, useCodeActions] = createViewStoreHooks((lab) => createCodeStore(lab, experimentWorkers));
