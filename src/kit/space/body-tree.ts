import type { Ray } from '../broadphase/ray.ts';
import type { IndexList } from '../buffers.ts';
import { overlapsBox, containsBox, copyBox, MAX_X } from '../geometry/boxes.ts';
import { Delta } from '../movement/moving-shape.ts';
import { BodySummaries } from './body-summaries.ts';
import type { Body } from './body.ts';
import { measureBox } from './r-tree-heuristics.ts';
import { RTree } from './r-tree.ts';

/**
 * The leaf of a moving body is a fat box, so that most moves need no reinsertion. It is extended by MARGIN times the
 * body's size on all sides, and ahead by PREDICTED_MOVES moves, up to MAX_PREDICTION times that size.
 */
const MARGIN = 1.5;
const PREDICTED_MOVES = 8;
const MAX_PREDICTION = 4;
/** The largest ratio of the perimeters of such a leaf and its body. */
const MAX_LEAF_RATIO = 1 + 2 * MARGIN + MAX_PREDICTION;
/** A neighbour list of this length may be incomplete, so the tree is searched instead. */
const MAX_NEIGHBOURS = 12;
const MAX_INSERTION_SORT = 16;

export const NO_MOTION = new Delta();

function addNeighbour({ neighbours }: Body, leaf: number): void {
  if (neighbours.length < MAX_NEIGHBOURS && !neighbours.includes(leaf)) neighbours.push(leaf);
}

/** Bodies in an R-tree, each as an item called its leaf. The leaves of removed bodies are reused. */
export class BodyTree {
  /** The result of the last query, by rising id. The first `count` entries are valid. */
  readonly found: Body[] = [];
  count = 0;
  /** By leaf. A summary is out of date during a move, until `update`. */
  readonly bodies: (Body | undefined)[] = [];
  readonly summaries = new BodySummaries();

  private size = 0;
  private readonly tree = new RTree();
  private readonly freeLeaves: number[] = [];
  private readonly leafBox = new Float64Array(4);
  /** An addition increments it instead of updating the neighbour lists, which are then built again on demand. */
  private revision = 0;
  /** Whether any body has a list for this revision. */
  private hasNeighbourLists = false;

  get isEmpty(): boolean {
    return this.size === 0;
  }

  add(body: Body): void {
    body.leaf = this.freeLeaves.pop() ?? this.bodies.length;
    body.neighboursRevision = -1;
    this.bodies[body.leaf] = body;
    this.summaries.write(body);
    this.tree.insert(body.leaf, body.box);
    this.size++;
    this.revision++;
    this.hasNeighbourLists = false;
  }

  remove(body: Body): void {
    this.tree.remove(body.leaf);
    this.bodies[body.leaf] = undefined;
    this.freeLeaves.push(body.leaf);
    this.size--;
  }

  /** Call once a body has been given another shape. If that is close to the last, it counts as a moving body. */
  replace(body: Body): void {
    const { boxes, itemEntries } = this.tree;
    const entry = itemEntries[body.leaf];
    if (overlapsBox(boxes, entry, body.box, 0) && measureBox(boxes, entry) <= MAX_LEAF_RATIO * measureBox(body.box, 0))
      return this.update(body, NO_MOTION);
    this.remove(body);
    this.add(body);
  }

  /** Call once a body has moved. */
  update(body: Body, delta: Delta): void {
    this.summaries.write(body);
    if (!this.leafContains(body, body.box)) this.reinsert(body, delta);
  }

  private reinsert(body: Body, delta: Delta): void {
    const { leafBox } = this;
    const { box, thickness } = body;
    for (let side = 0; side < 4; side++) {
      const outward = side < MAX_X ? -1 : 1;
      const displacement = Math.max(0, outward * (side & 1 ? delta.dy : delta.dx));
      leafBox[side] =
        box[side] +
        outward * (MARGIN * thickness + Math.min(PREDICTED_MOVES * displacement, MAX_PREDICTION * thickness));
    }
    this.tree.remove(body.leaf);
    this.tree.insert(body.leaf, leafBox);
    if (!this.hasNeighbourLists) return;
    const { items, length } = this.listNeighbours(body);
    for (let n = 0; n < length; n++) if (items[n] !== body.leaf) addNeighbour(this.bodies[items[n]]!, body.leaf);
  }

  private leafContains({ leaf }: Body, area: Float64Array): boolean {
    return containsBox(this.tree.boxes, this.tree.itemEntries[leaf], area, 0);
  }

  /** Builds the neighbour list of `body`. Returns all the leaves that overlap its own, including that. */
  private listNeighbours(body: Body): IndexList {
    const { tree, leafBox } = this;
    copyBox(tree.boxes, tree.itemEntries[body.leaf], leafBox, 0);
    const leaves = tree.query(leafBox);
    body.neighbours.length = 0;
    for (let n = 0; n < leaves.length; n++) if (leaves.items[n] !== body.leaf) addNeighbour(body, leaves.items[n]);
    body.neighboursRevision = this.revision;
    this.hasNeighbourLists = true;
    return leaves;
  }

  /** Whether the neighbour list of `body` has every other body that may overlap `area`. */
  private canUseNeighbours(body: Body, area: Float64Array): boolean {
    if (!this.leafContains(body, area)) return false;
    if (body.neighboursRevision !== this.revision) this.listNeighbours(body);
    return body.neighbours.length < MAX_NEIGHBOURS;
  }

  /**
   * Finds the bodies whose boxes overlap `area`, and returns their count. It may omit `queryBody`, which must be in
   * this tree.
   */
  query(area: Float64Array, queryBody?: Body): number {
    this.count = 0;
    if (this.isEmpty) return 0;
    if (queryBody && this.canUseNeighbours(queryBody, area)) {
      const { neighbours } = queryBody;
      for (let n = 0; n < neighbours.length; n++) this.addIfOverlapping(neighbours[n], area);
    } else {
      const { items, length } = this.tree.query(area);
      for (let n = 0; n < length; n++) this.addIfOverlapping(items[n], area);
    }
    if (this.count > MAX_INSERTION_SORT) {
      this.found.length = this.count;
      this.found.sort((a, b) => a.id - b.id);
    }
    return this.count;
  }

  private addIfOverlapping(i: number, area: Float64Array): void {
    const body = this.bodies[i];
    if (!body || !overlapsBox(area, 0, body.box, 0)) return;
    // Sorted by id, so that no result depends on the tree's structure, which a saved state does not include.
    const { found } = this;
    let position = this.count++;
    for (; position > 0 && this.count <= MAX_INSERTION_SORT && found[position - 1].id > body.id; position--)
      found[position] = found[position - 1];
    found[position] = body;
  }

  /** Returns the leaves that overlap `area`, in any order. They are valid until the next query. */
  queryLeaves(area: Float64Array): IndexList {
    return this.tree.query(area);
  }

  /** Like `query`, but returns a new array that later queries do not overwrite. */
  listOverlapping(area: Float64Array): Body[] {
    return this.found.slice(0, this.query(area));
  }

  /** Visits the bodies whose boxes `ray` reaches, roughly the nearest first. `visit` may lower its `maxTime`. */
  cast(ray: Ray, visit: (body: Body) => void): void {
    if (!this.isEmpty) this.tree.cast(ray, this.bodies as Body[], visit);
  }
}
