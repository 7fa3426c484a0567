/** The whole page on a real lab, which runs in this thread instead of a worker. There is no WebGL here. */
import '@testing-library/jest-dom/vitest';
import { act, cleanup, render, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { afterEach, expect, test, vi } from 'vitest';
import { createLabStore } from '../../src/store/store.ts';
import { App } from '../../src/ui/App.tsx';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createLocalHosts } from '../helpers/workers.ts';
import { createBox } from '../helpers/shapes.ts';

vi.mock('../../src/page-workers/import-client.ts', async () => {
  const { Importer } = await import('../../src/page-workers/importer.ts');
  return {
    startImporter() {
      const importer = new Importer();
      return { run: async (task) => task(importer), close() {} };
    },
  };
});

const WAIT_OPTIONS = { timeout: 30_000 };
let store;
afterEach(() => {
  cleanup();
  store.close();
});

async function openLab(preset) {
  const factory = createLocalHosts({ now: () => performance.now(), stepMs: 0.005 }, act);
  store = createLabStore(factory, createMemoryStorage(), { preset, playing: false });
  store.actions.set({ isDrawerOpen: true });
  render(<App store={store} />);
  await screen.findByText(/algorithms? found/, {}, WAIT_OPTIONS);
  return { user: userEvent.setup(), workers: factory.started };
}

const getLane = (name) => within(screen.getByRole('region', { name }));
const readCount = (name, count) =>
  screen.getByRole('region', { name }).querySelector(`[data-count=${count}]`)?.textContent;
const countViewports = () => screen.getAllByRole('figure', { name: /^Viewport/ }).length;
const waitForTick = (tick) =>
  waitFor(() => expect(screen.getByTestId('tick')).toHaveTextContent(`tick ${tick}`), WAIT_OPTIONS);
const uploadFile = (user, name, text) => user.upload(screen.getByLabelText('Scene file'), new File([text], name));

test('without WebGL it shows a notice, and still steps and restarts by keyboard', async () => {
  const { user } = await openLab('bullet-through-wall');
  expect(screen.getByRole('alert')).toHaveTextContent('WebGL 2 is not available');
  await user.keyboard('.');
  expect(await getLane('Discrete').findByText('Passed through the wall')).toBeVisible();
  await user.keyboard('r');
  await waitForTick(0);
});

test('a lesson reveals its answer only after a prediction, and the next lesson resets the form', async () => {
  const { user } = await openLab('bullet-through-wall');
  await user.click(screen.getByRole('button', { name: 'Show answer' }));
  expect(screen.queryByText(/Only the swept test and the ray/)).toBeNull();
  await user.type(screen.getByRole('textbox', { name: 'Your prediction' }), 'all four{Enter}');
  expect(screen.getByText('You predicted: all four')).toBeVisible();
  expect(screen.getByText(/Only the swept test and the ray/)).toBeVisible();
  await user.click(screen.getByRole('button', { name: /^Next lesson/ }));
  expect(screen.getByRole('textbox', { name: 'Your prediction' })).toHaveValue('');
});

test('a motion lane keeps its outcome while its body is selected', async () => {
  const { user } = await openLab('bullet-through-wall');
  await user.keyboard('.b');
  await waitFor(() => expect(store.state.getState().frame.traceTarget).not.toBeNull(), WAIT_OPTIONS);
  expect(await getLane('Discrete').findByText('Passed through the wall')).toBeVisible();
});

test('viewports are added, maximised and removed, down to the last', async () => {
  const { user } = await openLab('rotated-boxes');
  await user.click(screen.getByRole('button', { name: 'Add viewport' }));
  expect(countViewports()).toBe(3);
  await user.click(screen.getByRole('button', { name: 'Maximise SAT' }));
  expect(countViewports()).toBe(1);
  await user.click(screen.getByRole('button', { name: 'Remove SAT' }));
  await user.click(screen.getAllByRole('button', { name: /^Remove/ })[0]);
  expect(screen.getByRole('button', { name: /^Remove/ })).toBeDisabled();
});

test('an option slider changes the test count but not the pairs, and a generator slider changes the scene', async () => {
  const { user } = await openLab('swarm-with-giants');
  const [tests, pairs] = ['boxTests', 'pairs'].map((count) => readCount('Uniform grid', count));
  act(() => getLane('Uniform grid').getByRole('slider', { name: 'Cell size' }).focus());
  await user.keyboard('{End}');
  await waitFor(() => expect(readCount('Uniform grid', 'boxTests')).not.toBe(tests));
  expect(readCount('Uniform grid', 'pairs')).toBe(pairs);

  act(() => screen.getByRole('slider', { name: 'Bodies' }).focus());
  await user.keyboard('{ArrowRight}');
  await waitFor(() => expect(readCount('BVH', 'possible')).toBe('179,700'));
});

test('an invalid file is reported, and the open scene stays', async () => {
  const { user } = await openLab('rotated-boxes');
  await uploadFile(user, 'level.json', '{"version":1,"gravity":[0,"down"]}');
  expect(
    await screen.findByText(
      'level.json was not opened: gravity[1]: expected a number, found "down".',
      {},
      WAIT_OPTIONS,
    ),
  ).toBeVisible();
  expect(screen.getByRole('button', { name: /All presets/ })).toHaveTextContent('Rotated boxes');
});

test('a scene with too many pairs is rejected, and the previous scene is restored', async () => {
  const { user } = await openLab('rotated-boxes');
  await uploadFile(
    user,
    'heap.json',
    JSON.stringify({ version: 1, bodies: Array.from({ length: 6400 }, () => ({ shape: createBox(0, 0, 1, 1) })) }),
  );
  expect(await screen.findByText(/20,000,000 pairs/, {}, WAIT_OPTIONS)).toBeVisible();
  await waitFor(() => expect(readCount('SAT', 'possible')).toBe('378'), WAIT_OPTIONS);
});

test('a worker that crashes repeatedly is restarted once, and then waits for the user', async () => {
  const { user, workers } = await openLab('rotated-boxes');
  workers[0].kill('out of memory');
  workers[1].kill('out of memory');
  expect(screen.getByText(/stopped again \(out of memory\)/)).toBeVisible();
  expect(workers).toHaveLength(2);
  await user.keyboard('r.');
  await waitForTick(1);
});

test('Shift and a pan key move the selected body, and not the view', async () => {
  const { user } = await openLab('rotated-boxes');
  await user.keyboard('b');
  const { camera, selected } = store.state.getState();
  const readSelectedX = () => store.state.getState().frame.worlds.map(({ id, x }) => x[id.indexOf(selected.id)])[0];
  const before = readSelectedX();
  await user.keyboard('{Shift>}L{/Shift}');
  await waitFor(() => expect(readSelectedX()).toBeGreaterThan(before), WAIT_OPTIONS);
  expect(store.state.getState().camera).toBe(camera);
});

test('a listbox opens by keyboard at its selected option, and restores the focus', async () => {
  const { user } = await openLab('rotated-boxes');
  const speed = screen.getByRole('combobox', { name: 'Playback speed' });
  act(() => speed.focus());
  await user.keyboard('{Enter}');
  await waitFor(() => expect(screen.getByRole('option', { name: '1×' })).toHaveFocus(), WAIT_OPTIONS);
  await user.keyboard('{ArrowDown}');
  await waitFor(() => expect(screen.getByRole('option', { name: '2×' })).toHaveFocus(), WAIT_OPTIONS);
  await user.keyboard('{Enter}');
  expect(store.state.getState().speed).toBe(2);
  await waitFor(() => expect(speed).toHaveFocus(), WAIT_OPTIONS);
});
