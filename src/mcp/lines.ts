import { LIMITS } from '../base/limits.ts';
import { type Parsed, parseMessage, refuseOversize } from './messages.ts';

const NEWLINE = 0x0a;
const END_BYTES = 256;

/** Turns stdin's bytes into messages, in linear time and bounded memory. */
export class LineReader {
  #parts: Buffer[] = [];
  #bytes = 0;
  /** The two ends of a line that has passed the limit; its middle is not kept. */
  #oversize: { head: Buffer; tail: Buffer } | undefined;

  constructor(private readonly deliver: (parsed: Parsed) => void) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let newline = chunk.indexOf(NEWLINE); newline !== -1; newline = chunk.indexOf(NEWLINE, start)) {
      this.#add(chunk.subarray(start, newline));
      this.endLine();
      start = newline + 1;
    }
    if (start < chunk.length) this.#add(chunk.subarray(start));
  }

  endLine(): void {
    const [line, oversize] = [Buffer.concat(this.#parts), this.#oversize];
    [this.#parts, this.#bytes, this.#oversize] = [[], 0, undefined];

    if (oversize) this.deliver({ refusal: refuseOversize(oversize.head, oversize.tail) });
    else if (line.some((byte) => byte > 0x20)) this.deliver(parseMessage(line));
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
