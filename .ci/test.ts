/** `npm test`. The static checks keep one core busy, so the build and the unit tests run in parallel with them. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Resolves to whether `command` exited with code 0. */
async function runCommand(command: string): Promise<boolean> {
  const [code] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'close');
  return code === 0;
}

const stages = ['npm run check', 'npm run build && vitest run --project=!slow'];
const passed = await Promise.all(stages.map(runCommand));
const failed = stages.filter((_, index) => !passed[index]);
// The output of a failed check may have scrolled away by now.
for (const stage of failed) console.error(`Failed: ${stage}`);
// The browser tests depend on real time, so nothing runs in parallel with them.
if (
  failed.length > 0 ||
  !(await runCommand('playwright test --project Chromium --project Firefox --pass-with-no-tests'))
)
  process.exitCode = 1;
