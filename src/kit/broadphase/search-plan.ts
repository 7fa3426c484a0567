/**
 * Decides which boxes are searched against which, from the static count and the collision filter.
 *
 * The boxes are grouped by filter. Groups that can share an index with no excluded pair in it may be merged into a
 * layer, and two layers get a link if any of their groups meet. So 3,000 bullets that ignore each other are never
 * compared with each other, and with no filter there is one layer of static boxes and one of moving boxes.
 */
import { clearList } from '../buffers.ts';
import { overlapsBox } from '../geometry/boxes.ts';
import { BoxSet } from './box-set.ts';
import { FilterGroups, MAX_GROUPS, type FilterGroup } from './filter-groups.ts';
import type { CollisionFilter } from './filter.ts';

/** A `static` layer and a `passive` one, whose boxes move, have no pairs of their own. A `colliding` one has. */
export type LayerKind = 'static' | 'passive' | 'colliding';

export class Layer extends BoxSet {
  kind: LayerKind = 'colliding';
  /** A bit for each of its groups, for each group that any of those meets, and for each that all of those meet. */
  groupBits = 0;
  metByAnyBits = 0;
  metByAllBits = 0;
}

/** Two layers that have pairs between them. */
export interface Link {
  smaller: Layer;
  larger: Layer;
  /** False if the filter excludes some of those pairs. */
  allowsEveryPair: boolean;
}

/**
 * Whether two colliding groups that meet each other share a layer although some group meets only one of them.
 * Sharing saves the link between the two, but that group is then searched against both.
 */
type MergePolicy = 'never' | 'if-cheaper' | 'always';

const ALL_BITS = -1;
const HASH_MULTIPLIER = 0x9e3779b1;
/** A query of an index is taken to cost as much as finding and removing this many excluded pairs. */
const PAIRS_PER_QUERY = 8;

/** Such a set is searched in place. Merged with another, it would have to be copied, which costs more than a link. */
function isMajorityRange({ isRange, count }: BoxSet, boxes: Float64Array): boolean {
  return isRange && 2 * count > boxes.length / 4;
}

/** Estimates how many pairs within `set` overlap, by testing each box against one other at a pseudorandom offset. */
function estimateOverlapCount(set: BoxSet): number {
  const { source, count } = set;
  if (count < 2) return 0;
  let hitCount = 0;
  for (let slot = 0; slot < count; slot++) {
    const offset = 1 + ((Math.imul(slot, HASH_MULTIPLIER) >>> 1) % (count - 1));
    if (overlapsBox(source, set.getBoxIndex(slot), source, set.getBoxIndex((slot + offset) % count))) hitCount++;
  }
  return (hitCount * (count - 1)) / 2;
}

export class SearchPlan {
  /** Static layers come first. */
  readonly layers: Layer[] = [];
  readonly links: Link[] = [];
  /** False if the layers ignore the filter or only approximate it. It must then be applied to all pairs that are found. */
  isFiltered = false;
  private readonly layerPool: Layer[] = [];
  private readonly linkPool: Link[] = [];
  private filterGroups: FilterGroups | undefined;
  /** By group: a bit for each group that it meets. */
  private readonly metBits = new Int32Array(MAX_GROUPS);

  /** `usesLoops` is for a strategy with no index, which gains nothing from searching groups together. */
  update(boxes: Float64Array, staticCount: number, filter?: CollisionFilter, usesLoops = false): void {
    const isPlanned = filter !== undefined && this.planByFilter(boxes, staticCount, filter, usesLoops);
    this.isFiltered = isPlanned && this.filterGroups!.hasExactMasks;
    if (isPlanned) return;
    clearList(this.layers);
    if (staticCount > 0) this.addLayer('static', ALL_BITS).setRange(boxes, 0, staticCount);
    this.addLayer('colliding', ALL_BITS).setRange(boxes, staticCount, boxes.length / 4 - staticCount);
    this.linkLayers();
  }

  /** Returns false if there are too many groups, or if searching the links would cost more than one search of all. */
  private planByFilter(boxes: Float64Array, staticCount: number, filter: CollisionFilter, usesLoops: boolean): boolean {
    const filterGroups = (this.filterGroups ??= new FilterGroups());
    if (!filterGroups.assign(filter, staticCount)) return false;
    const { groups } = filterGroups;
    for (let g = 0; g < groups.length; g++) {
      this.metBits[g] = 0;
      for (let other = 0; other < groups.length; other++)
        if (groups[g].meets(groups[other])) this.metBits[g] |= 1 << other;
    }
    if (usesLoops) {
      this.buildLayers(boxes, groups, 'never');
      return true;
    }
    const maxQueryCount = boxes.length / 4;
    this.buildLayers(boxes, groups, 'if-cheaper');
    if (this.countQueries() > maxQueryCount) this.buildLayers(boxes, groups, 'always');
    const queryCount = this.countQueries();
    if (queryCount <= maxQueryCount) return true;
    // One search of all also finds the pairs within each passive layer, whose number is quadratic in a dense cluster.
    let excludedPairCount = 0;
    for (const layer of this.layers) if (layer.kind === 'passive') excludedPairCount += estimateOverlapCount(layer);
    return excludedPairCount > PAIRS_PER_QUERY * queryCount;
  }

  private buildLayers(boxes: Float64Array, groups: FilterGroup[], policy: MergePolicy): void {
    clearList(this.layers);
    for (let g = 0; g < groups.length; g++) this.addGroup(boxes, groups[g], g, policy);
    // A single box, such as the player, has no pairs of its own and needs no index.
    for (const layer of this.layers) if (layer.kind === 'colliding' && layer.count === 1) layer.kind = 'passive';
    this.linkLayers();
  }

  private countQueries(): number {
    let queryCount = 0;
    for (const { smaller } of this.links) queryCount += smaller.count;
    return queryCount;
  }

  /** Adds group number `g` to the first layer that can take it, or to a new one. */
  private addGroup(boxes: Float64Array, group: FilterGroup, g: number, policy: MergePolicy): void {
    const metBits = this.metBits[g];
    const movingKind = group.meets(group) ? 'colliding' : 'passive';
    const kind = group.isStatic ? 'static' : movingKind;
    let layer = this.findLayer(kind, metBits, group, policy);
    if (!layer) {
      layer = this.addLayer(kind, metBits);
      layer.groupBits = 0;
      layer.setRange(boxes, 0, 0);
    }
    layer.groupBits |= 1 << g;
    layer.metByAnyBits |= metBits;
    layer.metByAllBits &= metBits;
    layer.addSet(group);
  }

  /** Groups share a layer if they meet the same groups. Colliding ones that all meet each other may too, by `policy`. */
  private findLayer(kind: LayerKind, metBits: number, group: FilterGroup, policy: MergePolicy): Layer | undefined {
    for (const layer of this.layers) {
      if (layer.kind !== kind) continue;
      if (kind === 'passive' && (isMajorityRange(group, layer.source) || isMajorityRange(layer, layer.source)))
        continue;
      if (layer.metByAllBits === metBits) return layer;
      if (kind !== 'colliding' || policy === 'never' || (layer.groupBits & ~metBits) !== 0) continue;
      const savedQueryCount = Math.min(layer.count, group.count);
      if (policy === 'always' || this.countBoxes(layer.metByAnyBits ^ metBits) <= savedQueryCount) return layer;
    }
    return undefined;
  }

  /** The number of boxes in the groups whose bits are set in `groupBits`. */
  private countBoxes(groupBits: number): number {
    const { groups } = this.filterGroups!;
    let boxCount = 0;
    for (let g = 0; g < groups.length; g++) if (groupBits & (1 << g)) boxCount += groups[g].count;
    return boxCount;
  }

  private addLayer(kind: LayerKind, metBits: number): Layer {
    const layer = (this.layerPool[this.layers.length] ??= new Layer());
    layer.kind = kind;
    layer.groupBits = ALL_BITS;
    layer.metByAnyBits = metBits;
    layer.metByAllBits = metBits;
    this.layers.push(layer);
    return layer;
  }

  private linkLayers(): void {
    const { layers, links } = this;
    clearList(links);
    for (let a = 0; a < layers.length; a++) {
      for (let b = a + 1; b < layers.length; b++) {
        if ((layers[a].metByAnyBits & layers[b].groupBits) === 0) continue;
        const link = (this.linkPool[links.length] ??= { smaller: layers[a], larger: layers[b], allowsEveryPair: true });
        const isASmaller = layers[a].count < layers[b].count;
        link.smaller = layers[isASmaller ? a : b];
        link.larger = layers[isASmaller ? b : a];
        link.allowsEveryPair = (layers[b].groupBits & ~layers[a].metByAllBits) === 0;
        links.push(link);
      }
    }
  }
}
