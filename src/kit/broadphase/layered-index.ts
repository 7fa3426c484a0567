/**
 * Runs a `SearchPlan` with one instance of a strategy for each layer that needs an index. No strategy therefore needs to
 * know which boxes are static, or anything about collision filters.
 *
 * A colliding layer is indexed on every tick, and a static one only when its boxes change. A passive layer, such as
 * bullets, is indexed only if a link needs it.
 *
 * A link is searched by indexing one layer and making one query for each box of the other. `chooseLinkMethod` picks the
 * side, or plain loops or slab masks where the smaller layer has few boxes.
 */
import { clearList } from '../buffers.ts';
import { IndexQueries, testEveryPair } from './between-sets.ts';
import { removeExcludedPairs, type CollisionFilter } from './filter.ts';
import type { PairList } from './pair-list.ts';
import { SearchPlan, type Layer, type LayerKind, type Link } from './search-plan.ts';
import type { LinkMethod, Settings, Strategy, WorkCounters } from './strategy.ts';

/** Against this many boxes or fewer, plain loops are faster than any index. */
const MAX_LOOPED_BOXES = 3;

/** A strategy's instance, which serves the nth layer of one kind from tick to tick. */
export interface LayerIndex {
  strategy: Strategy;
  /** The boxes that it holds. A static layer has a copy, which is never modified, for change detection. */
  boxes: Float64Array;
  /** Whether it holds this tick's boxes. */
  isCurrent: boolean;
}

export class LayeredIndex {
  protected readonly create: () => Strategy;
  protected readonly plan = new SearchPlan();
  protected readonly indexesByKind: Record<LayerKind, LayerIndex[]> = { static: [], passive: [], colliding: [] };
  /** The index of each layer of the plan. */
  protected readonly indexes: LayerIndex[] = [];
  /** How passive layers are searched in this tick: the first method other than loops, if there is one. */
  private mainLinkMethod: LinkMethod | undefined;
  protected filter: CollisionFilter | undefined;
  /** Whether the strategy has no index. It is undefined until the first update with a filter. */
  private usesLoops: boolean | undefined;
  private readonly indexQueries = new IndexQueries();

  constructor(create: () => Strategy) {
    this.create = create;
  }

  /** The first `staticCount` boxes are static. `filter` has an entry for each box, and must stay unchanged too. */
  update(boxes: Float64Array, staticCount: number, work: WorkCounters, filter?: CollisionFilter): void {
    const { plan, indexes } = this;
    this.filter = filter;
    if (filter) this.usesLoops ??= this.create().linkMethod === 'loops';
    plan.update(boxes, staticCount, filter, this.usesLoops);
    clearList(indexes);
    for (const layer of plan.layers) {
      const index = this.assignIndex(layer.kind);
      if (layer.kind === 'static') this.updateStaticLayer(layer, index, work);
    }
    this.mainLinkMethod = undefined;
    for (const link of plan.links) if (link.larger.kind === 'passive') this.preparePassiveLink(link, work);
    // These come last, because the SIMD sweep can collect in WebAssembly only what it has indexed last.
    for (const layer of plan.layers) if (layer.kind === 'colliding') this.ensureIndexed(layer, work);
  }

  private preparePassiveLink(link: Link, work: WorkCounters): void {
    const method = this.chooseLinkMethod(link);
    if ((this.mainLinkMethod ?? 'loops') === 'loops') this.mainLinkMethod = method;
    if (method === 'index-larger') this.ensureIndexed(link.larger, work);
    if (method === 'index-smaller') this.ensureIndexed(link.smaller, work);
  }

  /** Chooses the side to index: the larger if it has an index anyway, and otherwise as the strategy prefers. */
  protected chooseLinkMethod({ smaller, larger }: Link): LinkMethod {
    if (larger.kind !== 'passive') return 'index-larger';
    if (smaller.count <= MAX_LOOPED_BOXES) return 'loops';
    const { linkMethod = 'index-larger', slabMasks } = this.getIndex(larger).strategy;
    return slabMasks && smaller.count <= slabMasks.maxBoxCount ? 'slab-masks' : linkMethod;
  }

  /** Appends to `indexes` the first index of `kind` that is not there yet. */
  private assignIndex(kind: LayerKind): LayerIndex {
    const candidates = this.indexesByKind[kind];
    let n = 0;
    while (n < candidates.length && this.indexes.includes(candidates[n])) n++;
    const index = (candidates[n] ??= this.createLayerIndex());
    index.isCurrent = false;
    this.indexes.push(index);
    return index;
  }

  protected createLayerIndex(): LayerIndex {
    return { strategy: this.create(), boxes: new Float64Array(0), isCurrent: false };
  }

  private updateStaticLayer(layer: Layer, index: LayerIndex, work: WorkCounters): void {
    const boxes = layer.gatherBoxes();
    if (!areEqual(boxes, index.boxes)) {
      const copy = boxes.slice();
      // A new instance, because an incremental update would degrade the structure, and nothing would rebuild it.
      const strategy = this.create();
      work.trace?.setBoxSet(layer);
      strategy.update(copy, work);
      index.strategy = strategy;
      index.boxes = copy;
    }
    index.isCurrent = true;
  }

  protected getIndex(layer: Layer): LayerIndex {
    return this.indexes[this.plan.layers.indexOf(layer)];
  }

  /** Returns the strategy of `layer`, with this tick's boxes. */
  protected ensureIndexed(layer: Layer, work: WorkCounters): Strategy {
    const index = this.getIndex(layer);
    if (!index.isCurrent) {
      index.boxes = layer.gatherBoxes();
      work.trace?.setBoxSet(layer);
      index.strategy.update(index.boxes, work);
      index.isCurrent = true;
    }
    return index.strategy;
  }

  /** Replaces the contents of `pairs` with the overlapping pairs that the filter allows, except those of two static boxes. */
  collect(pairs: PairList, work: WorkCounters): void {
    const { plan, filter } = this;
    pairs.clear();
    for (const layer of plan.layers) if (layer.kind === 'colliding') this.collectWithin(layer, pairs, work);
    for (const link of plan.links) {
      const firstPair = pairs.count;
      this.collectBetween(link, pairs, work);
      if (!link.allowsEveryPair) removeExcludedPairs(pairs, filter!, firstPair);
    }
    if (filter && !plan.isFiltered) removeExcludedPairs(pairs, filter);
  }

  private collectWithin(layer: Layer, pairs: PairList, work: WorkCounters): void {
    const firstPair = pairs.count;
    work.trace?.setBoxSet(layer);
    this.getIndex(layer).strategy.collect(pairs, work);
    // The strategy's pairs are of slots.
    if (!layer.isRange) pairs.mapIndices(firstPair, layer.items);
    else if (layer.first > 0)
      for (let offset = 2 * firstPair; offset < 2 * pairs.count; offset++) pairs.indices[offset] += layer.first;
  }

  private collectBetween(link: Link, pairs: PairList, work: WorkCounters): void {
    const { indexQueries } = this;
    const { smaller, larger } = link;
    const method = this.chooseLinkMethod(link);
    if (method === 'loops') {
      testEveryPair(smaller, larger, pairs, work);
    } else if (method === 'index-larger') {
      indexQueries.collect(this.ensureIndexed(larger, work), larger, smaller, 0, pairs, work);
    } else {
      const searchedCount = this.getIndex(larger).strategy.slabMasks?.collect(smaller, larger, pairs, work) ?? 0;
      if (searchedCount === larger.count) return;
      indexQueries.collect(this.ensureIndexed(smaller, work), smaller, larger, searchedCount, pairs, work);
    }
  }

  /** The settings of the moving layer with the most indexed boxes. It adds `linkMethod` if a passive layer was searched. */
  getSettings(): Settings {
    let largest: LayerIndex | undefined;
    for (const [n, index] of this.indexes.entries()) {
      // An empty layer's automatic settings are placeholders.
      if (!index.isCurrent || index.boxes.length === 0 || this.plan.layers[n].kind === 'static') continue;
      if (!largest || index.boxes.length > largest.boxes.length) largest = index;
    }
    const settings = largest?.strategy.getSettings() ?? {};
    return this.mainLinkMethod ? { ...settings, linkMethod: this.mainLinkMethod } : settings;
  }
}

function areEqual(a: Float64Array, b: Float64Array): boolean {
  if (a.length !== b.length) return false;
  for (let offset = 0; offset < a.length; offset++) if (a[offset] !== b[offset]) return false;
  return true;
}
