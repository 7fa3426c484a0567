import type { InspectorView } from '../scene/schema.ts';
import { explainAabb } from './aabb-view.ts';
import type { Explanation } from './explanation.ts';
import { explainGjk } from './gjk-view.ts';
import { explainMinkowski } from './minkowski-view.ts';
import type { Pair } from './pair.ts';
import { explainSat } from './sat-view.ts';
import { explainSweep } from './sweep-view.ts';

interface View {
  label: string;
  /** A summary of the algorithm. */
  idea: string;
  /** Whether the view opens on its last step. */
  opensAtEnd?: boolean;
  explain(pair: Pair): Explanation;
}

export const VIEWS: Readonly<Record<InspectorView, View>> = {
  aabb: {
    label: 'AABB',
    idea: 'Two axis-aligned boxes overlap exactly when their projections do, on x and on y alike.',
    explain: explainAabb,
  },
  sat: {
    label: 'SAT',
    idea: 'If a line separates two convex shapes, one that is parallel to an edge does. So compare their projections on each edge’s normal.',
    explain: explainSat,
  },
  minkowski: {
    label: 'Minkowski',
    idea: 'Subtract every point of B from every point of A. The shapes overlap if the result holds the origin.',
    opensAtEnd: true,
    explain: explainMinkowski,
  },
  gjk: {
    label: 'GJK',
    idea: 'GJK looks for three points of A − B that surround the origin. EPA then grows that triangle out to the nearest boundary.',
    explain: explainGjk,
  },
  sweep: {
    label: 'Swept AABB',
    idea: 'Continuous collision detection (CCD): a moving box against a still one is a ray against a larger box.',
    opensAtEnd: true,
    explain: explainSweep,
  },
};

/** The index of the step to show: `requestedStep` if there is one, and otherwise the step that `view` opens on. */
export function resolveStepIndex(view: InspectorView, stepCount: number, requestedStep: number | undefined): number {
  return Math.min(requestedStep ?? (VIEWS[view].opensAtEnd ? Infinity : 0), stepCount - 1);
}
