import { GabsError } from '../../base/errors.ts';
import { parseGameJson, toJson } from '../../base/json.ts';
import { LIMITS, mebibytes } from '../../base/limits.ts';

const MAX_HEADER_BYTES = 8192;
const MAX_QUEUED_HEADERS = 1024;
const HEADER_START = 'content-';

/**
 * Lib.GAB counts characters where it should count bytes, so everything is escaped to ASCII.
 * Its oldest version hangs unless another header follows Content-Length.
 */
export function encodeFrame(json: string): string {
  const body = json.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `Content-Length: ${body.length}\r\nContent-Type: application/json\r\n\r\n${body}`;
}

export interface FrameListener {
  message(value: unknown): void;
  /** A whole frame that is not JSON. */
  unreadable?(text: string): void;
  /** Something was wrong, but the stream goes on. */
  irregular?(what: 'interleaved' | 'unparseable' | 'no-content-type'): void;
}

const garbled = (why: string): GabsError =>
  new GabsError('connection_lost', `The game sent a garbled frame: ${why}.`);

/**
 * Turns bytes into messages. Lib.GAB writes header and body separately and unlocked, so several
 * headers may precede their bodies, in any order; each body takes the announced length that parses.
 */
export class FrameReader {
  #buffer: Buffer = Buffer.alloc(0);
  #start = 0;
  #end = 0;
  /** Announced lengths that have no body yet, shortest first. */
  readonly #lengths: number[] = [];
  /** How many of them the body now at the front has already failed to parse with. */
  #tried = 0;

  constructor(private readonly listener: FrameListener) {}

  /** Throws a GabsError when the stream cannot be followed any further. */
  push(chunk: Buffer): void {
    this.#append(chunk);
    while (this.#start < this.#end && this.#advance());
  }

  #append(chunk: Buffer): void {
    const held = this.#end - this.#start;
    if (held === 0) {
      [this.#buffer, this.#start, this.#end] = [chunk, 0, chunk.length];
      return;
    }
    if (this.#end + chunk.length > this.#buffer.length) {
      // Room for the whole announced body at once, so that a large one is copied only once.
      const grown = Buffer.allocUnsafe(Math.max(held, this.#lengths.at(-1) ?? 0) + chunk.length + 65_536);
      this.#buffer.copy(grown, 0, this.#start, this.#end);
      [this.#buffer, this.#start, this.#end] = [grown, 0, held];
    }
    this.#end += chunk.copy(this.#buffer, this.#end);
  }

  #peek(bytes: number): string {
    return this.#buffer.toString('latin1', this.#start, Math.min(this.#end, this.#start + bytes));
  }

  #consume(bytes: number): void {
    this.#start += bytes;
    this.#tried = 0;
    if (this.#start === this.#end) [this.#buffer, this.#start, this.#end] = [Buffer.alloc(0), 0, 0];
  }

  #advance(): boolean {
    if (this.#lengths.length === 0) return this.#readHeader();

    const front = this.#peek(HEADER_START.length).toLowerCase();
    if (!HEADER_START.startsWith(front)) return this.#readBody();
    return front === HEADER_START && this.#readHeader();
  }

  #readHeader(): boolean {
    // Nearly every header fits the short look, which spares decoding kilobytes of body.
    const header = /^\s*(\S.*?)\r?\n\r?\n/s;
    const match = header.exec(this.#peek(128)) ?? header.exec(this.#peek(MAX_HEADER_BYTES));
    if (!match) {
      if (this.#end - this.#start >= MAX_HEADER_BYTES) throw garbled('its header never ends');
      if (/^\s*[{[]/.test(this.#peek(16))) throw garbled('JSON stands where a header should be');
      return false;
    }

    const [whole, lines = ''] = match;
    const digits = /^content-length:[ \t]*(\d+)[ \t]*$/im.exec(lines)?.[1];
    if (digits === undefined) throw garbled(`no valid Content-Length in ${toJson(lines.slice(0, 80))}`);

    const length = Number(digits);
    if (length > LIMITS.frameBytes) {
      const limit = mebibytes(LIMITS.frameBytes);
      throw new GabsError(
        'too_large',
        `The game announced a frame of ${length} bytes; the limit is ${limit}. Ask for less.`,
      );
    }
    if (this.#lengths.length >= MAX_QUEUED_HEADERS) throw garbled('headers keep coming without bodies');
    if (this.#lengths.length > 0) this.listener.irregular?.('interleaved');
    if (!/^content-type:/im.test(lines)) this.listener.irregular?.('no-content-type');

    this.#consume(whole.length);
    if (length > 0) this.#lengths.push(length);
    this.#lengths.sort((a, b) => a - b);
    return true;
  }

  #readBody(): boolean {
    for (; this.#tried < this.#lengths.length; this.#tried++) {
      const length = this.#lengths[this.#tried] as number;
      if (length > this.#end - this.#start) return false;

      const value = this.#parse(length);
      if (value === undefined) continue;
      this.#lengths.splice(this.#tried, 1);
      this.#consume(length);
      this.listener.message(value);
      return true;
    }

    if (this.#lengths.length > 1) throw garbled('no announced length fits its body');
    const length = this.#lengths.pop() as number;
    const text = this.#text(length);
    this.#consume(length);
    this.listener.irregular?.('unparseable');
    this.listener.unreadable?.(text);
    return true;
  }

  #text(length: number): string {
    return this.#buffer.toString('utf8', this.#start, this.#start + length);
  }

  #parse(length: number): unknown {
    try {
      return parseGameJson(this.#text(length));
    } catch {
      return undefined;
    }
  }
}
