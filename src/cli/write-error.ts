const ERROR_DESCRIPTIONS: Record<string, string> = {
  ENOENT: 'its directory does not exist',
  ENOTDIR: 'a part of its path is not a directory',
  ENOSPC: 'the disk is full',
};

export function formatWriteError(name: string, { code = '' }: NodeJS.ErrnoException): string {
  return `${name}: cannot be written (${ERROR_DESCRIPTIONS[code] ?? code})`;
}
