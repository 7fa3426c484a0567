/** Edits, links and browser storage. */
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { InputError } from '../../src/support/input-error.ts';
import { packScene, unpackScene } from '../../src/scene/link.ts';
import { readScene } from '../helpers/read-scene.ts';
import { writeScene } from '../../src/scene/write.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { openAddress, createShareLink } from '../../src/store/address.ts';
import { paintTiles, replaceBody } from '../../src/store/edits.ts';
import { createLabStore } from '../../src/store/store.ts';
import { Random } from '../../src/support/random.ts';
import { createUniformArbitrary, createBox, createCircle, SEED } from '../helpers/shapes.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createRecordingWorkers } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';

const BASE = new URL('https://example.org/lab/?draft=1#old');

function createLab(storage = createMemoryStorage(), preset = 'bullet-through-wall') {
  let sent;
  const factory = createRecordingWorkers(({ calls }) => (sent = calls));
  const store = createLabStore(factory, storage, { preset, playing: true });
  const saved = () => vi.waitFor(() => expect(store.hasUnsavedChanges()).toBe(false));
  return { ...store, ...store.actions, get: store.state.getState, sent, saved };
}

test('any scene round-trips through a file and a link with the same hashes', async () => {
  const [coordinate, size] = [createUniformArbitrary(-200, 200), createUniformArbitrary(0, 40)];
  const shape = fc.oneof(
    fc.tuple(coordinate, coordinate, size, size).map((values) => createBox(...values)),
    fc.tuple(coordinate, coordinate, size).map((values) => createCircle(...values)),
    fc.tuple(coordinate, coordinate).map(([x, y]) => ({
      type: 'polygon',
      points: [
        [x, y],
        [x + 9.1, y + 1 / 3],
        [x, y + 7],
      ],
    })),
  );
  const createRecordArbitrary = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys });
  const body = createRecordArbitrary(
    {
      shape,
      static: fc.boolean(),
      velocity: fc.tuple(coordinate, coordinate),
      angle: coordinate,
      friction: createUniformArbitrary(0, 1),
      appearAt: fc.nat(9),
    },
    ['shape'],
  );
  const scenes = createRecordArbitrary({
    title: fc.string({ unit: 'binary' }),
    seed: fc.integer(),
    gravity: fc.tuple(coordinate, coordinate),
    bodies: fc.array(body),
    tiles: fc.record({ size: createUniformArbitrary(1, 30), rows: fc.array(fc.stringMatching(/^[.#=]{0,9}$/)) }),
    generator: fc.record({ count: fc.nat(20), spin: createUniformArbitrary(0, 90) }),
    lanes: fc.array(
      createRecordArbitrary({
        motion: fc.constantFrom('discrete', 'swept', 'pixel'),
        narrowPhase: fc.constantFrom('sat', 'gjk'),
      }),
      { minLength: 1, maxLength: 2 },
    ),
  }).map(createTestScene);
  const computeHashes = (scene) => new Timeline(scene, STOPPED_CLOCK).runTo(15).runs.map(({ world }) => world.hash());
  const roundTripProperty = fc.property(scenes, (scene) => {
    const expected = [scene.title, computeHashes(scene)];
    for (const copy of [unpackScene(packScene(scene)), readScene(new TextEncoder().encode(writeScene(scene)))]) {
      expect([copy.title, computeHashes(copy)]).toEqual(expected);
    }
  });
  await fc.assert(roundTripProperty, { seed: SEED, numRuns: 80 });
});

describe('a link', () => {
  const { scene } = findPreset('seam-snag');

  test('names an unmodified preset, and embeds any other scene', async () => {
    const sharing = { tick: 40, isEmbedded: true };
    expect(await createShareLink(scene, { preset: 'seam-snag' }, sharing, BASE)).toBe(
      'https://example.org/lab/?preset=seam-snag&tick=40&embed=1',
    );
    const lab = createLab();
    await openAddress(
      lab,
      new URL(await createShareLink({ ...scene, seed: 9 }, { preset: 'seam-snag' }, sharing, BASE)),
    );
    expect(lab.get()).toMatchObject({ scene: { seed: 9, recording: { ticks: 40 } }, playing: false, draft: null });
    expect(lab.sent.at(-1)).toEqual(['seek', 40]);
  });

  test('is not made for a scene that is too large', async () => {
    const random = new Random(1);
    const bodies = Array.from({ length: 2000 }, () => ({ shape: createBox(random.next(), random.next(), 1, 1) }));
    expect(await createShareLink(createTestScene({ bodies }), { preset: null }, { tick: 0 }, BASE)).toBeNull();
  });

  test('that is truncated or corrupt gives a scene or an InputError, and keeps the open scene', async () => {
    const [text, random] = [packScene(scene), new Random(2)];
    for (let n = 0; n < 300; n++) {
      const index = Math.floor(random.next() * text.length);
      const outcome = (() => {
        try {
          return unpackScene(text.slice(0, index) + (n % 2 ? '' : 'A%_z'[n % 4] + text.slice(index + 1))).version === 1;
        } catch (error) {
          return error instanceof InputError;
        }
      })();
      expect(outcome).toBe(true);
    }
    const lab = createLab();
    await openAddress(lab, new URL(`https://example.org/#scene=${text.slice(0, 99)}`));
    expect(lab.get()).toMatchObject({
      preset: 'bullet-through-wall',
      notice: 'The link was not opened: it is cut short or damaged.',
    });
  });
});

describe('edits', () => {
  test('are undone and redone one gesture at a time, and do not affect the lanes', () => {
    const lab = createLab();
    lab.editScene({ seed: 2 });
    for (const y of [1, 2, 3]) lab.editScene({ gravity: [0, y] }, 'gravity');
    lab.removeLane(0);
    lab.undo();
    expect(lab.get().scene).toMatchObject({ seed: 2, gravity: [0, 0], lanes: { length: 3 } });
    lab.undo();
    lab.undo();
    expect(lab.get().scene.seed).toBe(1);
    lab.redo();
    lab.redo();
    expect(lab.get().scene).toMatchObject({ seed: 2, gravity: [0, 3] });
  });

  test('that make the scene invalid are rejected with the reason', () => {
    const lab = createLab();
    const { scene } = lab.get();
    expect(lab.editScene(replaceBody(scene, 1, { shape: createBox(0, 0, -4, 1) }))).toBe(false);
    expect(lab.get()).toMatchObject({
      scene,
      undoSteps: [],
      notice: 'The width was not changed: expected at least 0, found -4.',
    });
  });

  const recording = { ticks: 9, events: [{ tick: 2, hold: ['up'] }], earlier: [] };
  test.each([
    ['the title', () => ({ title: 'Other' }), true],
    ['a body’s name', (scene) => replaceBody(scene, 0, { ...scene.bodies[0], id: 'other' }), true],
    ['the camera', () => ({ camera: [0, 0, 9, 9] }), true],
    ['gravity', () => ({ gravity: [0, 1] }), false],
    ['a body’s position', (scene) => replaceBody(scene, 0, { shape: createBox(1, 0, 4, 4) }), false],
    ['the tiles', () => ({ tiles: { size: 8, rows: ['#'] } }), false],
  ])('of %s keep the recording, or drop it with an undo toast', (_, change, isKept) => {
    const lab = createLab();
    lab.openScene(createTestScene({ bodies: [{ shape: createBox(0, 0, 4, 4) }], recording }));
    lab.editScene(change(lab.get().scene));
    expect([lab.get().scene.recording, lab.get().toasts.length > 0]).toEqual(
      isKept ? [recording, false] : [undefined, true],
    );
    lab.undo();
    expect(lab.get().scene.recording).toEqual(recording);
  });

  test('are offered for undoing only until a later one is made', () => {
    const lab = createLab();
    lab.openScene(createTestScene({ recording }));
    for (const y of [1, 2]) lab.editScene({ gravity: [0, y] }, 'gravity');
    expect(lab.get().toasts).toHaveLength(1);
    lab.editScene({ title: 'Later' });
    expect(lab.get().toasts).toEqual([]);
  });

  test('that remove several lanes can each be undone, until another scene is opened', () => {
    const lab = createLab();
    const { lanes } = lab.get().scene;
    for (const n of [0, 2]) lab.removeLane(n);
    for (const { undo } of lab.get().toasts.toReversed()) undo();
    expect(lab.get().scene.lanes).toEqual(lanes);
    lab.openPreset('seam-snag');
    expect(lab.get().toasts).toEqual([]);
  });

  test('update references to a renamed or removed body', () => {
    const lab = createLab();
    lab.editScene(replaceBody(lab.get().scene, 1, { ...lab.get().scene.bodies[1], id: 'door' }));
    lab.editScene(replaceBody(lab.get().scene, 0, null));
    expect(lab.get().scene.sliders.map(({ body }) => body)).toEqual(['door']);
  });

  test('paint every cell of a stroke, and none at negative coordinates', () => {
    expect(paintTiles({ size: 10, rows: ['=='] }, [-25, 25], [35, 25], '#').rows).toEqual(['==', '', '####']);
  });
});

describe('browser storage keeps', () => {
  test('edits through a preset, a link and a reload, and nothing that was not changed', async () => {
    const storage = createMemoryStorage();
    const lab = createLab(storage);
    lab.editScene({ title: 'Mine' });
    lab.editScene({ seed: 5 });
    lab.openPreset('seam-snag');
    await openAddress(lab, new URL(`https://example.org/#scene=${packScene(createTestScene({}))}`));
    await lab.saved();
    const reloaded = createLab(storage);
    await vi.waitFor(() => expect(reloaded.get().drafts).toMatchObject([{ title: 'Mine' }]));
    await reloaded.openDraft(reloaded.get().drafts[0].id);
    expect(reloaded.get().scene).toMatchObject({ title: 'Mine', seed: 5 });
    await reloaded.removeDraft(reloaded.get().draft);
    reloaded.flush();
    expect(JSON.stringify([...storage.entries])).not.toContain('Mine');
  });

  test('both sets of changes when two pages change one scene', async () => {
    const storage = createMemoryStorage();
    const [first, second] = [createLab(storage), createLab(storage)];
    first.editScene({ seed: 2 });
    await first.saved();
    await second.openDraft(first.get().draft);
    for (const [lab, seed] of [
      [first, 3],
      [second, 4],
    ]) {
      lab.editScene({ seed });
      await lab.saved();
    }
    expect([...storage.entries.values()].flatMap((entry) => entry.scene?.seed ?? [])).toEqual([3, 4]);
  });

  test('both versions of the code when a draft restores the older one, with a toast', async () => {
    const storage = createMemoryStorage();
    const lab = createLab(storage);
    lab.set({ trustedCode: { code: 'older' } });
    lab.openScene(createTestScene({ algorithm: { code: 'older' } }));
    const { draft } = lab.get();
    lab.openPreset('seam-snag');
    lab.set({ trustedCode: { code: 'newer' } });
    await lab.openDraft(draft);
    expect(lab.get()).toMatchObject({
      trustedCode: { code: 'older' },
      toasts: [{ text: expect.stringMatching(/replaced/) }],
    });
    lab.get().toasts[0].undo();
    await lab.saved();
    expect(lab.get()).toMatchObject({ trustedCode: { code: 'newer' }, toasts: [] });
    expect([...storage.entries.values()].flatMap((entry) => entry.scene?.algorithm.code ?? [])).toEqual([
      'older',
      'newer',
    ]);
  });

  test('no row for a scene that another tab has deleted', async () => {
    const storage = createMemoryStorage();
    const lab = createLab(storage);
    lab.editScene({ seed: 2 });
    await lab.saved();
    await createLab(storage).removeDraft(lab.get().draft);
    await lab.openDraft(lab.get().draft);
    expect(lab.get()).toMatchObject({ drafts: [], notice: expect.stringMatching(/deleted in another tab/) });
  });

  test('no info entry whose scene is missing, and persistence is requested', async () => {
    const storage = createMemoryStorage();
    storage.entries.set('draft-info/lost', { id: 'lost', title: 'Lost', savedAt: 1 });
    const lab = createLab(storage);
    lab.editScene({ title: 'Mine' });
    await vi.waitFor(() => expect(lab.get()).toMatchObject({ drafts: [{ title: 'Mine' }], isStoragePersistent: true }));
  });

  test('trust only in code that had it', async () => {
    const storage = createMemoryStorage();
    const lab = createLab(storage);
    const trustAfterReload = async () => {
      await lab.saved();
      const reloaded = createLab(storage);
      await reloaded.restored;
      await reloaded.openDraft(lab.get().draft);
      return reloaded.get().trustedCode?.code ?? null;
    };
    lab.openScene(createTestScene({ algorithm: { code: 'theirs' } }));
    expect(await trustAfterReload()).toBeNull();
    lab.set({ trustedCode: { code: 'theirs' } });
    expect(await trustAfterReload()).toBe('theirs');
  });

  test.each([
    ['QuotaExceededError', /storage is full/],
    ['SecurityError', /storage is blocked/],
  ])('edits in memory after a %s, with a notice', async (errorName, message) => {
    const lab = createLab(Object.assign(createMemoryStorage(), { errorName }));
    lab.editScene({ seed: 7 });
    await vi.waitFor(() => expect(lab.get().notice).toMatch(message));
    lab.openPreset('seam-snag');
    await lab.openDraft(lab.get().drafts[0].id);
    expect([lab.get().scene.seed, lab.hasUnsavedChanges()]).toEqual([7, true]);
  });
});
