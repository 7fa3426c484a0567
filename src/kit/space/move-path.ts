import { copyBox, encloseBox } from '../geometry/boxes.ts';
import type { Solid, SolidQuery } from '../movement/solid-query.ts';
import type { MoveTrace } from '../movement/movement.ts';
import { Delta, type MovingShape } from '../movement/moving-shape.ts';
import type { Body } from './body.ts';
import type { SpaceBodies } from './space-bodies.ts';
import { END_TOLERANCE, TileOverlaps } from './tile-overlaps.ts';

/** Records the waypoints of a move, to find the bodies and the sensor tiles that it crossed. */
export class MovePath implements MoveTrace {
  private readonly solids: SolidQuery;
  private readonly bodies: SpaceBodies;
  /** The first `end` entries are x, y pairs. */
  private readonly coordinates: number[] = [];
  private end = 0;
  /** The bounds of the body over the whole path. */
  private readonly area = new Float64Array(4);
  private readonly segment = new Delta();
  private readonly tileOverlaps: TileOverlaps;

  constructor(solids: SolidQuery, bodies: SpaceBodies) {
    this.solids = solids;
    this.bodies = bodies;
    this.tileOverlaps = new TileOverlaps(solids);
  }

  begin(body: Body): void {
    this.end = 0;
    copyBox(body.box, 0, this.area, 0);
    this.onWaypoint(body);
  }

  onProbe(): void {}

  onWaypoint({ x, y, box }: MovingShape): void {
    const { coordinates, end } = this;
    if (end > 0 && coordinates[end - 2] === x && coordinates[end - 1] === y) return;
    coordinates[this.end++] = x;
    coordinates[this.end++] = y;
    encloseBox(box, 0, this.area, 0);
  }

  /** Ends the path. Returns the sensors and actors that the body overlapped on it, in the order that it reached them. */
  findCrossed(body: Body): number[] {
    this.onWaypoint(body);
    const count = this.bodies.nonSolids.query(this.area, body.kind === 'solid' ? undefined : body);
    return count === 0 ? [] : this.listCrossed(body);
  }

  /** Tests the bodies that the last query of the actors and sensors found. */
  private listCrossed(body: Body): number[] {
    const { x, y } = body;
    const others = this.bodies.nonSolids;
    const crossings: [time: number, id: number][] = [];
    for (let n = 0; n < others.count; n++) {
      const other = others.found[n];
      if (other === body || !other.collidesWith(body)) continue;
      const time = this.findOverlapTime(body, this.bodies.getSolid(other));
      if (time >= 0) crossings.push([time, other.id]);
    }
    body.moveTo(x, y);
    if (crossings.length > 1) crossings.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return crossings.map(([, id]) => id);
  }

  /** Ends the path. Adds the sensor tiles that `body` overlapped on it to its `pendingCellKeys`, without duplicates. */
  addCrossedCells(body: Body): void {
    if (!this.solids.tiles?.map.hasSensorTypes) return;
    this.onWaypoint(body);
    const { coordinates, end, segment } = this;
    const { x, y, pendingCellKeys } = body;
    for (let offset = 0; offset < end; offset += 2) {
      const next = Math.min(offset + 2, end - 2);
      body.moveTo(coordinates[offset], coordinates[offset + 1]);
      segment.dx = coordinates[next] - body.x;
      segment.dy = coordinates[next + 1] - body.y;
      this.tileOverlaps.appendCrossed(body, segment, pendingCellKeys);
    }
    body.moveTo(x, y);
    if (pendingCellKeys.length > 1) body.pendingCellKeys = [...new Set(pendingCellKeys)];
  }

  /** Returns when `body` first overlaps `other`, in segments from the start of the path, or -1. */
  private findOverlapTime(body: Body, other: Solid): number {
    const { solids, coordinates, end, segment } = this;
    for (let offset = 0; offset < end; offset += 2) {
      body.moveTo(coordinates[offset], coordinates[offset + 1]);
      if (solids.overlaps(body, other)) return offset / 2;
      if (offset + 2 === end) break;
      segment.dx = coordinates[offset + 2] - coordinates[offset];
      segment.dy = coordinates[offset + 3] - coordinates[offset + 1];
      if (solids.sweepAgainst(body, segment, other) && other.time < 1 - END_TOLERANCE) return offset / 2 + other.time;
    }
    return -1;
  }
}
