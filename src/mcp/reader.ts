import { LIMITS } from '../base/limits.ts';
import { type Parsed, parseMessage, refuseHeader, refuseOversize } from './messages.ts';

const NEWLINE = 0x0a;
const END_BYTES = 256;

/**
 * Turns stdin's bytes into messages, in linear time and bounded memory. They come one a line, or, from
 * scripts written for Go GABS, each after a Content-Length header and a blank line.
 */
export class MessageReader {
  /** Whether the first message had a header. */
  isFramed: boolean | undefined;
  #parts: Buffer[] = [];
  #bytes = 0;
  /** The two ends of a message that has passed the limit; its middle is not kept. */
  #oversize: { head: Buffer; tail: Buffer } | undefined;
  /** The length in the header that is being read. */
  #announced: number | undefined;
  /** How much of an announced body is still to come. */
  #awaited = 0;

  constructor(private readonly deliver: (parsed: Parsed) => void) {}

  push(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0; )
      rest = rest.subarray(this.#awaited > 0 ? this.#readBody(rest) : this.#readLine(rest));
  }

  /** The last message needs no line end. */
  end(): void {
    this.#finish((bytes) => this.#takeLine(bytes));
  }

  #readBody(chunk: Buffer): number {
    const part = chunk.subarray(0, this.#awaited);
    this.#add(part);
    this.#awaited -= part.length;
    if (this.#awaited === 0) this.#finish((bytes) => this.deliver(parseMessage(bytes)));
    return part.length;
  }

  #readLine(chunk: Buffer): number {
    const newline = chunk.indexOf(NEWLINE);
    this.#add(newline === -1 ? chunk : chunk.subarray(0, newline));
    if (newline === -1) return chunk.length;
    this.end();
    return newline + 1;
  }

  #takeLine(line: Buffer): void {
    if (!line.some((byte) => byte > 0x20)) {
      [this.#awaited, this.#announced] = [this.#announced ?? 0, undefined];
      return;
    }

    const header =
      this.isFramed === false ? null : /^\s*([\w-]+):(.*)/.exec(line.toString('utf8', 0, END_BYTES));
    const [, name = '', value = ''] = header ?? [];
    this.isFramed ??= /^content-/i.test(name);

    if (!header || !this.isFramed) this.deliver(parseMessage(line));
    else if (name.toLowerCase() !== 'content-length') return;
    else if (/^\s*0*[1-9]\d*\s*$/.test(value)) this.#announced = Number(value);
    else this.deliver({ refusal: refuseHeader() });
  }

  #finish(take: (bytes: Buffer) => void): void {
    const [bytes, oversize] = [Buffer.concat(this.#parts), this.#oversize];
    [this.#parts, this.#bytes, this.#oversize] = [[], 0, undefined];

    if (oversize) this.deliver({ refusal: refuseOversize(oversize.head, oversize.tail) });
    else take(bytes);
  }

  #add(part: Buffer): void {
    if (this.#oversize) {
      this.#oversize.tail = Buffer.concat([this.#oversize.tail, part]).subarray(-END_BYTES);
      return;
    }

    this.#parts.push(part);
    this.#bytes += part.length;
    if (this.#bytes <= LIMITS.requestBytes) return;

    const whole = Buffer.concat(this.#parts);
    this.#oversize = {
      head: Buffer.from(whole.subarray(0, END_BYTES)),
      tail: Buffer.from(whole.subarray(-END_BYTES)),
    };
    this.#parts = [];
  }
}
