import { createProbeExpression, listenForLeaks, startStaticServer } from '../helpers/sandbox-probes.ts';
import { expect, test } from './fixtures.ts';

const BROAD_PHASE = 'export default () => ({ findPairs: () => [] });';
const MOVEMENT = 'export default () => ({ move: (box, dx) => ({ x: box.x + dx, y: box.y }) });';

const CASES = [
  { name: 'a broad phase under Check', query: 'preset=tiny-scene', code: BROAD_PHASE, button: 'Check' },
  { name: 'a broad phase in a viewport', query: 'preset=tiny-scene', code: BROAD_PHASE, button: 'Show in a viewport' },
  {
    name: 'a broad phase in a benchmark',
    query: 'preset=tiny-scene',
    code: BROAD_PHASE,
    button: 'Benchmark it',
    tag: '@slow',
  },
  {
    name: 'a movement function in a viewport',
    query: 'preset=tile-platformer',
    code: MOVEMENT,
    button: 'Show in a viewport',
  },
  { name: 'an audit', query: 'preset=tile-platformer', code: MOVEMENT, button: 'Audit it', tag: '@slow' },
  { name: 'an exercise', query: 'guide=boxes', code: 'function overlaps() {}', button: 'Check', tag: '@slow' },
];

for (const { name, query, code, button, tag = [] } of CASES) {
  test(`${name} reaches neither storage nor the network, on a host with no headers`, { tag }, async ({ page }) => {
    using server = await startStaticServer();
    await page.goto(`${server.url}?${query}`);
    await page.evaluate(listenForLeaks);
    // Workers outlive their task, so that every probe settles.
    await page.evaluate(() => (HTMLIFrameElement.prototype.remove = () => {}));
    if (query.startsWith('preset')) await page.getByRole('link', { name: 'Code', exact: true }).click();
    await page.locator('.code-editor').getByRole('textbox').first().press('ControlOrMeta+a');
    await page.keyboard.insertText(
      `globalThis.probes ??= ${createProbeExpression(server.url)}.then(console.log);\n${code}`,
    );
    const report = page.waitForEvent('console', (message) => message.text().startsWith('succeeded'));
    await page.getByRole('button', { name: button, exact: true }).first().click();
    if (button === 'Show in a viewport') await page.getByRole('button', { name: 'Step', exact: true }).click();

    expect((await report).text()).toBe('succeeded: []');
    expect(server.probeRequests).toEqual([]);
    expect(await page.evaluate(() => window.leak)).toBeUndefined();
  });
}

test(
  'the same probes reach storage and the server from a worker outside the sandbox',
  { tag: '@slow' },
  async ({ page }) => {
    using server = await startStaticServer();
    await page.goto(`${server.url}?guide`);
    await page.evaluate(listenForLeaks);
    const script = `${createProbeExpression(server.url)}.then(postMessage)`;
    const report = await page.evaluate((text) => {
      const worker = new Worker(URL.createObjectURL(new Blob([text])));
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    }, script);
    expect(report).toBe(
      'succeeded: [indexedDB,caches,opfs,locks,fetch,xhr,import,importScripts,blobWorker,dataWorker]',
    );
    expect(server.probeRequests).toEqual(expect.arrayContaining(['/probe/webSocket', '/probe/eventSource', 'udp']));
    expect(await page.evaluate(() => window.leak)).toBe('leak');
  },
);

test('a sandboxed worker keeps the fine clock of a cross-origin isolated page', async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await lab.step(1);
  expect(await page.workers()[0].evaluate(() => [self.origin, self.crossOriginIsolated])).toEqual(['null', true]);
});
