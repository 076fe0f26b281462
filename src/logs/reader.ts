import { jsonBytes } from '../base/json.ts';
import { keepStart, SECRET_REACH, withoutOpenSecret, withWholeSecret } from './cuts.ts';
import type { LogFile } from './log-file.ts';

/** Also the longest line: a longer one is read in pieces. */
export const CHUNK_BYTES = 256 * 1024;
/** One read looks through no more than this, so that a search of a huge log still answers at once. */
const SEARCH_BYTES = 32 * 1024 * 1024;

export interface LogQuery {
  lines: number;
  contains?: string;
  maxBytes: number;
}

export interface LogPage {
  /** Not masked. */
  lines: string[];
  /** The offset to go on from. */
  end: number;
  more: boolean;
  /** What was left out, in words. */
  notes: string[];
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
  readonly #matches: (line: string) => boolean;
  #left: number;

  constructor(
    private readonly file: LogFile,
    private readonly query: LogQuery,
  ) {
    this.#matches = matcher(query.contains);
    this.#left = query.maxBytes;
  }

  /** Decoding many lines at once is far quicker, so a search tries a whole chunk before its lines. */
  mayWant(bytes: Buffer): boolean {
    return !this.query.contains || this.#matches(this.file.text(bytes));
  }

  /** False if the line matches and there is no room for it. A read may begin or end within a line. */
  take(bytes: Buffer, { before = '', isOpen = false } = {}): boolean {
    const text = this.file.text(bytes);
    if (!this.#matches(text)) return true;

    const resumed = before ? withWholeSecret(before, text) : text;
    const whole = isOpen ? withoutOpenSecret(resumed) : resumed;
    if (this.lines.length >= this.query.lines || (this.lines.length > 0 && jsonBytes(whole) > this.#left))
      return false;

    const line = keepStart(whole, this.#left);
    if (line !== whole) this.notes.push(`A line of ${bytes.length} bytes was shortened.`);
    this.#left -= jsonBytes(line);
    this.lines.push(line);
    return true;
  }
}

/** The end of what the line at `offset` has before it. */
function lineBefore(file: LogFile, offset: number): string {
  const text = file.text(file.read(Math.max(file.first, offset - 2 * SECRET_REACH), offset));
  return text.slice(text.lastIndexOf('\n') + 1);
}

export function readLogFrom(file: LogFile, offset: number, query: LogQuery): LogPage {
  const collector = new Collector(file, query);
  const width = file.newline.length;
  let end = offset;
  const page = (more: boolean): LogPage => ({ lines: collector.lines, end, more, notes: collector.notes });

  while (end < file.end && end - offset < SEARCH_BYTES) {
    const chunk = file.read(end, end + CHUNK_BYTES);
    const last = file.lastNewline(chunk, chunk.length);
    const before = lineBefore(file, end);

    if (last === -1) {
      const piece = file.wholeCharacters(chunk);
      const isOpen = chunk.length < CHUNK_BYTES;
      // A line still being written may match once it is whole.
      if (piece.length === 0 || (isOpen && !collector.mayWant(piece))) return page(false);
      if (!collector.take(piece, { before, isOpen: true })) return page(true);
      end += piece.length;
    } else if (collector.mayWant(chunk)) {
      for (let start = 0; start <= last; ) {
        const newline = file.nextNewline(chunk, start);
        if (!collector.take(chunk.subarray(start, newline), start === 0 ? { before } : {})) return page(true);
        end += newline + width - start;
        start = newline + width;
      }
    } else end += last + width;
  }
  return page(end < file.end);
}

/** The last lines that lie after `floor`. */
export function readLogTail(file: LogFile, floor: number, query: LogQuery): LogPage {
  const collector = new Collector(file, query);
  const width = file.newline.length;

  const ending = Math.max(floor, file.align(file.end - 16));
  const lastBytes = file.wholeCharacters(file.read(ending, file.end));
  const end = ending + lastBytes.length;
  const page = (): LogPage => ({
    lines: collector.lines.reverse(),
    end,
    more: false,
    notes: collector.notes,
  });
  let until = lastBytes.subarray(-width).equals(file.newline) ? end - width : end;

  while (until > floor && end - until < SEARCH_BYTES) {
    const from = Math.max(floor, until - CHUNK_BYTES);
    const chunk = file.read(from, until);
    if (chunk.length === 0) return page();

    const firstNewline = from > floor ? file.nextNewline(chunk, 0) : -1;
    until = from + Math.max(0, firstNewline);
    if (!collector.mayWant(chunk)) continue;

    for (let stop = chunk.length; stop > firstNewline; ) {
      const newline = file.lastNewline(chunk, stop);
      if (
        !collector.take(chunk.subarray(newline === -1 ? 0 : newline + width, stop), {
          isOpen: from + stop === end,
        })
      ) {
        collector.notes.push(
          `Only the last ${collector.lines.length} lines fit the size cap; read the rest from cursor 0.`,
        );
        return page();
      }
      if (collector.lines.length >= query.lines) return page();
      stop = newline;
    }
  }
  if (until > floor)
    collector.notes.push(`Only the last ${end - until} bytes were searched; search the rest from cursor 0.`);
  return page();
}
