import { jsonBytes } from '../../base/json.ts';
import { statOrNothing } from '../programs.ts';
import { cleanLogText, logSize, readBytes } from './files.ts';

const CHUNK_BYTES = 256 * 1024;
/** One read looks through no more than this, so that a search of a huge log still answers at once. */
const SEARCH_BYTES = 32 * 1024 * 1024;
const NEWLINE = 0x0a;
const TAGS = 1000;

export interface LogQuery {
  lines: number;
  contains?: string;
  maxBytes: number;
}

export interface LogPage {
  lines: string[];
  /** The byte offset to go on from. */
  end: number;
  more: boolean;
  /** What was left out, in words. */
  notes: string[];
}

/** A cursor is an offset tagged with its file, so that one from an earlier launch is noticed. */
const tagOf = (path: string): number => ((statOrNothing(path)?.ino ?? 0) % (TAGS - 1)) + 1;

export const toCursor = (path: string, offset: number): number =>
  offset === 0 ? 0 : offset * TAGS + tagOf(path);

/** Nothing if the cursor belongs to another file, or the file has been cut since. */
export function fromCursor(path: string, cursor: number): number | undefined {
  const offset = Math.floor(cursor / TAGS);
  return cursor === 0 || (cursor % TAGS === tagOf(path) && offset <= logSize(path)) ? offset : undefined;
}

/** A needle in lower case matches any case. */
function matcher(needle: string | undefined): (line: string) => boolean {
  if (!needle) return () => true;
  return needle === needle.toLowerCase()
    ? (line) => line.toLowerCase().includes(needle)
    : (line) => line.includes(needle);
}

/** Collects matching lines until the count or the byte budget is reached. */
class Collector {
  readonly lines: string[] = [];
  readonly notes: string[] = [];
  readonly matches: (line: string) => boolean;
  #left: number;

  constructor(private readonly query: LogQuery) {
    this.matches = matcher(query.contains);
    this.#left = query.maxBytes;
  }

  /** False if the line matches and there is no room for it. */
  take(bytes: Buffer): boolean {
    let line = cleanLogText(bytes.toString());
    if (!this.matches(line)) return true;
    if (this.lines.length >= this.query.lines || (this.lines.length > 0 && jsonBytes(line) > this.#left))
      return false;

    if (jsonBytes(line) > this.#left) {
      this.notes.push(`A line of ${bytes.length} bytes was shortened.`);
      while (line.length > 1 && jsonBytes(`${line}…`) > this.#left)
        line = line.slice(0, Math.floor(line.length * 0.9));
      line += '…';
    }
    this.#left -= jsonBytes(line);
    this.lines.push(line);
    return true;
  }
}

export function readLogFrom(path: string, offset: number, query: LogQuery): LogPage {
  const size = logSize(path);
  const collector = new Collector(query);
  let end = offset;
  const page = (more: boolean): LogPage => ({ lines: collector.lines, end, more, notes: collector.notes });

  while (end < size && end - offset < SEARCH_BYTES) {
    const chunk = readBytes(path, end, Math.min(CHUNK_BYTES, size - end));
    if (chunk.length === 0) break;
    const isLast = end + chunk.length >= size;

    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      if (newline === -1 && start > 0 && !isLast) break;

      const line = chunk.subarray(start, newline === -1 ? chunk.length : newline);
      // A line still being written may match once it is whole.
      if (newline === -1 && isLast && !collector.matches(cleanLogText(line.toString()))) return page(false);
      if (!collector.take(line)) return page(true);

      const taken = line.length + (newline === -1 ? 0 : 1);
      start += taken;
      end += taken;
    }
  }
  return page(end < size);
}

export function readLogTail(path: string, query: LogQuery): LogPage {
  const size = logSize(path);
  const collector = new Collector(query);
  const page = (): LogPage => ({
    lines: collector.lines.reverse(),
    end: size,
    more: false,
    notes: collector.notes,
  });
  let until = size > 0 && readBytes(path, size - 1, 1)[0] === NEWLINE ? size - 1 : size;

  while (until > 0 && size - until < SEARCH_BYTES) {
    const from = Math.max(0, until - CHUNK_BYTES);
    const chunk = readBytes(path, from, until - from);
    if (chunk.length === 0) break;

    for (let stop = chunk.length; stop >= 0; ) {
      const newline = stop === 0 ? -1 : chunk.lastIndexOf(NEWLINE, stop - 1);
      if (newline === -1 && stop < chunk.length && from > 0) break;

      if (!collector.take(chunk.subarray(newline + 1, stop))) {
        collector.notes.push(
          `Only the last ${collector.lines.length} lines fit the size cap; read the rest from cursor 0.`,
        );
        return page();
      }
      if (collector.lines.length >= query.lines) return page();
      until = from + Math.max(0, newline);
      stop = newline;
    }
  }
  if (until > 0)
    collector.notes.push(`Only the last ${size - until} bytes were searched; search the rest from cursor 0.`);
  return page();
}
