import type { OptionSpecs } from '../support/options.ts';

/**
 * The options of each spatial query that a scene can run on its lanes' indexes. The schema and the sliders derive from
 * this.
 */
export const JOB_OPTIONS = {
  rays: {
    rays: {
      label: 'Rays',
      help: 'How many rays fan out from the pointer.',
      limits: [1, 4096],
      slider: [1, 720],
      scale: 'log',
      integer: true,
      default: 120,
    },
    reach: {
      label: 'Reach',
      help: 'The length of a ray that hits nothing.',
      limits: [1e-3, 1e9],
      slider: [20, 3000],
      scale: 'log',
      unit: 'px',
      default: 600,
    },
  },
  culling: {
    shape: {
      label: 'View',
      help: 'A rectangle around the pointer, or a cone from the middle of the world towards it.',
      choices: { rectangle: 'Rectangle', cone: 'Cone' },
      default: 'rectangle',
    },
    size: {
      label: 'View size',
      help: "The rectangle's width, or the cone's length.",
      limits: [1e-3, 1e9],
      slider: [50, 5000],
      scale: 'log',
      unit: 'px',
      default: 500,
    },
  },
  nms: {
    threshold: {
      label: 'IoU threshold',
      help: 'A box is suppressed by a better one if their intersection over union (IoU) is above this.',
      limits: [0, 1],
      slider: [0, 1],
      default: 0.3,
    },
  },
  neighbours: {
    neighbours: {
      label: 'Neighbours',
      help: 'How many nearest bodies each query asks for.',
      limits: [1, 256],
      slider: [1, 32],
      integer: true,
      default: 8,
    },
  },
} as const satisfies Record<string, OptionSpecs>;

export type JobType = keyof typeof JOB_OPTIONS;
