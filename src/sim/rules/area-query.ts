/** Finds the tiles and the static or kinematic bodies of one class, such as hazards, whatever their collision masks. */
import { overlapsBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import { Convex } from '../../kit/geometry/convex.ts';
import { Solid } from '../../kit/movement/solid-query.ts';
import { Manifold } from '../../kit/narrowphase/manifold.ts';
import { collideSat } from '../../kit/narrowphase/sat.ts';
import type { TileType } from '../../kit/tiles/tile-definitions.ts';
import { loadTile } from '../../kit/tiles/tile-solids.ts';
import type { BodySpec } from '../body-spec.ts';
import { loadBodySolid } from '../solids.ts';
import { BodySubset } from './body-subset.ts';
import type { Game } from './game.ts';

export interface AreaFilter {
  includesTile(type: TileType): boolean;
  includesBody(spec: BodySpec): boolean;
}

export function createTagFilter(tag: string): AreaFilter {
  return { includesTile: (type) => type.tag === tag, includesBody: ({ tags }) => tags?.includes(tag) ?? false };
}

export class AreaQuery {
  /** The input of `findOverlaps`. */
  readonly box = new Float64Array(4);
  /** The output of `findOverlaps`. Only as many entries as it returns are valid. */
  readonly found: Solid[] = [];

  private readonly game: Game;
  private readonly bodies: BodySubset;
  /** By tile code. */
  private readonly includedCodes: boolean[];
  private readonly includesTiles: boolean;
  private readonly boxShape = new Convex();
  private readonly manifold = new Manifold();
  private count = 0;

  constructor(game: Game, { includesTile, includesBody }: AreaFilter) {
    const { bodies, tiles } = game.setup;
    this.game = game;
    const bodyIds = bodies.flatMap((spec, id) =>
      (spec.kind === 'static' || spec.kind === 'kinematic') && includesBody(spec) ? id : [],
    );
    this.bodies = new BodySubset(game.motion, bodyIds);
    this.includedCodes = tiles?.types.map(includesTile) ?? [];
    this.includesTiles = this.includedCodes.includes(true);
  }

  /** Fills `found` with the areas whose exact shape overlaps `box`, and returns their number. */
  findOverlaps(): number {
    const { game, box } = this;
    this.count = 0;
    const ids = this.bodies.findCandidateIds(box);
    for (let n = 0; n < ids.length; n++) {
      const index = game.getIndex(ids.items[n]);
      if (index >= 0 && overlapsBox(game.bodies.boxes, index, box, 0))
        this.addIfOverlapping(loadBodySolid(game.bodies, index, this.getUnusedSolid()));
    }
    this.findTiles();
    return this.count;
  }

  private findTiles(): void {
    const { box } = this;
    const { tiles } = this.game.setup;
    if (!tiles || !this.includesTiles) return;
    const firstColumn = Math.max(0, tiles.getFirstCell(box[MIN_X]));
    const lastColumn = Math.min(tiles.columns - 1, tiles.getLastCell(box[MAX_X]));
    const lastRow = Math.min(tiles.rows - 1, tiles.getLastCell(box[MAX_Y]));
    for (let row = Math.max(0, tiles.getFirstCell(box[MIN_Y])); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const code = tiles.getCode(column, row);
        if (this.includedCodes[code])
          this.addIfOverlapping(loadTile(tiles, column, row, tiles.types[code], this.getUnusedSolid()));
      }
    }
  }

  private getUnusedSolid(): Solid {
    return (this.found[this.count] ??= new Solid());
  }

  private addIfOverlapping(area: Solid): void {
    if (!overlapsBox(area.box, 0, this.box, 0)) return;
    if (area.isBox || collideSat(area.outline, this.boxShape.setBox(this.box, 0), this.manifold)) this.count++;
  }
}
