/** View culling. The index returns the bodies in the view's AABB, and for a cone those are then tested with SAT. */
import { overlapsBox } from '../../kit/geometry/boxes.ts';
import { Convex } from '../../kit/geometry/convex.ts';
import { toOutline } from '../../kit/geometry/polygon.ts';
import { toConvex } from '../../kit/geometry/to-convex.ts';
import { computeShapeBounds, type Shape } from '../../kit/geometry/shapes.ts';
import { Manifold } from '../../kit/narrowphase/manifold.ts';
import { collideSat } from '../../kit/narrowphase/sat.ts';
import { IndexList } from '../../kit/buffers.ts';
import type { OptionValues } from '../../support/options.ts';
import type { Job, JobInput } from './job.ts';

const HEIGHT_TO_WIDTH = 9 / 16;
/** The tangent of the cone's half angle. */
const CONE_SPREAD = 0.45;

export function createCullingJob(options: OptionValues): Job {
  const size = Number(options.size);
  const candidates = new IndexList();
  const boxShape = new Convex();
  const manifold = new Manifold();

  function createViewShape({ pointer: [x, y], home }: JobInput): Shape {
    const height = HEIGHT_TO_WIDTH * size;
    if (options.shape === 'rectangle') return { type: 'box', x: x - size / 2, y: y - height / 2, width: size, height };
    const eyeX = (home[0] + home[2]) / 2;
    const eyeY = (home[1] + home[3]) / 2;
    const distance = Math.sqrt((x - eyeX) * (x - eyeX) + (y - eyeY) * (y - eyeY));
    const [dx, dy] = distance > 0 ? [(size * (x - eyeX)) / distance, (size * (y - eyeY)) / distance] : [size, 0];
    const getCorner = (side: number): [number, number] => [eyeX + dx - side * dy, eyeY + dy + side * dx];
    return { type: 'polygon', points: [[eyeX, eyeY], getCorner(CONE_SPREAD), getCorner(-CONE_SPREAD)] };
  }

  return {
    resultLabel: 'in view',
    isUnordered: true,

    run(input, { index }, result, work) {
      const { boxes, count } = input.bodies;
      const view = createViewShape(input);
      const area = Float64Array.from(computeShapeBounds(view));
      if (index) index.query(area, candidates, work);
      else {
        candidates.length = 0;
        work.countBodyTests(count);
        for (let i = 0; i < count; i++) if (overlapsBox(area, 0, boxes, i)) candidates.push(i);
      }
      const cone = view.type === 'polygon' ? toConvex(view) : undefined;
      if (cone) work.countBodyTests(candidates.length);
      for (let n = 0; n < candidates.length; n++) {
        if (!cone || collideSat(cone, boxShape.setBox(boxes, candidates.items[n]), manifold))
          result.push(candidates.items[n]);
      }
    },

    draw(input, result, out) {
      const { points } = toOutline(createViewShape(input));
      points.forEach((point, n) => out.drawLine([...point, ...points[(n + 1) % points.length]], 'touching', 0.95, 1.5));
      return result;
    },
  };
}
