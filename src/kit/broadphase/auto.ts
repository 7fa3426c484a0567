/**
 * Auto, the default: it selects a strategy from the boxes and its own work counts, and reselects when they change.
 * `auto-choice.ts` has the policy.
 *
 * In addition, stationary boxes are put to sleep, as in physics engines, and each tick searches only those that are
 * awake; see `sleepers.ts`.
 *
 * Cost: that of the best strategy for the scene, plus a few percent for trials of others while that one is slow.
 */
import type { IndexList } from '../buffers.ts';
import { copyBox } from '../geometry/boxes.ts';
import { computeWorkCost } from './auto-choice.ts';
import { AutoSwitch } from './auto-switch.ts';
import type { PairList } from './pair-list.ts';
import { isSameBox } from './scan-boxes.ts';
import { SlabMasks } from './slab-masks.ts';
import { Sleepers } from './sleepers.ts';
import type { Settings, Strategy, WorkCounters } from './strategy.ts';

/** With fewer boxes, detecting the stationary ones costs about as much as it saves. */
const MIN_BOXES_TO_SLEEP = 500;
/** Sleep starts when at most this fraction of the boxes moves. */
const SLEEP_FRACTION = 0.12;
/** Sleep ends for all boxes when more than this fraction has woken. */
const WAKE_FRACTION = 0.2;
/** Boxes that woke may have stopped again, so after this many ticks all boxes are put to sleep again. */
const MAX_SLEEP_TICKS = 256;
/** Exponential backoff, in ticks, after a sleep period that cost more than it saved. */
const MIN_BACKOFF_TICKS = 32;
const MAX_BACKOFF_TICKS = 512;
/** The cost model of sleeping, in the units of `auto-choice.ts`. A repair is one neighbour query. */
const SLEEP_MODEL = { perBox: 4, perTest: 7, perRepair: 220 };
/** In units of a tick with all boxes awake: the cost of starting a sleep period, and the largest net loss allowed. */
const START_COST = 1;
const MAX_LOSS = 4;

const SAMPLE_COUNT = 128;
/** Sampling in steps of this fraction never aliases with a periodic pattern, such as every tenth box moving. */
const GOLDEN_RATIO = 0.6180339887498949;

/** Throws if a box is invalid. */
export type BoxCheck = (boxes: Float64Array) => void;

export class Auto implements Strategy {
  readonly slabMasks = new SlabMasks();
  /** It indexes all boxes or, during a sleep period, those that are awake. */
  readonly index = new AutoSwitch();
  readonly sleepers = new Sleepers();
  isSleeping = false;
  private ticksAsleep = 0;
  private remainingBackoff = 0;
  private lastBackoff = 0;
  /** The cost of the last tick on which all boxes were awake. */
  private awakeCost = 0;
  /** The net saving of this sleep period, in units of `awakeCost`, up to MAX_LOSS. */
  private netSaving = 0;
  private samplePhase = 0;
  private boxes: Float64Array = new Float64Array(0);
  private readonly sampleIndices = new Uint32Array(SAMPLE_COUNT);
  private readonly sampleBoxes = new Float64Array(4 * SAMPLE_COUNT).fill(NaN);

  private readonly check: BoxCheck | undefined;

  /**
   * With `check`, `update` accepts unvalidated boxes and validates only those awake, since the others are unchanged.
   */
  constructor(check?: BoxCheck) {
    this.check = check;
  }

  update(boxes: Float64Array, work: WorkCounters): void {
    this.boxes = boxes;
    const maySleep = boxes.length >= 4 * MIN_BOXES_TO_SLEEP;
    if (this.isSleeping) {
      this.ticksAsleep++;
      this.isSleeping = maySleep && this.continueSleep(work);
    }
    this.check?.(this.awakeBoxes);
    if (this.remainingBackoff > 0) {
      this.remainingBackoff--;
    } else if (this.isSleeping) {
      if (this.ticksAsleep >= MAX_SLEEP_TICKS) this.putAllToSleep(work);
    } else if (maySleep && this.sampleMovedFraction() <= SLEEP_FRACTION) {
      this.netSaving = -START_COST;
      this.putAllToSleep(work);
    }
    work.trace?.mapIndices(this.awakeIndices);
    this.index.update(this.awakeBoxes, work);
    work.trace?.mapIndices();
  }

  private putAllToSleep(work: WorkCounters): void {
    this.isSleeping = true;
    this.ticksAsleep = 0;
    this.sleepers.putToSleep(this.boxes, work);
  }

  private get awakeIndices(): ArrayLike<number> | undefined {
    return this.isSleeping ? this.sleepers.awake.items : undefined;
  }

  private get awakeBoxes(): Float64Array {
    const { awake, awakeBoxes } = this.sleepers;
    return this.isSleeping ? awakeBoxes.subarray(0, 4 * awake.length) : this.boxes;
  }

  /** Estimates the fraction of boxes that changed since the last call, and takes a new sample. */
  private sampleMovedFraction(): number {
    const { boxes, sampleIndices, sampleBoxes } = this;
    const count = boxes.length / 4;
    let moved = 0;
    for (let s = 0; s < SAMPLE_COUNT; s++) {
      if (sampleIndices[s] >= count || !isSameBox(boxes, sampleIndices[s], sampleBoxes, s)) moved++;
      this.samplePhase += GOLDEN_RATIO - Math.floor(this.samplePhase + GOLDEN_RATIO);
      sampleIndices[s] = Math.min(count - 1, this.samplePhase * count);
      copyBox(boxes, sampleIndices[s], sampleBoxes, s);
    }
    return moved / SAMPLE_COUNT;
  }

  /** Wakes the boxes that changed. Returns false, and sets the backoff, if the sleep period should end. */
  private continueSleep(work: WorkCounters): boolean {
    const { sleepers, boxes } = this;
    sleepers.wakeChanged(boxes, work);
    if (sleepers.awake.length <= (WAKE_FRACTION * boxes.length) / 4 && this.netSaving > -MAX_LOSS) return true;
    this.lastBackoff = this.netSaving > 0 ? 0 : Math.min(MAX_BACKOFF_TICKS, 2 * this.lastBackoff || MIN_BACKOFF_TICKS);
    this.remainingBackoff = this.lastBackoff;
    return false;
  }

  collect(pairs: PairList, work: WorkCounters): void {
    const first = pairs.count;
    work.trace?.mapIndices(this.awakeIndices);
    this.index.collect(pairs, work);
    work.trace?.mapIndices();
    if (!this.isSleeping) {
      this.awakeCost = this.index.cost;
      return;
    }
    // The index numbers the awake boxes from 0.
    pairs.mapIndices(first, this.sleepers.awake.items);
    const before = computeWorkCost(SLEEP_MODEL, work);
    this.sleepers.collect(this.boxes, pairs, work);
    // The first tick finds the pairs among the sleeping boxes, which START_COST accounts for.
    if (this.ticksAsleep === 0) return;
    // Fast or large moving boxes can make sleeping more expensive than staying awake.
    const cost =
      this.index.cost + (SLEEP_MODEL.perBox * this.boxes.length) / 4 + computeWorkCost(SLEEP_MODEL, work) - before;
    this.netSaving = Math.min(MAX_LOSS, this.netSaving + 1 - cost / this.awakeCost);
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters): void {
    const first = found.length;
    work.trace?.mapIndices(this.awakeIndices);
    this.index.query(area, found, work);
    work.trace?.mapIndices();
    if (!this.isSleeping) return;
    for (let n = first; n < found.length; n++) found.items[n] = this.sleepers.awake.items[found.items[n]];
    const { items, length } = this.sleepers.findAsleep(area, work);
    for (let n = 0; n < length; n++) found.push(items[n]);
  }

  /** The `strategy` setting names the one that indexes most of the boxes. */
  getSettings(): Settings {
    const { index, asleepCount } = this.sleepers;
    return this.isSleeping ? { ...index.getSettings(), asleep: asleepCount } : this.index.getSettings();
  }
}
