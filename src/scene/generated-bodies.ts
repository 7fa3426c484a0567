/**
 * The specs of generated bodies. A plain spec, with its shape and velocity, takes over 500 bytes in about ten objects.
 * Here a spec holds only its index, and its fields are sampled again from the body's random stream when they are read.
 */
import type { Point, Shape } from '../kit/geometry/shapes.ts';
import { toUnitVector } from '../kit/geometry/trig.ts';
import { DEFAULT_BODY, type BodyKind, type BodySpec } from '../sim/body-spec.ts';
import { Random } from '../support/random.ts';
import { createShape } from './random-shape.ts';
import type { Generator } from './schema.ts';

/** The fields that all bodies of a generator or a group have in common. */
type SharedFields = Pick<BodySpec, 'restitution' | 'friction' | 'category' | 'mask' | 'rotates'>;
export type Tether = NonNullable<BodySpec['tether']>;
type ShapeOptions = Pick<Generator, 'shapes' | 'elongation' | 'vertices'> & { getSize(index: number): number };

export interface GeneratedFields extends Partial<Pick<BodySpec, 'angle' | 'spin' | 'teleports' | 'score'>> {
  isStatic?: boolean;
  isTethered?: boolean;
  /** The direction of the velocity, in radians. */
  heading: number;
  speed: number;
  centre: Point;
  /** The state of the `Random` from which `createShape` draws. */
  shapeState: number;
}

/** A pure function of `index`. */
type SampleBody = (index: number) => GeneratedFields;

/** The bits of a body's flags. */
const IS_STATIC = 1;
const IS_TETHERED = 2;
const TELEPORTS = 4;

export class GeneratedBodies {
  readonly shared: SharedFields;
  readonly shapeOptions: ShapeOptions;
  /** Stored, unlike the other fields, since they are read for all bodies in a row or in every tick. */
  readonly flags: Uint8Array;
  /** Bodies take these in turn, as they do the shape types. */
  readonly tethers: readonly Tether[];
  private readonly sampleBody: SampleBody;
  /** The last sample, since a reader usually takes several fields of one body. */
  private lastIndex = -1;
  private lastFields!: GeneratedFields;

  constructor(
    count: number,
    shared: SharedFields,
    shapeOptions: ShapeOptions,
    sampleBody: SampleBody,
    tethers: readonly Tether[] = [],
  ) {
    this.shared = shared;
    this.shapeOptions = shapeOptions;
    this.flags = new Uint8Array(count);
    this.tethers = tethers;
    this.sampleBody = sampleBody;
  }

  /** Call unless no body is static, tethered or teleporting. */
  sampleFlags(): void {
    for (let index = 0; index < this.flags.length; index++) {
      const { isStatic, isTethered, teleports } = this.sampleBody(index);
      this.flags[index] = (isStatic ? IS_STATIC : 0) | (isTethered ? IS_TETHERED : 0) | (teleports ? TELEPORTS : 0);
    }
  }

  createSpecs(): BodySpec[] {
    // oxlint-disable-next-line unicorn/no-new-array -- `Array.from` is several times as slow.
    const specs = new Array<BodySpec>(this.flags.length);
    for (let index = 0; index < specs.length; index++) specs[index] = new GeneratedSpec(this, index);
    return specs;
  }

  getFields(index: number): GeneratedFields {
    if (index !== this.lastIndex) this.lastFields = this.sampleBody(index);
    this.lastIndex = index;
    return this.lastFields;
  }
}

class GeneratedSpec implements BodySpec {
  // Every field that the class does not define is inherited from `DEFAULT_BODY`.
  static {
    Object.setPrototypeOf(this.prototype, DEFAULT_BODY);
  }
  declare readonly density: number;
  declare readonly oneWay: boolean;
  declare readonly oneWayNormal: null;
  declare readonly isSensor: boolean;
  declare readonly appearAt: number;
  declare readonly vanishAt: number;
  declare readonly trail: boolean;

  private readonly table: GeneratedBodies;
  private readonly index: number;

  constructor(table: GeneratedBodies, index: number) {
    this.table = table;
    this.index = index;
  }

  private hasFlag(flag: number): boolean {
    return (this.table.flags[this.index] & flag) !== 0;
  }

  private get fields(): GeneratedFields {
    return this.table.getFields(this.index);
  }

  get kind(): BodyKind {
    return this.hasFlag(IS_STATIC) ? 'static' : 'dynamic';
  }

  get tether(): Tether | undefined {
    const { tethers } = this.table;
    return this.hasFlag(IS_TETHERED) ? tethers[this.index % tethers.length] : undefined;
  }

  get teleports(): boolean {
    return this.hasFlag(TELEPORTS);
  }

  get shape(): Shape {
    const { shapeOptions } = this.table;
    const { centre, shapeState } = this.fields;
    const type = shapeOptions.shapes[this.index % shapeOptions.shapes.length];
    const random = new Random(0);
    random.state = shapeState;
    return createShape(type, centre, shapeOptions.getSize(this.index), shapeOptions, random);
  }

  get velocity(): Point {
    const { heading, speed } = this.fields;
    const direction = toUnitVector(heading);
    return [direction[0] * speed, direction[1] * speed];
  }

  get angle(): number {
    return this.rotates ? (this.fields.angle ?? 0) : 0;
  }

  get spin(): number {
    return this.rotates ? (this.fields.spin ?? 0) : 0;
  }

  get score(): number {
    return this.fields.score ?? DEFAULT_BODY.score;
  }

  get rotates(): boolean {
    return this.table.shared.rotates;
  }

  get restitution(): number {
    return this.table.shared.restitution;
  }

  get friction(): number {
    return this.table.shared.friction;
  }

  get category(): number {
    return this.table.shared.category;
  }

  get mask(): number {
    return this.table.shared.mask;
  }
}
