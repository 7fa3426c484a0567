/** Source locations in messages about user code. */

/** `file` is set only for code of several files. */
export interface SourceLocation {
  file?: string;
  line: number;
}

export function prefixLocation(location: SourceLocation | undefined, message: string): string {
  if (!location) return message;
  return `${location.file === undefined ? '' : `in ${location.file}, `}line ${location.line}: ${message}`;
}

/** The inverse of `prefixLocation`, for a message that may have been prefixed again. */
export function parseLocation(message: string): SourceLocation | undefined {
  const match = /(?:\bin ([^,]+), )?\bline (\d+): /.exec(message);
  return match ? { file: match[1], line: Number(match[2]) } : undefined;
}
