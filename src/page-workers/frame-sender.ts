import { transfer } from 'comlink';
import type { FrameView } from '../live/culling/view.ts';
import { createFrame, listTransferables, type Frame } from '../live/frame.ts';
import { computeMetrics, type LabMetrics } from '../live/metrics.ts';
import { createHistory, type History } from '../live/time/history.ts';
import { createRecordingEncoder, type RecordingDelta } from '../live/time/recording-delta.ts';
import type { Timeline } from '../live/time/timeline.ts';
import type { Clock } from '../measure/clock.ts';
import type { Playback } from './playback.ts';

const METRICS_INTERVAL_MS = 250;
/**
 * While there is a backlog, creating and posting frames takes at most this fraction of the time. One is still sent
 * with each metrics update.
 */
const FRAME_TIME_FRACTION = 0.22;
/** Unused time for frames is carried over up to this limit, so that a frame that is slightly early is not skipped. */
const MAX_FRAME_CREDIT_MS = 100;

export interface FrameUpdate {
  epoch: number;
  frame: Frame;
  recording: RecordingDelta;
  /** The tick that a seek in progress will end at. */
  seekTarget?: number;
  /** These two are sent every METRICS_INTERVAL_MS during playback, and with every frame while paused. */
  metrics?: LabMetrics;
  history?: History;
  /** The achieved playback speed as a fraction of the requested speed. */
  realTimeRatio: number;
}

/** Decides when the page gets a frame, and creates it. */
export class FrameSender {
  /** The view that frames are culled to during playback. */
  view: FrameView | undefined;
  isLastFrameCulled = false;
  /** Whether the lab has changed since the last frame. */
  isDirty = false;

  private readonly clock: Clock;
  private readonly post: (update: FrameUpdate) => Promise<unknown>;
  private readonly onAcknowledged: () => void;
  private epoch = 0;
  private encodeRecording = createRecordingEncoder();
  private isFrameInFlight = false;
  private metricsDueMs = 0;
  private frameDueMs = 0;

  /** `post` sends a frame. Once its promise has settled, `onAcknowledged` is called and the next may be sent. */
  constructor(clock: Clock, post: (update: FrameUpdate) => Promise<unknown>, onAcknowledged: () => void) {
    this.clock = clock;
    this.post = post;
    this.onAcknowledged = onAcknowledged;
  }

  startScene(epoch: number): void {
    this.epoch = epoch;
    this.encodeRecording = createRecordingEncoder();
  }

  /** Makes the next frame include the metrics. */
  invalidateMetrics(): void {
    this.metricsDueMs = 0;
  }

  sendIfDue(timeline: Timeline, { isPlaying, hasBacklog, realTimeRatio }: Playback): void {
    const { clock, epoch } = this;
    if (!this.isDirty || this.isFrameInFlight) return;
    const now = clock.now();
    const includesMetrics = !isPlaying || now >= this.metricsDueMs;
    if (!includesMetrics && hasBacklog && now < this.frameDueMs) return;
    if (includesMetrics) this.metricsDueMs = now + METRICS_INTERVAL_MS;
    const periodicData = includesMetrics && {
      metrics: computeMetrics(timeline.lab),
      history: createHistory(timeline, isPlaying),
    };
    const startMs = clock.now();
    // A paused frame is complete, so that the page can pan, zoom and export it without the worker.
    const frame = createFrame(timeline.lab, isPlaying ? this.view : undefined);
    this.isLastFrameCulled = frame.isCulled;
    this.isDirty = false;
    this.isFrameInFlight = true;
    const recording = this.encodeRecording(timeline.recording);
    const update = { epoch, frame, recording, seekTarget: timeline.seekTarget, realTimeRatio, ...periodicData };
    void this.post(transfer(update, listTransferables(frame))).finally(() => {
      this.isFrameInFlight = false;
      this.onAcknowledged();
    });
    // A frame that was sent before it was due, with metrics or with no backlog, leaves no debt.
    const intervalStartMs = Math.min(startMs, Math.max(this.frameDueMs, startMs - MAX_FRAME_CREDIT_MS));
    this.frameDueMs = intervalStartMs + (clock.now() - startMs) / FRAME_TIME_FRACTION;
  }
}
