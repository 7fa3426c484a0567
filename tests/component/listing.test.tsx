import { readFileSync } from 'node:fs';
import { cleanup, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { afterEach, expect, test, vi } from 'vitest';
import Listing from '../../src/ui/listing/Listing.tsx';

afterEach(cleanup);

const findButton = (name) => screen.findByRole('button', { name }, { timeout: 60_000 });
const getText = (selector) => document.querySelector(selector).textContent.trim();

test('a listing steps, follows a moved box, and copies its source file', async () => {
  const user = userEvent.setup();
  render(<Listing id="box-test" />);
  await user.click(await findButton('Next'));
  expect(getText('[aria-current]')).toMatch(/^const left =/);
  expect(getText('.listing-values')).toMatch(/^left → 150/);
  await user.click(await findButton('Back'));
  expect(getText('.listing-values')).toMatch(/^right → 30/);

  await user.click(await findButton('Last step'));
  expect(getText('.listing-values')).toMatch(/^returns.depth → 30/);
  (await findButton(/^Box b/)).focus();
  await user.keyboard('{ArrowRight>6/}');
  expect(getText('.listing-values')).toMatch(/^returns → null/);
  await user.keyboard('{Shift>}{ArrowLeft}{/Shift}');
  expect(getText('.listing-result')).toContain('Push b right by 1.');
  // It stops at the edge of the picture.
  await user.keyboard('{ArrowRight>20/}');
  await findButton(/^Box b, at 250, 115/);

  await user.click(await findButton('Copy'));
  expect(await navigator.clipboard.readText()).toBe(readFileSync('src/listing/examples/box-test.ts', 'utf8'));

  vi.spyOn(navigator.clipboard, 'writeText').mockRejectedValue(new Error('Not allowed'));
  await user.click(await findButton('Copy'));
  expect(getText('output')).toContain('Use Download instead');
});

test('an unknown id lists the valid ids', () => {
  render(<Listing id="constructor" />);
  expect(screen.getByRole('alert').textContent).toMatch(/no listing “constructor”.*box-test/);
});
