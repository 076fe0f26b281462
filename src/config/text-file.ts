import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { type ErrorCode, GabsError } from '../base/errors.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';

/** Reads a file that a person wrote: the config, a scenario or goals. */
export function readUserFile(path: string, code: ErrorCode): Buffer {
  const stats = statSync(path);
  if (!stats.isFile()) throw new GabsError(code, `${path} is not a regular file.`);
  if (stats.size > LIMITS.fileBytes) {
    throw new GabsError(
      code,
      `${path} is too large: the limit is ${mebibytes(LIMITS.fileBytes)}. Make it smaller.`,
    );
  }
  return readFileSync(path);
}

/** The text without its BOM. Anything but UTF-8 is refused, since a guess could change a path. */
export function decodeUserFile(path: string, bytes: Buffer, code: ErrorCode): string {
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) && !text.includes('\0')) return text;

  const { line, column } = locator(text)(text.search(/[\0\uFFFD]/));
  throw new GabsError(
    code,
    `${path}, line ${line}: the file is not UTF-8 (it may be UTF-16 or a Windows code page). Save it as UTF-8.`,
    { line, column },
  );
}

export interface Position {
  line: number;
  column: number;
}

/** Maps offsets in `text` to lines and columns, both counted from 1. */
export function locator(text: string): (offset: number) => Position {
  const starts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length)];

  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] as number) + 1 };
  };
}
