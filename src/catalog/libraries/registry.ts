/** Third-party broad phases. Each is imported only when a lane uses it, and none is part of the published library. */
import type { NumberOption, OptionValues } from '../../support/options.ts';
import type { Strategy } from '../../kit/broadphase/strategy.ts';
import type { BroadPhaseEntry } from '../broad-phases.ts';
import type { DebugDraw } from '../debug-draw.ts';

export type StrategyClass = new (options: OptionValues) => Strategy & { draw?(out: DebugDraw): void };

export interface LibraryEntry extends Omit<BroadPhaseEntry, 'draw'> {
  load(): Promise<{ default: StrategyClass }>;
  /** All its memory is in typed arrays, which can be measured. */
  hasMeasurableMemory?: boolean;
}

/** Each library's default is the size that it ran fastest with in the benchmark. */
const nodeSize: NumberOption = {
  label: 'Node size',
  help: 'How many children a node of the R-tree has.',
  limits: [2, 1024],
  slider: [2, 64],
  scale: 'log',
  integer: true,
  default: 4,
};

export const libraries: readonly LibraryEntry[] = [
  {
    id: 'npm:flatbush',
    label: 'flatbush',
    explanation: 'From npm: an R-tree packed along a Hilbert curve.',
    options: { nodeSize },
    hasMeasurableMemory: true,
    load: () => import('./flatbush.ts'),
  },
  {
    id: 'npm:rbush',
    label: 'rbush',
    explanation: 'From npm: an R-tree of objects, loaded in bulk.',
    options: { nodeSize: { ...nodeSize, slider: [4, 64], default: 16 } },
    load: () => import('./rbush.ts'),
  },
  {
    id: 'npm:box-intersect',
    label: 'box-intersect',
    explanation: 'From npm: a streamed segment tree.',
    options: {},
    describeState: () => 'keeps no structure to draw',
    load: () => import('./box-intersect.ts'),
  },
];
