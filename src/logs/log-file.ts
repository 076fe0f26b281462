import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import stripAnsi from 'strip-ansi';

/** A position is known again by this many bytes before it. Inodes are no help: they are reused. */
const CHECK_BYTES = 2048;
/** A smaller file was never trimmed, so its head need not be read. */
const TRIMMED_BYTES = 1024 * 1024;
const LONGEST_CHARACTER = 4;
const NEWLINES: Record<string, Buffer> = { 'utf-16le': Buffer.of(10, 0), 'utf-16be': Buffer.of(0, 10) };

/** A place in a log, with what it takes to notice that the log has been rewritten since. */
export interface Position {
  offset: number;
  check: string;
  /** The file's time, if nobody was writing it. With it, even a rewrite with the same text shows. */
  modified?: number;
}

/** Where each log stood, by path. A log that is not in it is read from the launch on. */
export type Positions = Readonly<Record<string, Position>>;

/** The first line of a trimmed log. Its length is fixed, so that the next trim can replace it. */
export const trimNotice = (dropped: number): string =>
  `[GABS dropped the oldest ${String(dropped).padStart(15)} bytes of this log, and any line written during the cut.]\n`;

/**
 * One log, as of the last `look`. An offset counts all that was ever written, so a trim does not move it.
 * A file that is missing or cannot be opened is empty.
 */
export class LogFile {
  /** The offset of the first byte that is still there. */
  first = 0;
  end = 0;
  exists = false;
  modified = 0;
  /** Why the last read failed, if it did. */
  problem: string | undefined;
  readonly newline: Buffer;

  readonly #decoder: TextDecoder;
  #latest: Position | undefined;

  constructor(
    readonly path: string,
    readonly encoding = 'utf-8',
  ) {
    this.#decoder = new TextDecoder(encoding);
    this.newline = NEWLINES[this.#decoder.encoding] ?? Buffer.of(10);
    this.look();
  }

  /** Costs one `stat` unless the file has changed. */
  look(): this {
    const stats = fileStats(this.path);
    const { size = 0, mtimeMs = 0 } = stats ?? {};
    this.exists = stats !== undefined;
    if (size === this.end - this.first && mtimeMs === this.modified) return this;

    this.#latest = undefined;
    this.modified = mtimeMs;
    this.first = 0;
    this.end = size;
    if (size >= TRIMMED_BYTES) {
      const noticeBytes = trimNotice(0).length * this.newline.length;
      const dropped = /^\[GABS dropped the oldest +(\d+) bytes/.exec(this.decode(this.read(0, noticeBytes)));
      this.first = dropped ? Number(dropped[1]) - noticeBytes : 0;
      this.end += this.first;
    }
    return this;
  }

  read(from: number, until: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(until, this.end) - from));
    if (bytes.length === 0) return bytes;

    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path, 'r');
      this.problem = undefined;
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, from - this.first));
    } catch (error) {
      this.problem = `${this.path} cannot be read (${(error as NodeJS.ErrnoException).code}).`;
      return Buffer.alloc(0);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  decode(bytes: Buffer): string {
    // Unless it streams, Node 20 reads windows-1252 as Latin-1.
    return this.#decoder.decode(bytes, { stream: true }) + this.#decoder.decode();
  }

  /** As a terminal would show it. Secrets are still in it. */
  text(bytes: Buffer): string {
    return stripAnsi(this.decode(bytes)).replace(/(?<!\r)\r+(?=\n|$)/g, '');
  }

  /** `bytes` without a last character that is not all there. */
  wholeCharacters(bytes: Buffer): Buffer {
    for (let length = bytes.length; length >= Math.max(0, bytes.length - LONGEST_CHARACTER); length--) {
      this.#decoder.decode(bytes.subarray(0, length), { stream: true });
      if (this.#decoder.decode() === '') return bytes.subarray(0, length);
    }
    return bytes;
  }

  /** The first line end at or after `from`, or -1. `bytes` must begin at a character. */
  nextNewline(bytes: Buffer, from: number): number {
    let at = bytes.indexOf(this.newline, from);
    while (at > 0 && at % this.newline.length !== 0) at = bytes.indexOf(this.newline, at + 1);
    return at;
  }

  /** The last line end that begins before `before`, or -1. */
  lastNewline(bytes: Buffer, before: number): number {
    let at = before > 0 ? bytes.lastIndexOf(this.newline, before - 1) : -1;
    while (at > 0 && at % this.newline.length !== 0) at = bytes.lastIndexOf(this.newline, at - 1);
    return at;
  }

  /** The nearest offset, going back, at which a code unit begins. */
  align(offset: number): number {
    return offset - (offset % this.newline.length);
  }

  position(offset = this.align(this.end)): Position {
    if (offset === this.#latest?.offset) return this.#latest;

    const before = this.read(Math.max(this.first, offset - CHECK_BYTES), offset);
    const position = { offset, check: createHash('sha1').update(before).digest('hex').slice(0, 12) };
    if (offset === this.align(this.end)) this.#latest = position;
    return position;
  }

  /** Where to go on from, or nothing if the file no longer holds what lay before the position. */
  resume({ offset, check, modified }: Position): number | undefined {
    if (offset === 0 || (this.first > 0 && offset < this.first + CHECK_BYTES))
      return Math.max(offset, this.first);
    if (offset > this.end || (offset === this.end && (modified ?? this.modified) !== this.modified))
      return undefined;
    return this.position(offset).check === check ? offset : undefined;
  }
}

function fileStats(path: string): Stats | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}
