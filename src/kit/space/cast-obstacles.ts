import { copyBox, MAX_X } from '../geometry/boxes.ts';
import { LevelSolids } from '../movement/level-solids.ts';
import type { BodySource, Solid, SolidCollector } from '../movement/solid-query.ts';
import { collideSat } from '../narrowphase/sat.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import type { BodyTree } from './body-tree.ts';
import { loadSolid, type SpaceBodies } from './space-bodies.ts';

/** What stops a cast: the tiles, solids and actors that have a category in its mask. */
export class CastObstacles implements BodySource {
  /** Its queries find the obstacles, and leave the results of the space's own queries intact. */
  readonly solids: LevelSolids = new LevelSolids({ bodies: this, test: collideSat });
  private readonly bodies: SpaceBodies;

  constructor(bodies: SpaceBodies) {
    this.bodies = bodies;
  }

  begin(tiles: TileMap | undefined, mask: number): void {
    if (this.solids.tiles?.map !== tiles) this.solids.setTileMap(tiles);
    this.solids.setFilter(-1, mask);
  }

  collectBodies(query: SolidCollector): void {
    collectObstacles(this.bodies.solids, query);
    collectObstacles(this.bodies.nonSolids, query);
  }

  /** Returns the obstacles within `margin` of `box`. They are valid until the next query. */
  listNear(box: Float64Array, margin: number): Solid[] {
    const { solids } = this;
    setPaddedArea(box, margin, solids.area);
    solids.queryArea();
    return solids.found.slice(0, solids.count);
  }
}

function collectObstacles(tree: BodyTree, query: SolidCollector): void {
  for (let index = 0, count = tree.query(query.area); index < count; index++) {
    const body = tree.found[index];
    if (body.kind !== 'sensor' && body.category & query.mask) loadSolid(body, query.addSolid());
  }
}

export function setPaddedArea(box: Float64Array, margin: number, area: Float64Array): void {
  copyBox(box, 0, area, 0);
  for (let side = 0; side < 4; side++) area[side] += side < MAX_X ? -margin : margin;
}
