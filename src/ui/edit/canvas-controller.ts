/** The state of the editor's canvas. It takes pointer and key input, shows the pending change, and commits it at the end. */
import { createSceneBodies } from '../../drawing/scene-bodies.ts';
import { toScreen, toWorld, type View } from '../../drawing/view.ts';
import { translateShape, type Bounds, type Point } from '../../kit/geometry/shapes.ts';
import type { Scene, SceneBody } from '../../scene/schema.ts';
import { computeHomeView, getWalls } from '../../scene/setup.ts';
import { updateSource } from '../../scene/source-settings.ts';
import {
  crossesWalls,
  DEFAULT_TILE_SIZE,
  paintTiles,
  createConvexPolygon,
  createShapeFromDrag,
  replaceBody,
} from '../../store/edits.ts';
import { defineTile, listPaletteEntries } from '../../store/edit-tiles.ts';
import type { Bodies } from '../../sim/bodies.ts';
import { pickBody } from '../viewport/pick.ts';
import { createHandles } from './handles.ts';

/** The symbol that each tool paints. That of `palette` is `paletteSymbol`. */
const TILE_TOOLS = { solid: '#', platform: '=', erase: '.' } as const;
export type Tool = 'select' | 'box' | 'circle' | 'capsule' | 'polygon' | 'palette' | keyof typeof TILE_TOOLS;

/** In screen pixels. */
const HIT_RADIUS = 10;
const SCALE_RANGE = [1e-7, 1e3];

export interface CanvasControllerProps {
  scene: Scene;
  tool: Tool;
  paletteSymbol: string;
  isSnapEnabled: boolean;
  /** The index of the selected body in `scene.bodies`, or -1. */
  selectedIndex: number;
  selectBody(index: number): void;
  commit(change: Partial<Scene>, gesture?: string): boolean;
  showToast(text: string): void;
  redraw(): void;
}

interface Drag {
  move(point: Point, screen: Point): void;
  end?(): void;
}

export class CanvasController {
  props: CanvasControllerProps;
  bodies: Bodies;
  walls: Bounds | undefined;
  readonly view: View = { x: 0, y: 0, scale: 1, width: 0, height: 0 };
  /** The uncommitted result of the current drag. */
  pending: { body?: SceneBody; replacedIndex?: number; tiles?: Scene['tiles']; emitterChange?: Partial<Scene> } = {};
  vertices: Point[] = [];

  private drag: Drag | undefined;
  /** The scene's width and height at the last `fitView`, in world pixels. */
  private fittedSize: Point = [1, 1];

  constructor(props: CanvasControllerProps) {
    this.props = props;
    this.bodies = createSceneBodies(props.scene);
    this.walls = getWalls(props.scene);
  }

  update(props: CanvasControllerProps): void {
    if (props.scene !== this.props.scene) {
      this.bodies = createSceneBodies(props.scene);
      this.walls = getWalls(props.scene);
    }
    this.props = props;
  }

  get tiles(): NonNullable<Scene['tiles']> {
    return this.pending.tiles ?? this.props.scene.tiles ?? { size: DEFAULT_TILE_SIZE, rows: [] };
  }

  /** The symbol that the tool paints, or undefined if it paints no tiles. */
  get paintSymbol(): string | undefined {
    const { tool, paletteSymbol } = this.props;
    if (tool !== 'palette') return TILE_TOOLS[tool as keyof typeof TILE_TOOLS];
    // An undo can remove the selected tile from the palette.
    return listPaletteEntries(this.tiles).some(({ symbol }) => symbol === paletteSymbol) ? paletteSymbol : '#';
  }

  get selectedBody(): SceneBody | undefined {
    return this.props.scene.bodies[this.props.selectedIndex];
  }

  fitView(): void {
    const [minX, minY, maxX, maxY] = computeHomeView(this.props.scene);
    this.fittedSize = [maxX - minX, maxY - minY];
    Object.assign(this.view, { x: (minX + maxX) / 2, y: (minY + maxY) / 2, scale: this.computeFitScale() });
  }

  /** Keeps the view's centre and its zoom relative to the fit. The first size fits the scene. */
  resizeView(width: number, height: number): void {
    const { view } = this;
    if (width === 0 || height === 0 || (width === view.width && height === view.height)) return;
    const isFirstSize = view.width === 0;
    const zoom = view.scale / this.computeFitScale();
    Object.assign(view, { width, height });
    if (isFirstSize) this.fitView();
    else view.scale = zoom * this.computeFitScale();
  }

  private computeFitScale(): number {
    const { view, fittedSize } = this;
    return 0.9 * Math.min(view.width / fittedSize[0], view.height / fittedSize[1]) || 1;
  }

  zoom(factor: number, anchor: Point = [this.view.width / 2, this.view.height / 2]): void {
    const before = toWorld(this.view, anchor);
    this.view.scale = Math.max(SCALE_RANGE[0], Math.min(SCALE_RANGE[1], this.view.scale * factor));
    this.alignView(anchor, before);
  }

  /** One pointer has moved `from` → `to` while `other` is down. Keeps the world point at their midpoint fixed. */
  pinch(from: Point, to: Point, other: Point): void {
    const getPinchDistance = ([x, y]: Point): number => Math.max(1, Math.hypot(x - other[0], y - other[1]));
    const getMidpoint = ([x, y]: Point): Point => [(x + other[0]) / 2, (y + other[1]) / 2];
    const worldAnchor = toWorld(this.view, getMidpoint(from));
    this.zoom(getPinchDistance(to) / getPinchDistance(from));
    this.alignView(getMidpoint(to), worldAnchor);
  }

  pointerDown(screen: Point, isPan: boolean): void {
    const { tool } = this.props;
    const point = toWorld(this.view, screen);
    if (isPan) this.drag = this.startPan(point);
    else if (tool === 'select') this.drag = this.startEmitterDrag(screen) ?? this.startBodyDrag(point, screen);
    else if (tool === 'polygon') this.drag = { move() {}, end: () => this.addVertex(point) };
    else if (tool === 'box' || tool === 'circle' || tool === 'capsule') this.drag = this.startShapeDrag(tool, point);
    else this.drag = this.startPaint(this.paintSymbol!, point);
  }

  move(screen: Point): void {
    this.drag?.move(toWorld(this.view, screen), screen);
  }

  pointerUp(): void {
    this.drag?.end?.();
    this.cancel();
  }

  cancel(): void {
    this.drag = undefined;
    this.pending = {};
  }

  /** Moves the selected body by `multiplier` steps, or pans the view if there is none. */
  nudge([dx, dy]: Point, multiplier: number): void {
    const { props, selectedBody: body, view } = this;
    const isTiled = props.isSnapEnabled || this.paintSymbol !== undefined;
    const movesBody = body && props.tool === 'select';
    const freeStep = movesBody ? 1 : 10 / view.scale;
    const step = multiplier * (isTiled ? this.tiles.size : freeStep);
    if (movesBody)
      this.replaceSelectedBody({ ...body, shape: translateShape(body.shape, dx * step, dy * step) }, 'nudge');
    else Object.assign(view, { x: view.x + dx * step, y: view.y + dy * step });
  }

  replaceSelectedBody(body: SceneBody | null, gesture?: string): void {
    const { scene, selectedIndex, commit, selectBody } = this.props;
    if (this.selectedBody && commit(replaceBody(scene, selectedIndex, body), gesture) && !body) selectBody(-1);
  }

  /** Commits the polygon that is being drawn. One with fewer than three vertices is discarded. */
  closePolygon(): void {
    const vertices = this.vertices.splice(0);
    if (vertices.length < 3) return;
    const shape = createConvexPolygon(vertices);
    if (shape) this.addBody({ shape });
    else this.props.showToast('Those corners lie on one line, so they make no polygon.');
  }

  /** Removes the last vertex of the polygon that is being drawn. Returns whether there was one. */
  removeVertex(): boolean {
    return this.vertices.pop() !== undefined;
  }

  /** The walls would push a moving body that crosses them, so such a body is made static. */
  private addBody(body: SceneBody): void {
    const { scene, commit, selectBody, showToast } = this.props;
    const isStatic = crossesWalls(body, this.walls);
    if (isStatic) showToast('It reaches beyond the walls, so it was made static. Kind changes that.');
    if (commit({ bodies: [...scene.bodies, isStatic ? { ...body, kind: 'static' } : body] }))
      selectBody(scene.bodies.length);
  }

  private get snapSize(): number {
    return this.props.isSnapEnabled ? this.tiles.size : 1;
  }

  private snapPoint(point: Point): Point {
    return point.map((at) => Math.round(at / this.snapSize) * this.snapSize + 0) as Point;
  }

  private alignView(screen: Point, [x, y]: Point): void {
    const [currentX, currentY] = toWorld(this.view, screen);
    this.view.x += x - currentX;
    this.view.y += y - currentY;
  }

  private isNear(point: Point, screen: Point, radius = HIT_RADIUS): boolean {
    const [x, y] = toScreen(this.view, point);
    return Math.hypot(x - screen[0], y - screen[1]) <= radius;
  }

  private startPan(start: Point): Drag {
    return { move: (_, screen) => this.alignView(screen, start) };
  }

  /** Undefined if no emitter is at `screen`. */
  private startEmitterDrag(screen: Point): Drag | undefined {
    const { scene, commit } = this.props;
    const index = scene.emitters?.findLastIndex(({ position }) => this.isNear(position, screen)) ?? -1;
    // The selected body keeps the pointer, so that one under an emitter can still be dragged.
    if (index < 0 || this.selectedBody) return undefined;
    return {
      move: (point) => {
        this.pending = {
          emitterChange: updateSource(scene, { field: 'emitters', index }, { position: this.snapPoint(point) }),
        };
      },
      end: () => this.pending.emitterChange && commit(this.pending.emitterChange),
    };
  }

  private startBodyDrag(start: Point, screen: Point): Drag {
    const { scene, selectedIndex, selectBody, commit, showToast } = this.props;
    const handle =
      this.selectedBody &&
      createHandles(this.selectedBody, this.view.scale).find(({ position }) => this.isNear(position, screen));
    const index = handle ? selectedIndex : (this.bodies.id[pickBody(this.bodies, ...start, 3 / this.view.scale)] ?? -1);
    const body: SceneBody | undefined = scene.bodies[index];
    selectBody(body ? index : -1);
    const isInGroup =
      index >= scene.bodies.length + (scene.generator?.count ?? 0) && Boolean(scene.groups) && !scene.footage;
    if (isInGroup) showToast('That body is in a group. The fields of the group change it.');
    else if (!body && index >= 0) showToast('That body is generated. The sliders under Scene change it.');
    if (!body) return this.startPan(start);
    return {
      move: (point, at) => {
        if (!this.pending.body && this.isNear(start, at, 3)) return;
        const shift = this.snapPoint([point[0] - start[0], point[1] - start[1]]);
        const moved = handle?.dragTo(point, this.snapPoint(point)) ?? {
          ...body,
          shape: translateShape(body.shape, ...shift),
        };
        this.pending = { body: moved, replacedIndex: index };
      },
      end: () => this.pending.body && commit(replaceBody(scene, index, this.pending.body)),
    };
  }

  /** A click without a drag creates a shape that is one tile wide. */
  private startShapeDrag(type: 'box' | 'circle' | 'capsule', point: Point): Drag {
    const start = this.snapPoint(point);
    const { size } = this.tiles;
    const createBody = (end: Point, minSize?: number): SceneBody => ({
      shape:
        type === 'capsule' ? { type, start, end, radius: size / 2 } : createShapeFromDrag(type, start, end, minSize),
    });
    const [dx, dy] = { box: [size, size], circle: [size / 2, 0], capsule: [0, size] }[type];
    const defaultBody = createBody([start[0] + dx, start[1] + dy]);
    this.pending = { body: defaultBody };
    return {
      move: (to, screen) =>
        (this.pending = {
          body: this.isNear(point, screen, 4) ? defaultBody : createBody(this.snapPoint(to), this.snapSize),
        }),
      end: () => this.addBody(this.pending.body!),
    };
  }

  /** A press on the first or last vertex closes the polygon. */
  private addVertex(point: Point): void {
    const ends = this.vertices.length >= 3 ? [this.vertices[0], this.vertices[this.vertices.length - 1]] : [];
    if (ends.some((end) => this.isNear(end, toScreen(this.view, point), 8))) this.closePolygon();
    else {
      this.vertices.push(this.snapPoint(point));
      // Deselect, so that an extra Backspace does not delete the selected body.
      this.props.selectBody(-1);
    }
    this.props.redraw();
  }

  private startPaint(symbol: string, start: Point): Drag {
    const before = this.tiles;
    // A ready-made tile is defined in the same edit that first paints it.
    const entry = listPaletteEntries(before).find((each) => each.symbol === symbol);
    if (entry?.isDefined === false) this.pending = { tiles: defineTile(before, symbol, entry.definition) };
    let last = start;
    const move = (point: Point): void => {
      this.pending = { tiles: paintTiles(this.tiles, last, point, symbol) };
      last = point;
    };
    move(start);
    if (Math.min(...start) < 0) this.props.showToast('Tiles lie right of and below the origin.');
    return {
      move,
      end: () => this.tiles.rows.some((row, n) => row !== before.rows[n]) && this.props.commit({ tiles: this.tiles }),
    };
  }
}
