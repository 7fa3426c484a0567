// Installs the locked dependencies if any is missing.
import { spawnSync, type StdioOptions } from 'node:child_process';

const runNpm = (command: string, stdio: StdioOptions): number =>
  spawnSync(`npm ${command} --include=dev`, { shell: true, stdio }).status ?? 1;

if (runNpm('ls', 'ignore') !== 0) process.exit(runNpm('ci --ignore-scripts', 'inherit'));
