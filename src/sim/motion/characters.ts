/**
 * The `character` method: applies `kit/character` to a world's bodies, as the library's `space.move` does to a space's.
 * It adds only what a game would: velocities, the Down button, and respawning a crushed actor.
 */
import { moveActor } from '../../kit/character/actor.ts';
import { CharacterContext, type CharacterOptions } from '../../kit/character/context.ts';
import { beginPlatformMove, PlatformContext, pushOrCarryActor } from '../../kit/character/platform.ts';
import { resolveRoundingOverlap } from '../../kit/character/sweep-segment.ts';
import type { UpVector } from '../../kit/character/up-frame.ts';
import { overlapsBox } from '../../kit/geometry/boxes.ts';
import { toRadians, toUnitVector } from '../../kit/geometry/trig.ts';
import type { MoveOptions } from '../../kit/movement/movement.ts';
import { Contact } from '../../kit/movement/solid-query.ts';
import type { OptionValues } from '../../support/options.ts';
import { NO_BODY } from '../bodies.ts';
import { BUTTONS } from '../input.ts';
import type { Game } from '../rules/game.ts';
import { loadBodySolid } from '../solids.ts';
import { ActorStates } from './actor-states.ts';
import type { Motion } from './motion.ts';

/** A body that the current platform has moved. All bodies share one `MovingShape`, so its tolerances are kept here. */
class DisplacedBody {
  index = 0;
  slop = NaN;
  touchDistance = NaN;
}

export class Characters {
  private readonly game: Game;
  /** Against gravity, or null in a scene without gravity. */
  private readonly up: UpVector | null;
  private readonly options: Required<CharacterOptions & MoveOptions>;
  private readonly actorStates: ActorStates;
  private readonly context: CharacterContext;
  private readonly platformContext: PlatformContext;
  private readonly face = new Contact();
  /** The first `displacedCount` entries are valid. */
  private readonly displaced: DisplacedBody[] = [];
  private displacedCount = 0;

  constructor(game: Game, { maxSlope, stepHeight, snapDistance, cornerCorrection }: OptionValues) {
    const { motion, setup } = game;
    const [x, y] = setup.gravity;
    const length = Math.sqrt(x * x + y * y);
    this.game = game;
    this.up = length > 0 ? [-x / length + 0, -y / length + 0] : null;
    this.options = {
      up: this.up,
      groundCosine: toUnitVector(toRadians(Number(maxSlope)))[0],
      stepHeight: Number(stepHeight),
      snapDistance: Number(snapDistance),
      cornerCorrection: Number(cornerCorrection),
      dropThrough: false,
      onHit: (hit) => this.handleHit(hit),
    };
    this.actorStates = motion.actorStates = new ActorStates(setup.bodies.length);
    this.context = new CharacterContext(motion.solids, motion.out);
    this.platformContext = new PlatformContext(this.context);
  }

  readonly moveBody = (motion: Motion): void => {
    const { bodies, body, shape, delta, out } = motion;
    const actor = this.actorStates.getState(bodies.id[body]);
    const options = this.getOptions(body);
    // `moveActor` tests a crushed shape with its previous settings, which here are another body's.
    if (actor.isCrushed) this.context.configure(shape, delta, options);
    moveActor(this.context, actor, shape, delta, options);
    motion.commitPosition();

    const { up } = options;
    if (!up) return;
    // A body that was snapped to the ground, or is wedged between two steep faces, has no hit that ends its fall.
    const fallSpeed = out.onGround ? Math.min(0, bodies.vx[body] * up[0] + bodies.vy[body] * up[1]) : 0;
    bodies.vx[body] -= fallSpeed * up[0];
    bodies.vy[body] -= fallSpeed * up[1];
    if (out.onGround || !motion.plan.isSolved[body]) bodies.onGround[body] = out.onGround ? 1 : 0;
  };

  readonly movePlatforms = (motion: Motion): void => {
    const { bodies, plan, setup } = motion;
    for (let platform = bodies.staticCount; platform < bodies.solidCount; platform++) {
      this.displacedCount = 0;
      if (setup.response !== 'none') this.pushBodies(motion, platform);
      bodies.x[platform] += plan.dx[platform];
      bodies.y[platform] += plan.dy[platform];
      bodies.commitPosition(platform);
      if (this.displacedCount > 0) this.resolveDisplacedBodies(motion);
    }
  };

  private pushBodies(motion: Motion, platform: number): void {
    const { bodies, plan } = motion;
    const { platformContext } = this;
    motion.selectBody(platform);
    loadBodySolid(bodies, platform, platformContext.platform);
    beginPlatformMove(platformContext, motion.shape, motion.delta);
    const { solids } = platformContext.character;
    solids.ignoredBodyId = platformContext.platform.id;
    let isIndexed = false;
    for (let i = bodies.solidCount; i < bodies.count; i++) {
      if (i === plan.draggedBody || !overlapsBox(platformContext.searchArea, 0, bodies.boxes, i)) continue;
      if (!bodies.canCollide(i, platform)) continue;
      if (!isIndexed) motion.solidIndex.indexKinematic();
      isIndexed = true;
      this.pushBody(motion, platform, i);
    }
    solids.ignoredBodyId = -1;
  }

  private pushBody(motion: Motion, platform: number, body: number): void {
    const { bodies, shape } = motion;
    motion.selectBody(body);
    const actor = this.actorStates.getState(bodies.id[body]);
    const outcome = pushOrCarryActor(this.platformContext, actor, shape, this.getOptions(body));
    if (outcome === 'crushed' && body >= bodies.firstActor) motion.respawnCrushedBody(platform);
    else if (outcome !== 'untouched') {
      const displaced = (this.displaced[this.displacedCount++] ??= new DisplacedBody());
      displaced.index = body;
      displaced.slop = shape.slop;
      displaced.touchDistance = shape.touchDistance;
    }
    motion.commitPosition();
  }

  private resolveDisplacedBodies(motion: Motion): void {
    const { solids, shape } = motion;
    motion.solidIndex.indexKinematic();
    for (let n = 0; n < this.displacedCount; n++) {
      const displaced = this.displaced[n];
      motion.selectBody(displaced.index);
      shape.slop = displaced.slop;
      shape.touchDistance = displaced.touchDistance;
      resolveRoundingOverlap(solids, shape);
      motion.commitPosition();
    }
  }

  /** A dynamic body that bounces or rotates has no `up`, so it only slides. The result is valid until the next call. */
  private getOptions(body: number): Required<CharacterOptions & MoveOptions> {
    const { bodies } = this.game;
    const { restitution, control } = bodies.specs[body];
    const canWalk = body >= bodies.firstActor || (restitution === 0 && bodies.inverseInertia[body] === 0);
    this.options.up = canWalk ? this.up : null;
    this.options.dropThrough = control?.style === 'platformer' && this.game.isPressed(BUTTONS.down);
    return this.options;
  }

  /**
   * For a walking body's velocity, ground counts as horizontal and a steeper slope as vertical. The face has no id,
   * because a platform carries the body and transfers no velocity to it.
   */
  private handleHit(hit: Contact): void {
    const { face } = this;
    const { up } = this.options;
    const { frame } = this.context;
    const { motion } = this.game;
    if (!up) return motion.handleHit(hit);
    face.copy(hit);
    if (frame.getNormalVertical(hit) > 0) {
      const side = Math.sign(frame.getNormalHorizontal(hit));
      face.normalX = hit.isGround ? up[0] : -side * up[1];
      face.normalY = hit.isGround ? up[1] : side * up[0];
    }
    face.id = NO_BODY;
    motion.handleHit(hit, face);
  }
}
