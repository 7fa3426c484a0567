import type { RootState } from '@react-three/fiber';
import * as THREE from 'three';
import type { LaneViewport } from '../../drawing/viewport/compose.ts';
import { TriangleBatch, VERTEX_SIZE, type Layer } from './triangle-batch.ts';
import { Backdrop } from './backdrop.ts';
import { LayerFlattener } from './layer-flattener.ts';
import type { Rgb, Theme } from '../../drawing/viewport/color.ts';

/** A viewport's rectangle on the canvas, in CSS pixels. */
export interface CanvasViewport extends LaneViewport {
  left: number;
  top: number;
}

const VERTEX_SHADER = `
  uniform vec2 size;
  attribute vec2 pixel;
  attribute vec3 edge;
  attribute vec4 rgba;
  varying vec3 vEdge;
  varying vec4 vColor;
  void main() {
    vEdge = edge;
    vColor = rgba;
    gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  }`;

const FRAGMENT_SHADER = `
  uniform float density;
  varying vec3 vEdge;
  varying vec4 vColor;
  void main() {
    float coverage = (vEdge.z - length(vEdge.xy) - 0.5) * density + 0.5;
    gl_FragColor = vec4(vColor.rgb, vColor.a * clamp(coverage, 0.0, 1.0));
  }`;

/** Draws a `TriangleBatch` as one mesh, drawn layer by layer into each viewport of the one canvas. */
export class WebGlBatchRenderer {
  readonly batch = new TriangleBatch();
  private readonly material = new THREE.ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: { size: { value: new THREE.Vector2() }, density: { value: 1 } },
    transparent: true,
    depthTest: false,
    side: THREE.DoubleSide,
    forceSinglePass: true,
  });
  readonly mesh = new THREE.Mesh(new THREE.BufferGeometry(), this.material);
  /** One for each viewport. */
  private readonly flatteners: LayerFlattener[] = [];
  private readonly backdrop = new Backdrop();
  private readonly clearColor = new THREE.Color();
  private vertices: THREE.InterleavedBuffer | undefined;
  private colors: THREE.BufferAttribute | undefined;

  constructor() {
    this.mesh.frustumCulled = false;
  }

  /** `layers` has the layers of each of `viewports`, back to front. */
  draw({ gl, scene, camera, size }: RootState, viewports: CanvasViewport[], layers: Layer[][], theme: Theme): void {
    const { batch, flatteners, backdrop } = this;
    // Flattening may add triangles, so it precedes the upload.
    for (const [index, viewport] of viewports.entries())
      (flatteners[index] ??= new LayerFlattener()).flatten(batch, layers[index], viewport, theme.stage);
    flatteners.length = viewports.length;
    this.upload();
    if (flatteners.some(({ hasImage }) => hasImage)) backdrop.attach(gl.domElement, size);
    else backdrop.detach();
    gl.setScissorTest(false);
    this.clear(gl, theme.page, 1);
    for (const [index, { hasImage, image, triangleRanges }] of flatteners.entries()) {
      this.setViewport(gl, viewports[index], size.height);
      if (hasImage) backdrop.drawImage(image, viewports[index].left, viewports[index].top);
      this.clear(gl, theme.stage, hasImage ? 0 : 1);
      for (const { start, count } of triangleRanges) {
        this.mesh.geometry.setDrawRange(start, count);
        gl.render(scene, camera);
      }
    }
  }

  private upload(): void {
    const { batch } = this;
    if (!this.vertices || !this.colors || this.vertices.array !== batch.vertices) {
      // The batch has outgrown its arrays, and a GPU buffer cannot grow.
      this.mesh.geometry.dispose();
      this.vertices = new THREE.InterleavedBuffer(batch.vertices, VERTEX_SIZE).setUsage(THREE.DynamicDrawUsage);
      this.colors = new THREE.BufferAttribute(new Uint8Array(batch.colors.buffer), 4, true).setUsage(
        THREE.DynamicDrawUsage,
      );
      this.mesh.geometry = new THREE.BufferGeometry()
        .setAttribute('pixel', new THREE.InterleavedBufferAttribute(this.vertices, 2, 0))
        .setAttribute('edge', new THREE.InterleavedBufferAttribute(this.vertices, 3, 2))
        .setAttribute('rgba', this.colors);
    }
    if (batch.count === 0) return;
    this.vertices.addUpdateRange(0, VERTEX_SIZE * batch.count);
    this.colors.addUpdateRange(0, 4 * batch.count);
    this.vertices.needsUpdate = this.colors.needsUpdate = true;
  }

  private clear(gl: THREE.WebGLRenderer, color: Rgb, alpha: number): void {
    const [red, green, blue] = [color & 0xff, (color >> 8) & 0xff, (color >> 16) & 0xff].map((byte) => byte / 255);
    gl.setClearColor(this.clearColor.setRGB(red, green, blue, THREE.LinearSRGBColorSpace), alpha);
    gl.clear(true, false, false);
  }

  /** Restricts the following draws to a viewport. */
  private setViewport(
    gl: THREE.WebGLRenderer,
    { left, top, width, height }: CanvasViewport,
    canvasHeight: number,
  ): void {
    gl.setViewport(left, canvasHeight - top - height, width, height);
    gl.setScissor(left, canvasHeight - top - height, width, height);
    gl.setScissorTest(true);
    this.material.uniforms.size.value.set(width, height);
    this.material.uniforms.density.value = gl.getPixelRatio();
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.material.dispose();
    this.backdrop.detach();
  }
}
