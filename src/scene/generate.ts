/**
 * Generates bodies from a scene's `generator` parameters. Equal parameters and seed give the same bodies in every
 * engine.
 */
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import { FULL_TURN, toRadians } from '../kit/geometry/trig.ts';
import { Random } from '../support/random.ts';
import type { BodySpec } from '../sim/body-spec.ts';
import { GeneratedBodies, type GeneratedFields, type Tether } from './generated-bodies.ts';
import { POLYGON_RADIUS } from './random-shape.ts';
import type { Generator } from './schema.ts';

/** The largest `sizeSpread` of the other bodies when `giants` is nonzero. */
const MAX_SPREAD_WITH_GIANTS = 1.6;
/** The standard deviation of a copy's offset from its original, as a fraction of its size. */
const COPY_OFFSET = 0.1;

/**
 * The width of body `i`, largest first. Sizes follow a power law (twice as wide is four times as rare), or with
 * `giants`, a few are huge and the rest small. They do not depend on the seed, so neither does the world's size.
 */
function computeBodySize({ count, size, sizeSpread, giants }: Generator, i: number): number {
  if (i < giants) return size * Math.max(1, sizeSpread * (1 - (0.5 * i) / giants));
  const spread = giants > 0 ? Math.min(sizeSpread, MAX_SPREAD_WITH_GIANTS) : sizeSpread;
  const rank = (i - giants) / Math.max(1, count - giants - 1);
  const minFrequency = 1 / (spread * spread);
  return size / Math.sqrt(minFrequency + rank * (1 - minFrequency));
}

/** The sum of the bodies' areas, in px². */
export function computeCoveredArea(generator: Generator): number {
  const { count, shapes, elongation } = generator;
  // A capsule is its enclosing rectangle, of area 1/2, without the corners around its two ends.
  const areaFactors = { box: 1, circle: Math.PI / 4, polygon: 0.7, capsule: 0.5 - (4 - Math.PI) / (16 * elongation) };
  const factorByShape = shapes.map((type) => areaFactors[type]);
  let coveredArea = 0;
  for (let i = 0; i < count; i++) {
    const width = computeBodySize(generator, i);
    coveredArea += factorByShape[i % shapes.length] * width * width;
  }
  return coveredArea;
}

/** The region in which the bodies have the generator's `density`. */
export function computeGeneratedRegion(generator: Generator): Bounds {
  const { count, density, aspect, size, elongation } = generator;
  const largest = count > 0 ? computeBodySize(generator, 0) : size;
  const height = Math.max(
    Math.sqrt(computeCoveredArea(generator) / density / aspect),
    (1.5 * largest * Math.sqrt(elongation)) / Math.min(1, aspect),
  );
  return [0, 0, Math.ceil(height * aspect), Math.ceil(height)];
}

export function generateBodies(generator: Generator, seed: number, defaults: BodySpec): BodySpec[] {
  const sampler = new BodySampler(generator, seed);
  const shared = { ...defaults, rotates: generator.spin !== undefined };
  const shapeOptions = { ...generator, getSize: (i: number) => computeBodySize(generator, i) };
  const sampleBody = (i: number) => sampler.sampleBody(i);
  const table = new GeneratedBodies(generator.count, shared, shapeOptions, sampleBody, sampler.tethers);
  if (generator.moving < 1 || generator.clustering > 0 || generator.teleporting > 0) table.sampleFlags();
  return table.createSpecs();
}

/** Draws the random fields of each body. The order of the draws is part of the scene format. */
class BodySampler {
  private readonly generator: Generator;
  private readonly random: Random;
  private readonly width: number;
  private readonly height: number;
  private readonly clusterRadius: number;
  readonly tethers: Tether[];

  constructor(generator: Generator, seed: number) {
    const random = new Random(seed);
    const [, , width, height] = computeGeneratedRegion(generator);
    const clusters =
      generator.clusters ??
      [0, 1, 2].map((): Point => [random.nextInRange(0.15, 0.85), random.nextInRange(0.25, 0.75)]);
    const clusterRadius = generator.clusterSize * Math.min(width, height);
    // This stiffness reverses a body of typical speed at `clusterRadius`, so clusters keep their size.
    const stiffness = Math.min(100, (generator.speed * generator.speed) / (2 * clusterRadius * clusterRadius));
    this.generator = generator;
    this.random = random;
    this.width = width;
    this.height = height;
    this.clusterRadius = clusterRadius;
    this.tethers = clusters.map(([x, y]) => ({ x: x * width, y: y * height, stiffness }));
  }

  /** `position` is the body's own random position, before a copy's offset and the walls are applied. */
  sampleBody(i: number): GeneratedFields & { position: Point } {
    const { generator, width, height, clusterRadius } = this;
    // Each body has its own random stream, so changing one parameter does not alter the other random values.
    const random = new Random(Math.floor(this.random.peek(i) * 0x100000000));
    const size = computeBodySize(generator, i);
    const margin = POLYGON_RADIUS * size * Math.sqrt(generator.elongation);
    const isClustered = random.next() < generator.clustering && i >= generator.giants;
    const isDynamic = random.next() < generator.moving;
    const tether = this.tethers[i % this.tethers.length];
    const uniformX = random.nextInRange(margin, width - margin);
    const uniformY = random.nextInRange(margin, height - margin);
    const clusterX = tether.x + random.nextNormal() * clusterRadius;
    const clusterY = tether.y + random.nextNormal() * clusterRadius;
    const heading = random.next() * FULL_TURN;
    const speed = generator.speed * random.nextInRange(0.5, 1.5) * Math.sqrt(generator.size / size);
    const angle = random.next() * FULL_TURN;
    const spinFactor = random.nextInRange(-1, 1);

    const extraRandom = new Random(random.state);
    const isAsleep = extraRandom.next() < generator.asleep;
    const teleports = extraRandom.next() < generator.teleporting;
    // A copy is offset from its original, like a duplicate detection, and its score falls as the offset grows.
    const isCopy = i % generator.copies > 0;
    const offsetX = isCopy ? extraRandom.nextNormal() * COPY_OFFSET : 0;
    const offsetY = isCopy ? extraRandom.nextNormal() * COPY_OFFSET : 0;
    const position: Point = isClustered ? [clusterX, clusterY] : [uniformX, uniformY];
    const original = isCopy ? this.sampleBody(i - (i % generator.copies)).position : position;
    return {
      centre: [
        clamp(original[0] + offsetX * size, margin, width - margin),
        clamp(original[1] + offsetY * size, margin, height - margin),
      ],
      position,
      shapeState: random.state,
      isStatic: !isDynamic,
      heading: isAsleep ? 0 : heading,
      speed: isAsleep ? 0 : speed,
      angle,
      spin: isAsleep ? 0 : (toRadians(generator.spin ?? 0) * spinFactor * generator.size) / size,
      isTethered: isClustered && !isAsleep,
      teleports,
      score: extraRandom.nextInRange(0.8, 1) / (1 + 4 * (Math.abs(offsetX) + Math.abs(offsetY))),
    };
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
