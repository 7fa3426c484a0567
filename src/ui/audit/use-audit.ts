import { createAuditStore } from '../../store/audit.ts';
import { experimentWorkers } from '../../page-workers/web-workers.ts';
import { createViewStoreHooks } from '../use-lab.ts';

/** An audit measures no time, so lanes can run concurrently. Each worker holds a world, so memory sets the limit. */
const parallel = Math.max(2, Math.min(4, navigator.hardwareConcurrency));

export const [useAudit, useAuditActions] = createViewStoreHooks((lab) =>
  createAuditStore(lab, { factory: experimentWorkers, parallel }),
);
