/** All file output of the commands. It never replaces an input or leaves a partial file. */
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, extname, isAbsolute, sep } from 'node:path';
import { FILE_FORMATS, type FileFormat } from '../charts/experiments/formats.ts';
import { InputError } from '../support/input-error.ts';
import { findInput, getFileId, getStats } from './input-files.ts';
import { printError } from './output.ts';
import { formatWriteError } from './write-error.ts';

/** Throws an InputError if `writeOutputFile` would, given the inputs read so far. Call it before any long work. */
export function checkWritable(path: string, flag = '--out'): void {
  if (path === '') throw new InputError(`${flag}: expected the name of a file, found nothing`);
  if (path.startsWith('-'))
    throw new InputError(
      `${flag}: expected the name of a file, found ${path}. For a file of that name, write ./${path}`,
    );
  const argument = `${flag} ${path}`;
  if (path.endsWith('/') || path.endsWith(sep)) throw new InputError(`${argument}: expected a file, found a directory`);
  withWriteErrorContext(argument, () => {
    const stats = getStats(path);
    if (stats?.isDirectory()) throw new InputError(`${argument}: expected a file, found a directory`);
    const input = stats && findInput(stats);
    if (input) throw new InputError(`${argument} would replace ${input}, which this command reads`);
    if (stats && findStandardStream(stats)) return;
    if (stats) fs.accessSync(path, fs.constants.W_OK);
    if (!stats || stats.isFile()) fs.accessSync(dirname(followLinks(path)), fs.constants.W_OK);
  });
}

/** Returns the format for the extension of `path`, after checking that `path` is writable. */
export function getOutputFormat(path: string): FileFormat {
  return matchOutputFormat(path, FILE_FORMATS);
}

/** As `getOutputFormat`, for a command that writes `formats`. */
export function matchOutputFormat<Format extends string>(path: string, formats: readonly Format[]): Format {
  checkWritable(path);
  const format = formats.find((candidate) => `.${candidate}` === extname(path).toLowerCase());
  if (!format) throw new InputError(`--out ${path}: expected a name that ends in one of .${formats.join(', .')}`);
  return format;
}

/** Creates the directory `path`, the value of `flag`, unless it exists. */
export function ensureDirectory(path: string, flag: string): void {
  if (path === '' || path.startsWith('-'))
    throw new InputError(`${flag}: expected the name of a directory, found ${path || 'nothing'}`);
  withWriteErrorContext(`${flag} ${path}`, () => {
    if (getStats(path)?.isDirectory() === false)
      throw new InputError(`${flag} ${path}: expected a directory, found a file`);
    fs.mkdirSync(path, { recursive: true });
    fs.accessSync(path, fs.constants.W_OK);
  });
}

export function writeOutputFile(path: string, content: string | Uint8Array, flag = '--out'): void {
  checkWritable(path, flag);
  withWriteErrorContext(`${flag} ${path}`, () => {
    const stats = getStats(path);
    const stream = stats && findStandardStream(stats);
    if (stream) return void stream.write(content);
    // A device or a pipe cannot be replaced.
    if (stats && !stats.isFile()) fs.writeFileSync(path, content);
    else replaceAtomically(followLinks(path), content, stats && Number(stats.mode));
    printError(`Wrote ${path}`);
  });
}

/** For `/dev/stdout`, which may lead to a file that the shell holds open. */
function findStandardStream(stats: fs.BigIntStats): NodeJS.WriteStream | undefined {
  return [process.stdout, process.stderr].find(
    ({ fd }) => getFileId(fs.fstatSync(fd, { bigint: true })) === getFileId(stats),
  );
}

/** Unlike `realpath`, it follows a link to a file that does not exist yet. */
export function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = fs.readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : dirname(path) + sep + target);
}

/**
 * The write-file-atomic package is not used: it ignores a partial write to a full disk and renames the truncated file.
 */
export function replaceAtomically(path: string, content: string | Uint8Array, mode: number | undefined): void {
  const temporaryPath = `${dirname(path)}${sep}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(temporaryPath, content, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) fs.chmodSync(temporaryPath, mode);
    fs.renameSync(temporaryPath, path);
  } finally {
    fs.rmSync(temporaryPath, { force: true });
  }
}

export function withWriteErrorContext<T>(argument: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(formatWriteError(argument, error as NodeJS.ErrnoException));
  }
}
