/** Plays a scene forward for `render`, and captures what the page would show. */
import { validateViewportFigure } from '../charts/viewports/figure.ts';
import type { ViewportFigureOptions, ViewportFigureSource } from '../charts/viewports/source.ts';
import { createCamera, type Camera } from '../drawing/camera.ts';
import { createFrame } from '../live/frame.ts';
import { computeMetrics } from '../live/metrics.ts';
import { createHistory } from '../live/time/history.ts';
import { Timeline } from '../live/time/timeline.ts';
import { getLaneLabels } from '../scene/lanes.ts';
import { computeHomeView } from '../scene/setup.ts';
import { formatCount } from '../support/format.ts';
import { printProgress } from './output.ts';
import type { Playable } from './user-movement.ts';

const LAYERS = { structure: true, contacts: true, pairs: false, boxes: false };
const PROGRESS_INTERVAL_MS = 100;

export class ScenePlayer {
  readonly timeline: Timeline;
  private readonly camera: Camera;
  private readonly laneIds: readonly number[] | undefined;
  private nextProgressMs = 0;

  /** Composes tick 0, so that an invalid size or too many shapes throws before any tick is run. */
  constructor({ scene, movement }: Playable, options: ViewportFigureOptions) {
    this.timeline = Timeline.createForwardOnly(scene);
    if (movement) this.timeline.setMovement(movement);
    this.camera = createCamera(computeHomeView(scene));
    this.laneIds = options.laneIds;
    validateViewportFigure(this.captureSource(), options);
  }

  /** Progress is shown as a fraction of `endTick`. */
  advanceTo(tick: number, endTick = tick): void {
    const { lab } = this.timeline;
    while (lab.tick < tick) {
      if (performance.now() >= this.nextProgressMs) {
        printProgress({ share: lab.tick / endTick, doing: `tick ${formatCount(lab.tick)} of ${formatCount(endTick)}` });
        this.nextProgressMs = performance.now() + PROGRESS_INTERVAL_MS;
      }
      this.timeline.step();
    }
  }

  /** The result shares its trails with the simulation, so draw it before the next tick. */
  captureSource(): ViewportFigureSource {
    const { timeline, camera } = this;
    const { lab } = timeline;
    const history = createHistory(timeline, true);
    return { scene: lab.scene, frame: createFrame(lab), metrics: computeMetrics(lab), history, camera, layers: LAYERS };
  }

  /** One message for each drawn lane whose simulation has stopped. */
  listFailures(): string[] {
    const { lanes, scene } = this.timeline.lab;
    const labels = getLaneLabels(scene.lanes);
    return lanes.flatMap(({ lane, runner }, index) => {
      const { stopped } = runner.run.world.status;
      return stopped && this.laneIds?.includes(lane.id) !== false ? `${labels[index]}: ${stopped}` : [];
    });
  }

  [Symbol.dispose](): void {
    this.timeline.lab.close();
  }
}
