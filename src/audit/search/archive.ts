/** The cells that the hero has reached, and for each the saved states from which a rollout can start. */
import type { Point } from '../../kit/geometry/shapes.ts';
import type { Random } from '../../support/random.ts';
import { CellGrid, toCellKey } from './cell-grid.ts';
import { EntryQueue, type QueueEntry } from './entry-queue.ts';
import type { InputSequence } from './input-sequence.ts';
import type { Layer } from './layers.ts';
import type { PickupSites, SiteSet } from './pickup-sites.ts';
import type { GraphCell, GraphNode } from './state-graph.ts';
import type { Checkpoint } from './target.ts';

/** A selection by progress takes the highest value with this probability, and otherwise goes on to the next. */
const TOP_PROGRESS_PROBABILITY = 0.7;

/** The `variant` of the first entry, which no other state replaces. */
export const INITIAL_VARIANT = -1;

export interface Cell {
  key: number;
  column: number;
  row: number;
  entries: ArchiveEntry[];
  /** The head of each layer's list of entries, which `nextInLayer` links. */
  firstEntryByLayer: Map<Layer, ArchiveEntry>;
  /** The last value that was read from or written to `firstEntryByLayer`. Most lookups are for the same layer. */
  cachedEntry: ArchiveEntry | undefined;
  /** The `StateGraph` caches its last lookup of this cell here. */
  graphCell: GraphCell | undefined;
  /** The cells in which the hero stood next. Undefined if it has never stood in this one. */
  successors: Set<Cell> | undefined;
}

/** The state with the cheapest known input, among those with equal `cell`, `variant`, `layer` and `siteSet`. */
export interface ArchiveEntry extends QueueEntry {
  cell: Cell;
  /** Encodes the hero's stance and the phase of nearby platforms. */
  variant: number;
  layer: Layer;
  siteSet: SiteSet;
  input: InputSequence;
  /** `computeInputCost(input)`, stored here because reading `input` is usually a cache miss. */
  inputCost: number;
  /** Set by `addEntry`. */
  nextInLayer: ArchiveEntry | undefined;
  /** If undefined, `input` is replayed from tick 0. */
  checkpoint: Checkpoint | undefined;
  lastStandingCell: Cell | undefined;
  /** Where the hero was last at rest, if the search keeps a `StateGraph`. */
  node: GraphNode | undefined;
  /** Where the hero left the level, if it is outside. */
  exitPoint: Point | undefined;
}

/** The entries with equal `progress` and `siteSet`. */
interface ProgressGroup {
  progress: number;
  siteSet: SiteSet;
  /** `progress`, plus the bonus of its sites. */
  priority: number;
  queue: EntryQueue<ArchiveEntry>;
}

export class Archive {
  readonly cells = new Map<number, Cell>();
  entryCount = 0;
  private readonly grid = new CellGrid<Cell>();
  private readonly queue = new EntryQueue<ArchiveEntry>();
  private readonly groupByKey = new Map<string, ProgressGroup>();
  /** In descending order of priority. */
  private readonly groups: ProgressGroup[] = [];
  private readonly sites: PickupSites | undefined;

  constructor(sites?: PickupSites) {
    this.sites = sites;
  }

  get topPriority(): number {
    return this.groups[0].priority;
  }

  get standingEntryCount(): number {
    return this.queue.standingEntries.length;
  }

  findCell(column: number, row: number): Cell | undefined {
    return this.grid.get(column, row);
  }

  addCell(column: number, row: number): Cell {
    const key = toCellKey(column, row);
    const cell = {
      key,
      column,
      row,
      entries: [],
      firstEntryByLayer: new Map(),
      cachedEntry: undefined,
      graphCell: undefined,
      successors: undefined,
    };
    this.cells.set(key, cell);
    this.grid.set(column, row, cell);
    return cell;
  }

  findEntry(cell: Cell, layer: Layer, variant: number, siteSet: SiteSet): ArchiveEntry | undefined {
    if (cell.cachedEntry?.layer !== layer) cell.cachedEntry = cell.firstEntryByLayer.get(layer);
    let entry = cell.cachedEntry;
    while (entry && (entry.variant !== variant || entry.siteSet !== siteSet)) entry = entry.nextInLayer;
    return entry;
  }

  addEntry(entry: ArchiveEntry): void {
    const { cell, layer } = entry;
    this.entryCount++;
    cell.entries.push(entry);
    entry.nextInLayer = cell.firstEntryByLayer.get(layer);
    cell.firstEntryByLayer.set(layer, entry);
    cell.cachedEntry = entry;
    this.queue.addEntry(entry);
    this.ensureGroup(layer.progress, entry.siteSet).queue.addEntry(entry);
  }

  /** `progressFraction` of the selections are among the groups with the highest priority. */
  selectEntry(random: Random, progressFraction: number): ArchiveEntry {
    const { groups } = this;
    if (groups.length === 1 || random.next() >= progressFraction) return this.queue.selectEntry(random);
    let rank = 0;
    while (rank < groups.length - 1 && random.next() >= TOP_PROGRESS_PROBABILITY) rank++;
    return groups[rank].queue.selectEntry(random);
  }

  /** Favours the states that have a pickup which the top group lacks. */
  boostMissingSites(): void {
    const { sites, groups } = this;
    if (!sites) return;
    sites.boostMissingSites(groups[0].siteSet);
    for (const group of groups) group.priority = group.progress + sites.computeBonus(group.siteSet);
    groups.sort((a, b) => b.priority - a.priority);
  }

  private ensureGroup(progress: number, siteSet: SiteSet): ProgressGroup {
    const key = `${progress} ${siteSet}`;
    const existing = this.groupByKey.get(key);
    if (existing) return existing;
    const priority = progress + (this.sites?.computeBonus(siteSet) ?? 0);
    const group = { progress, siteSet, priority, queue: new EntryQueue<ArchiveEntry>() };
    this.groupByKey.set(key, group);
    this.groups.splice(this.groups.findLastIndex((other) => other.priority >= priority) + 1, 0, group);
    return group;
  }
}
