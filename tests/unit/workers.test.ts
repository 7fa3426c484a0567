import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { Cancelled, TimedOut, WorkerClient } from '../../src/workers/client.ts';
import { InputError } from '../../src/support/input-error.ts';
import { LimitError } from '../../src/support/limits.ts';
import { LiveClient, TIMEOUT_MS } from '../../src/page-workers/live-client.ts';
import { createLocalHosts, createLocalWorkers, createRecordingWorkers } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = () => vi.advanceTimersByTimeAsync(10 * TIMEOUT_MS);

test('a timeout, a stop and a death each end the worker and fail its calls, and the next call starts another', async () => {
  const factory = createRecordingWorkers(() => {});
  const client = new WorkerClient(factory);
  const failure = (timeoutMs) => client.call((api) => api.wait(), timeoutMs).catch((error) => error);
  const late = failure(5);
  await pass();
  const stopped = [failure(), failure()];
  client.stop();
  const lost = failure();
  factory.started[2].kill('out of memory');
  expect(await late).toBeInstanceOf(TimedOut);
  for (const each of stopped) expect(await each).toBeInstanceOf(Cancelled);
  expect((await lost).message).toBe('its worker stopped (out of memory)');
  expect(factory.open).toBe(0);
});

test.each([
  [InputError, true],
  [LimitError, true],
  [TypeError, false],
])('a worker that throws %o: bad input is %s', async (Kind, isBadInput) => {
  const client = new WorkerClient(createLocalWorkers(() => ({ fail: () => Promise.reject(new Kind('no')) })));
  const error = await client.call((api) => api.fail()).catch((thrown) => thrown);
  expect([error.message, error instanceof InputError]).toEqual(['no', isBadInput]);
});

function start() {
  const workers = [];
  const factory = createRecordingWorkers((worker) => workers.push(worker));
  const client = new LiveClient(factory, {});
  client.setPlayback(true, 2);
  client.load('first', 0);
  return { client, workers };
}

test('a stuck worker is replaced, and the new one gets all that was meant for the new scene', async () => {
  const { client, workers } = start();
  await workers[0].page.onLoading(0);
  const [before, after] = [vi.fn(), vi.fn()];
  void client.call((host) => host.getRecording()).then(before);
  client.load('second', 1);
  void client.call((host) => host.seek(9)).then(after);
  await pass();
  expect(workers.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  expect(workers[1].calls).toEqual([
    ['setPlayback', true, 2],
    ['load', 'second', 1],
    ['seek', 9],
  ]);
  expect([before.mock.calls, after.mock.calls]).toEqual([[[undefined]], []]);
});

test('a worker that is slow to arrive, or slow over the scene that is wanted, is left alone', async () => {
  const { client, workers } = start();
  client.load('second', 1);
  await pass();
  await workers[0].page.onLoading(0);
  await workers[0].page.onLoading(1);
  await pass();
  expect(workers).toHaveLength(1);
});

test('commands keep their order, and a frame waits until the last has been taken', async () => {
  const frames = [];
  const onFrame = ({ epoch, frame }) => new Promise((take) => frames.push({ epoch, tick: frame.tick, take }));
  const client = new LiveClient(createLocalHosts(STOPPED_CLOCK), { onFrame });
  const scene = createTestScene({ generator: { count: 3 } });
  client.load(scene, 0);
  await pass();
  for (let n = 0; n < 3; n++) void client.call((host) => host.step());
  const recording = client.call((host) => host.getRecording());
  client.load(scene, 1);
  await pass();
  expect([(await recording).ticks, frames.length]).toEqual([3, 1]);
  frames[0].take();
  await pass();
  expect(frames).toMatchObject([{ epoch: 0 }, { epoch: 1, tick: 0 }]);
});
