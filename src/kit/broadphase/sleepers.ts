/**
 * Sleeping boxes: stationary boxes whose index and pairs are cached between ticks. A box that changes wakes, and stays
 * awake until the next `putToSleep`. An awake box queries the sleeping boxes with a padded box, and caches those
 * neighbours for as long as it stays inside the padding.
 *
 * Cost: one comparison per box to detect changes, plus one query for each awake box that leaves its padding.
 */
import { IndexList, ensureCapacity } from '../buffers.ts';
import { readBounds, overlapsBox, containsBox, copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { appendPairs } from './append-pairs.ts';
import { AutoSwitch } from './auto-switch.ts';
import { PairList } from './pair-list.ts';
import { Snapshot } from './scan-boxes.ts';
import { NO_BODY, type WorkCounters } from './strategy.ts';
import { clampCoordinate, BoxStatistics } from './box-statistics.ts';

/** The padding, as a fraction of the box's shorter side or of the typical box size, whichever is less. */
const PADDING = 0.75;

/** The states of a box. ASLEEP must be 0, so that a bitwise OR tests two boxes at once. */
const ASLEEP = 0;
/** Awake, with valid cached neighbours. */
const AWAKE_CACHED = 1;
/** Awake, and its neighbours must be queried. */
const AWAKE_STALE = 2;
/** Its index is beyond the current count. */
const REMOVED = 3;

export class Sleepers {
  /** It indexes the boxes as they were put to sleep, so its results may include boxes that have woken since. */
  readonly index = new AutoSwitch();
  private readonly snapshot = new Snapshot();
  private states = new Uint8Array(0);
  private count = 0;
  asleepCount = 0;
  /** The indices of the awake boxes, and a contiguous copy of those boxes. */
  readonly awake = new IndexList();
  awakeBoxes = new Float64Array(0);

  /** The cached pairs of two sleeping boxes. */
  private readonly pairs = new PairList();
  /** `asleepCount` when `pairs` was last refreshed, or -1 if they have not been collected yet. */
  private asleepCountAtRefresh = -1;
  /** In the order of `awake`. */
  private paddedBoxes = new Float64Array(0);
  /** Index pairs: an awake box, then a sleeping box that its padded box overlaps. */
  private readonly neighbours = new IndexList();
  private typicalSize = 0;
  private readonly found = new IndexList();
  private readonly area = new Float64Array(4);

  putToSleep(boxes: Float64Array, work: WorkCounters): void {
    this.snapshot.capture(boxes);
    this.count = this.asleepCount = boxes.length / 4;
    this.states = ensureCapacity(this.states, this.count).fill(ASLEEP);
    this.awake.length = this.neighbours.length = 0;
    this.asleepCountAtRefresh = -1;
    this.typicalSize = new BoxStatistics().estimateBoxSize(boxes);
    this.index.update(this.snapshot.boxes, work);
  }

  wakeChanged(boxes: Float64Array, work: WorkCounters): void {
    const { awake, found: changed } = this;
    this.resize(boxes.length / 4);
    const { states } = this;
    this.snapshot.findChanged(boxes, changed);
    // Each comparison with the snapshot counts as a node test.
    work.nodeTests += this.count;
    for (let n = 0; n < changed.length; n++) {
      if (states[changed.items[n]] !== ASLEEP) continue;
      states[changed.items[n]] = AWAKE_STALE;
      awake.push(changed.items[n]);
      this.asleepCount--;
    }
    for (let i = 0; work.trace && i < this.count; i++)
      work.trace.onStep('checkAsleep', i, undefined, states[i] === ASLEEP);
    const awakeBoxes = (this.awakeBoxes = ensureCapacity(this.awakeBoxes, 4 * awake.length));
    for (let n = 0; n < awake.length; n++) copyBox(boxes, awake.items[n], awakeBoxes, n);
  }

  /** Adds or removes boxes at the end. New boxes are awake. */
  private resize(count: number): void {
    const { awake } = this;
    const states = (this.states = ensureCapacity(this.states, count));
    for (let i = this.count; i < count; i++) {
      states[i] = AWAKE_STALE;
      awake.push(i);
    }
    for (let i = count; i < this.count; i++) {
      if (states[i] === ASLEEP) this.asleepCount--;
      states[i] = REMOVED;
    }
    if (count < this.count) {
      const previousLength = awake.length;
      awake.length = 0;
      for (let n = 0; n < previousLength; n++) {
        if (awake.items[n] >= count) continue;
        copyBox(this.paddedBoxes, n, this.paddedBoxes, awake.length);
        awake.push(awake.items[n]);
      }
    }
    this.count = count;
  }

  /** Appends the pairs that contain at least one sleeping box. */
  collect(boxes: Float64Array, pairs: PairList, work: WorkCounters): void {
    const { trace } = work;
    const hasPairs = this.asleepCountAtRefresh >= 0;
    if (this.asleepCountAtRefresh !== this.asleepCount) this.refreshPairs(work);
    if (hasPairs) trace?.keepPairs(this.pairs.view());
    appendPairs(pairs, this.pairs.indices, 0, this.pairs.count);
    this.checkPaddedBoxes(work);
    this.removeStaleNeighbours();
    this.addNewNeighbours(boxes, work);
    const { items, length } = this.neighbours;
    for (let offset = 0; offset < length; offset += 2) {
      trace?.onTest(items[offset], items[offset + 1]);
      pairs.addIf(+overlapsBox(boxes, items[offset], boxes, items[offset + 1]), items[offset], items[offset + 1]);
    }
    work.countBodyTests(length / 2);
  }

  /** Collects the cached pairs if necessary, and removes those of boxes that are no longer asleep. */
  private refreshPairs(work: WorkCounters): void {
    const { pairs, states } = this;
    if (this.asleepCountAtRefresh < 0) {
      pairs.clear();
      this.index.collect(pairs, work);
    }
    const { indices } = pairs;
    let kept = 0;
    for (let offset = 0; offset < 2 * pairs.count; offset += 2) {
      const i = indices[offset];
      const j = indices[offset + 1];
      // Branchless compaction: the pair is always written, and `kept` advances only if both boxes sleep.
      indices[2 * kept] = i;
      indices[2 * kept + 1] = j;
      kept += +((states[i] | states[j]) === ASLEEP);
    }
    pairs.count = kept;
    this.asleepCountAtRefresh = this.asleepCount;
  }

  /** Invalidates the cached neighbours of each awake box that has left its padded box. */
  private checkPaddedBoxes(work: WorkCounters): void {
    const { awake, states } = this;
    const paddedBoxes = (this.paddedBoxes = ensureCapacity(this.paddedBoxes, 4 * awake.length));
    for (let n = 0; n < awake.length; n++) {
      if (!containsBox(paddedBoxes, n, this.awakeBoxes, n)) states[awake.items[n]] = AWAKE_STALE;
      work.trace?.onStep('checkPadding', awake.items[n], undefined, states[awake.items[n]] === AWAKE_CACHED);
    }
    work.nodeTests += awake.length;
  }

  private removeStaleNeighbours(): void {
    const { states, neighbours } = this;
    const { items } = neighbours;
    let kept = 0;
    for (let offset = 0; offset < neighbours.length; offset += 2) {
      const i = items[offset];
      const j = items[offset + 1];
      items[kept] = i;
      items[kept + 1] = j;
      kept += 2 * (+(states[i] === AWAKE_CACHED) & +(states[j] === ASLEEP));
    }
    neighbours.length = kept;
  }

  /** Gives each awake box without cached neighbours a new padded box, and queries the sleeping boxes with it. */
  private addNewNeighbours(boxes: Float64Array, work: WorkCounters): void {
    const { awake, states, neighbours, paddedBoxes, found, area } = this;

    for (let n = 0; n < awake.length; n++) {
      const i = awake.items[n];
      if (states[i] === AWAKE_CACHED) continue;
      states[i] = AWAKE_CACHED;
      work.repairs++;
      padBox(boxes, i, this.typicalSize, area);
      copyBox(area, 0, paddedBoxes, n);
      work.trace?.onStep('pad', i, readBounds(area, 0));
      work.trace?.setQueryBody(i);
      this.findAsleep(area, work);
      work.trace?.setQueryBody(NO_BODY);
      for (let f = 0; f < found.length; f++) {
        neighbours.push(i);
        neighbours.push(found.items[f]);
      }
    }
  }

  /** Returns the sleeping boxes that overlap `area`. The list is valid until the next call. */
  findAsleep(area: Float64Array, work: WorkCounters): IndexList {
    const { found, states } = this;
    found.length = 0;
    this.index.query(area, found, work);
    const previousLength = found.length;
    found.length = 0;
    for (let f = 0; f < previousLength; f++) if (states[found.items[f]] === ASLEEP) found.push(found.items[f]);
    return found;
  }
}

/** Writes box `i` with its padding to `out`. The result is finite, and contains the box. */
function padBox(boxes: Float64Array, i: number, typicalSize: number, out: Float64Array): void {
  copyBox(boxes, i, out, 0);
  const padding = PADDING * Math.min(typicalSize, out[MAX_X] - out[MIN_X], out[MAX_Y] - out[MIN_Y]);
  for (let axis = 0; axis < 2; axis++) {
    out[MIN_X + axis] = Math.min(out[MIN_X + axis], clampCoordinate(out[MIN_X + axis] - padding));
    out[MAX_X + axis] = Math.max(out[MAX_X + axis], clampCoordinate(out[MAX_X + axis] + padding));
  }
}
