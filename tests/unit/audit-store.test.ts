/** The Audit view's state: when a result is out of date, and what a replay does to the user's scene. */
import { afterEach, expect, test, vi } from 'vitest';
import { createAuditServices } from '../../src/audit/services.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { getKindLabel } from '../../src/audit/report/format-findings.ts';
import { createAddress, openAddress } from '../../src/store/address.ts';
import { createAuditStore } from '../../src/store/audit.ts';
import { createLabStore } from '../../src/store/store.ts';
import { getDisplayedOutcome } from '../../src/ui/lanes/displayed-outcome.ts';
import { createBox, createLevel, ROOM } from '../helpers/audits.ts';
import { BUGGY_MOVEMENTS } from '../helpers/movement-code.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createLocalHosts, createLocalWorkers } from '../helpers/workers.ts';

vi.stubGlobal('requestAnimationFrame', setImmediate);
let lab;
afterEach(() => lab.close());

const BASE = new URL('http://localhost/');
const STATIONARY_MOVEMENT = 'export default () => ({ move: (box) => ({ x: box.x, y: box.y }) });';
const waitUntil = (check) => vi.waitFor(check, { timeout: 30_000, interval: 2 });

async function runAudit(prepare = async () => {}) {
  lab = createLabStore(createLocalHosts({ stepMs: 1, now: () => performance.now() }), createMemoryStorage(), {
    preset: 'seam-snag',
    playing: false,
  });
  await waitUntil(() => expect(lab.state.getState().frame).not.toBeNull());
  await prepare(lab.actions);
  lab.actions.set({ screen: 'audit', audit: { steps: '600' } });
  const factory = createLocalWorkers(() => createAuditServices(STOPPED_CLOCK));
  const { state, actions } = createAuditStore(lab, { factory });
  await actions.run();
  return { ...actions, get: state.getState, getLab: lab.state.getState, factory };
}

test('a result is stale while any of its inputs differs', async () => {
  const { get, getLab, changeSettings } = await runAudit();
  const { editScene, undo, editLane, openPreset } = lab.actions;
  editScene({ title: 'Renamed', input: [] });
  expect(get().changes).toEqual([]);
  editScene({ gravity: [0, 900] });
  changeSettings({ seed: '2' });
  expect(get().changes).toEqual(['the scene', 'the settings']);
  undo();
  changeSettings({ seed: undefined });
  editLane(getLab().scene.lanes[0].id, { motion: 'swept' });
  expect(get().changes).toEqual(['the viewports']);
  openPreset('obstacle-course');
  expect(get()).toMatchObject({ result: null, changes: [] });
});

test('an invalid setting is rejected, and one from a link is reported by name', async () => {
  const { get, getLab, changeSettings } = await runAudit();
  changeSettings({ width: '1000' });
  expect(getLab()).toMatchObject({ audit: { steps: '600' }, notice: expect.stringContaining('has no room') });
  await openAddress(lab, new URL('?preset=seam-snag&view=audit&audit.steps=many', BASE));
  expect(get()).toMatchObject({ request: null, problem: expect.stringMatching(/^steps: .* found "many"/) });
});

test.each(['its button', 'Back'])('a replay stops at its fault, and %s restores the scene', async (returnMethod) => {
  const { get, getLab, openFinding } = await runAudit(async ({ editScene, setButton, step }) => {
    editScene({ gravity: [0, 1700] });
    setButton('left', true);
    step();
    await waitUntil(() => expect(lab.state.getState().history?.hasInput).toBe(true));
    setButton('left', false);
  });
  const [before, { result }, address] = [getLab(), get(), createAddress(getLab(), BASE)];
  const index = result.lanes[0].findings.findIndex(({ kind }) => kind === 'snagged');
  const { tick } = result.lanes[0].findings[index];
  openFinding({ lane: 0, index });
  lab.actions.set({ speed: 8 });
  await waitUntil(() => expect(getLab()).toMatchObject({ playing: false, frame: { tick }, metrics: { tick } }));
  expect(getLab().metrics.lanes.map(({ lane, faults }) => [lane.motion, faults.snagged > 0])).toEqual([
    ['discrete', true],
    ['character', false],
  ]);

  if (returnMethod === 'Back') await openAddress(lab, address, before.workspaceId);
  else lab.actions.set({ screen: 'audit' });
  expect(getLab()).toMatchObject({ screen: 'audit', replayed: null, audit: before.audit, draft: before.draft });
  expect(getLab().scene).toBe(before.scene);
  await waitUntil(() => expect(getLab()).toMatchObject({ playing: false, frame: { tick: 1 } }));
  expect(lab.actions.getRecordedScene().recording.events[0]).toEqual({ tick: 0, hold: ['left'] });
  expect(getLab().undoSteps).toBe(before.undoSteps);
  expect(get()).toMatchObject({ result, changes: [] });
});

test("a replay's caption is its own finding, regardless of earlier faults", async () => {
  const code = BUGGY_MOVEMENTS['touching counted as overlap'];
  const goal = { id: 'moon', shape: createBox(100, -900, 8, 8), static: true, mask: 0 };
  const level = createLevel(ROOM, { bodies: [goal], algorithm: { code } });
  const { get, getLab, changeSettings, run, openFinding } = await runAudit(async ({ openScene }) => openScene(level));
  lab.actions.set({ trustedCode: { code } });
  changeSettings({ steps: '4000', goals: 'moon', under: 'own' });
  await run();
  const { findings } = get().result.lanes[0];
  const { auditRun } = getLab();
  let mismatchCount = 0;
  for (const [index, { kind, tick }] of findings.entries()) {
    openFinding({ lane: 0, index }, auditRun);
    lab.actions.seek(tick);
    await waitUntil(() => expect(getLab()).toMatchObject({ metrics: { tick, lanes: [{ suspended: null }, {}] } }));
    const { lane, outcome } = getLab().metrics.lanes[0];
    const { headline, detail } = getDisplayedOutcome(getLab(), lane.id);
    expect(headline).toMatch(kind === 'tunnelled' ? 'Passed through' : getKindLabel(kind));
    expect(detail).toMatch(kind === 'unreachable' ? 'never touched "moon"' : new RegExp(`^Tick ${tick}\\b`));
    if (kind !== 'unreachable' && outcome.event.tick !== tick) mismatchCount++;
  }
  expect(mismatchCount).toBeGreaterThan(0);
});

test('the search continues while a finding is replayed', async () => {
  const { get, getLab, changeSettings, run, openFinding } = await runAudit();
  const { auditRun } = getLab();
  changeSettings({ seed: '2' });
  const running = run();
  openFinding({ lane: 0, index: 0 }, auditRun);
  await running;
  expect(getLab().replayed).not.toBeNull();
  lab.actions.set({ screen: 'audit' });
  expect(get().result).toMatchObject({ isComplete: true, lanes: [{ status: 'done' }, { status: 'done' }] });
});

test('an audit that a reload interrupted starts again', async () => {
  const { getLab, factory } = await runAudit();
  const { auditRun } = getLab();
  const lanes = auditRun.result.lanes.map((lane) => ({ ...lane, status: 'searching', findings: [] }));
  lab.actions.set({ auditRun: { ...auditRun, result: { ...auditRun.result, lanes, isComplete: false } } });
  const { state } = createAuditStore(lab, { factory });
  await waitUntil(() => expect(state.getState().result).toEqual(auditRun.result));
});

test("a scene's code runs only once it is trusted, and a change to it makes the result stale", async () => {
  const { get, getLab, changeSettings, run, factory } = await runAudit(async ({ amendScene }) =>
    amendScene({ algorithm: { code: STATIONARY_MOVEMENT } }),
  );
  const workerCount = factory.started.length;
  changeSettings({ under: 'own' });
  await run();
  expect(factory.started).toHaveLength(workerCount);
  lab.actions.set({ trustedCode: { code: STATIONARY_MOVEMENT } });
  await run();
  expect(get().result.lanes).toMatchObject([{ lane: { motion: 'own' }, status: 'done' }]);
  const code = `${STATIONARY_MOVEMENT} // fixed`;
  lab.actions.set({ scene: { ...getLab().scene, algorithm: { code } }, trustedCode: { code } });
  expect(get().changes).toEqual(['the code']);
});
