import { findBoxContactPoint, findContactPoint } from '../geometry/contact-point.ts';
import { Convex } from '../geometry/convex.ts';
import type { Point } from '../geometry/shapes.ts';
import type { MovingShape } from '../movement/moving-shape.ts';
import { FIRST_TILE, Solid, type Contact, type SolidQuery } from '../movement/solid-query.ts';
import { getKeyColumn, getKeyRow } from '../tiles/tile-map.ts';
import { getSolidCell, loadTile } from '../tiles/tile-solids.ts';
import type { SpaceBodies } from './space-bodies.ts';
import type { Hit } from './types.ts';

/** Copies reused `Contact`s into public results. */
export class HitFactory {
  private readonly solids: SolidQuery;
  private readonly bodies: SpaceBodies;
  private readonly boxOutline = new Convex();
  private readonly tile = new Solid();

  constructor(solids: SolidQuery, bodies: SpaceBodies) {
    this.solids = solids;
    this.bodies = bodies;
  }

  /** `shape` made `contact` at the position `x, y`, and the obstacle has not moved since. */
  createHit(contact: Contact, shape: MovingShape, x = shape.x, y = shape.y): Hit {
    const { x: currentX, y: currentY } = shape;
    const isElsewhere = x !== currentX || y !== currentY;
    if (isElsewhere) shape.moveTo(x, y);
    const hit = toHit(
      contact,
      isBoxFace(contact, shape)
        ? findBoxContactPoint(shape.box, contact.box, contact)
        : findContactPoint(shape.convex, this.getObstacle(contact), contact),
    );
    if (isElsewhere) shape.moveTo(currentX, currentY);
    return hit;
  }

  /** A contact holds no vertices, which keeps it cheap to copy, so a tile is looked up again. */
  getObstacle({ id, isBox, box }: Contact): Convex {
    if (isBox) return this.boxOutline.setBox(box, 0);
    if (id >= 0) return this.bodies.byId.get(id)!.convex;
    const { solids } = this;
    const { map } = solids.tiles!;
    const column = getKeyColumn(FIRST_TILE - id);
    const row = getKeyRow(FIRST_TILE - id);
    return solids.getConvex(loadTile(map, column, row, map.getType(column, row), this.tile));
  }
}

function isBoxFace({ isBox, normalX, normalY }: Contact, shape: MovingShape): boolean {
  const isPoint = shape.outline.isCircle && shape.outline.radius === 0;
  return isBox && (shape.isBox || isPoint) && (normalX === 0 || normalY === 0);
}

function toHit({ id, time, normalX, normalY }: Contact, point: Point): Hit {
  // Adding 0 turns -0 into 0, which callers' equality checks distinguish.
  return {
    id: id < 0 ? null : id,
    cell: getSolidCell(id),
    time: time + 0,
    normal: [normalX + 0, normalY + 0],
    point,
  };
}
