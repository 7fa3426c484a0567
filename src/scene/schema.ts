/** The scene format, version 1. Unknown fields are rejected, so that a misspelt one is never silently ignored. */
import * as z from 'zod';
import { LIMITS } from '../support/limits.ts';
import { hasBodyNamed, INSPECTOR_VIEWS, LANE_VIEWS } from './vocabulary.ts';
import { bounds, friction, point, fraction } from './fields/values.ts';
import { body, footage, generator } from './fields/contents.ts';
import { tiles } from './fields/tiles.ts';
import { expectation, input, job, lane, recording, slider } from './fields/running.ts';
import { checkLayersAndSources, emitter, group, layer } from './fields/sources.ts';
import { listBodyReferences, rule } from './fields/rules.ts';

const UNTITLED = 'Untitled scene';
export const isUntitled = ({ title }: { title: string }): boolean => title === UNTITLED;

const bodyIndex = z.int().min(0);
const mark = z.strictObject({ pair: z.tuple([bodyIndex, bodyIndex]), as: z.enum(['missed', 'extra', 'repeated']) });

export const sceneSchema = z
  .strictObject({
    version: z.literal(1, 'expected 1, the version that this release reads'),
    title: z
      .string()
      .overwrite((title) => (title.trim() ? title : UNTITLED))
      .default(UNTITLED),
    lesson: z
      .strictObject({
        topic: z.string(),
        order: z.number(),
        question: z.string(),
        about: z.enum(['timing', 'counts', 'determinism']),
        shows: z.string(),
        try: z.string(),
        answer: z.string(),
      })
      .partial()
      .optional(),
    seed: z.int32().default(1),
    tickRate: z.number().min(1).max(10_000).default(60),
    gravity: point.default([0, 0]),
    damping: z.number().min(0).max(1000).default(0),
    response: z.enum(['impulse', 'none']).default('impulse'),
    restitution: fraction.default(0),
    friction: friction.default(0),
    walls: bounds.optional(),
    layers: z.array(layer).max(LIMITS.layers, `the limit is ${LIMITS.layers} layers`).optional(),
    bodies: z.array(body).default([]),
    generator: generator.optional(),
    groups: z.array(group).max(LIMITS.sources, `the limit is ${LIMITS.sources} groups`).optional(),
    emitters: z.array(emitter).max(LIMITS.sources, `the limit is ${LIMITS.sources} emitters`).optional(),
    tiles: tiles.optional(),
    footage: footage.optional(),
    input: input.default([]),
    rules: z.array(rule).max(32).default([]),
    recording: recording.optional(),
    algorithm: z
      .strictObject({
        code: z.string().max(LIMITS.codeCharacters),
        entry: z.string().min(1).optional(),
        files: z
          .record(z.string().min(1), z.string().max(LIMITS.codeCharacters))
          .refine(
            (files) => Object.keys(files).length < LIMITS.codeFiles,
            `the limit is ${LIMITS.codeFiles} files, with the entry file`,
          )
          .optional(),
      })
      .refine(
        ({ entry = 'main.ts', files = {} }) => !Object.hasOwn(files, entry),
        'files must not hold the entry file, whose text is code',
      )
      .optional(),
    marks: z.array(mark).max(100).optional(),
    sliders: z.array(slider).max(16).default([]),
    overlay: z.boolean().default(false),
    lanes: z
      .array(lane)
      .min(1, 'expected at least one viewport')
      .max(LIMITS.lanes, `the limit is ${LIMITS.lanes} viewports`)
      .prefault([{}]),
    compare: z.enum(['phase', 'total']).default('phase'),
    job: job.optional(),
    inspect: z
      .strictObject({ pair: z.tuple([z.string(), z.string()]), view: z.enum(INSPECTOR_VIEWS).default('sat') })
      .optional(),
    camera: bounds.optional(),
    playback: z
      .strictObject({ speed: z.number().min(0.005).max(16).default(1), loop: z.int().min(1).optional() })
      .prefault({}),
    expect: z.array(expectation).default([]),
  })
  .superRefine((scene, context) => {
    const addIssue = (path: PropertyKey[], message: string, input: unknown = scene): void =>
      context.addIssue({ code: 'custom', path, message, input });
    const indexById = new Map<string, number>();
    scene.bodies.forEach(({ id }, index) => {
      if (id === undefined) return;
      if (indexById.has(id)) addIssue(['bodies', index, 'id'], `bodies[${indexById.get(id)}] has this id too`);
      else indexById.set(id, index);
    });
    checkLayersAndSources(scene, addIssue);
    scene.rules.forEach((spec, index) => {
      for (const [field, name] of listBodyReferences(spec)) {
        if (!hasBodyNamed(scene.bodies, name))
          addIssue(['rules', index, field], 'expected the id or a tag of a body', name);
      }
    });
    scene.inspect?.pair.forEach((id, index, [first]) => {
      if (indexById.has(id) && (index === 0 || id !== first)) return;
      addIssue(['inspect', 'pair', index], 'expected the ids of two different bodies', id);
    });
    scene.sliders.forEach(({ body: id, field }, index) => {
      const target = scene.bodies[indexById.get(id) ?? -1];
      if (target && (field === 'speed' ? target.velocity?.some(Boolean) : target.shape.type === 'box')) return;
      const expected = field === 'speed' ? 'a body with a velocity' : 'a box';
      addIssue(['sliders', index, 'body'], `expected the id of ${expected}`, id);
    });
  });

export type ValidatedScene = z.output<typeof sceneSchema>;
export type ValidatedLane = ValidatedScene['lanes'][number];
/** `id` and `color` are each unique within a scene. Only `id` identifies the lane. */
export type Lane = ValidatedLane & { id: number; view: LaneView };
export type Scene = Omit<ValidatedScene, 'lanes'> & { lanes: Lane[] };
export type SceneBody = Scene['bodies'][number];
export type Generator = NonNullable<Scene['generator']>;
export type Group = NonNullable<Scene['groups']>[number];
export type Emitter = NonNullable<Scene['emitters']>[number];
export type LaneView = (typeof LANE_VIEWS)[number];
export type InspectorView = (typeof INSPECTOR_VIEWS)[number];
export type Recording = NonNullable<Scene['recording']>;
export type RecordedEvent = Recording['events'][number];
export type Expectation = Scene['expect'][number];
export type SceneSlider = Scene['sliders'][number];
/** The fields that can change while a scene runs. */
export type LiveSettings = Pick<Scene, 'lanes' | 'compare' | 'job' | 'algorithm'>;
