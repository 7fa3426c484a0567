import { expect, test } from 'vitest';
import { DEFAULT_AUDIT } from '../../src/audit/result.ts';
import { AuditCoordinator } from '../../src/audit/coordinator.ts';
import { createAuditServices } from '../../src/audit/services.ts';
import { auditLane, createLevel, ROOM } from '../helpers/audits.ts';
import { createLocalWorkers } from '../helpers/workers.ts';

const scene = createLevel(ROOM, { lanes: ['discrete', 'swept', 'discrete'].map((motion) => ({ motion })) });

/** On a clock by which a worker reports after every twenty pauses. */
function createWorkers(change = (services) => services) {
  let time = 0;
  return createLocalWorkers(() => change(createAuditServices({ stepMs: 1, now: () => (time += 10) })));
}

test('each method is searched once, in a worker, with a growing map, and where it pauses changes nothing', async () => {
  const [factory, seen] = [createWorkers(), []];
  const options = { ...DEFAULT_AUDIT, steps: 1500 };
  const result = await new AuditCoordinator(scene, options, {
    factory,
    parallel: 2,
    onProgress: (each) => seen.push(each),
  }).run();
  expect([result.isComplete, factory.started.length, factory.open]).toEqual([true, 2, 0]);
  const direct = auditLane(scene, options).auditor.report();
  expect(direct.findings.length).toBeGreaterThan(0);
  for (const n of [0, 2]) expect(result.lanes[n]).toMatchObject(direct);
  const shares = seen.map(({ share }) => share);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
  expect(new Set(seen.map((each) => each.result.lanes[0].map.reached.length)).size).toBeGreaterThan(3);
});

test('built-in methods that run in sequence share a worker, and report what they do alone', async () => {
  const factory = createWorkers();
  const options = { ...DEFAULT_AUDIT, steps: 1500 };
  const { lanes } = await new AuditCoordinator(scene, options, { factory, parallel: 1 }).run();
  expect([factory.started.length, factory.open]).toEqual([1, 0]);
  expect(lanes[1]).toMatchObject(auditLane(scene, options, undefined, 1).auditor.report());
});

test('Cancel keeps what was found, and calls no goal unreachable', async () => {
  const factory = createWorkers();
  const withGoal = { ...scene, bodies: createLevel([...ROOM, 'G']).bodies };
  const onProgress = ({ result }) => result.lanes[0].findings.length > 0 && audit.cancel();
  const audit = new AuditCoordinator(withGoal, { ...DEFAULT_AUDIT, goals: ['goal'] }, { factory, onProgress });
  const { isComplete, lanes } = await audit.run();
  expect([isComplete, factory.open]).toEqual([false, 0]);
  expect(lanes.map(({ status, steps }) => [status, steps > 0])).toEqual([
    ['stopped', true],
    ['stopped', false],
    ['stopped', true],
  ]);
  expect(lanes[0].findings.length).toBeGreaterThan(0);
  expect(lanes[0].findings.map(({ kind }) => kind)).not.toContain('unreachable');
});

test("a user's code that never answers fails its own lane alone", async () => {
  const factory = createWorkers((services) => {
    let isOwn = false;
    return {
      async openAudit(given, lane, options) {
        isOwn = lane.motion === 'own';
        if (!isOwn) await services.openAudit(given, lane, options);
      },
      advanceAudit: (isCancelled) => (isOwn ? new Promise(() => {}) : services.advanceAudit(isCancelled)),
    };
  });
  const { after } = factory;
  factory.after = (ms, act) => after(ms / 100, act);
  const both = createLevel(ROOM, { lanes: [{ motion: 'own' }, { motion: 'swept' }] });
  const { lanes } = await new AuditCoordinator(both, { ...DEFAULT_AUDIT, steps: 200 }, { factory }).run();
  expect(lanes).toMatchObject([{ status: 'failed', error: expect.stringMatching(/endless loop/) }, { status: 'done' }]);
  expect(factory.open).toBe(0);
});
