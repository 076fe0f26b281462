import type { JsonObject } from '../../base/json.ts';
import { BOUNDS } from './bounds.ts';
import { joinOutput, maskOutput, type Output } from './text.ts';

const sizeOf = ({ text, raw }: Output): number => Math.max(text.length, raw.length);

export const hasText = ({ text }: Output): boolean => /\S/.test(text);

/** Recent output, line by line. The oldest lines make room, and are counted. */
export class Transcript {
  lines: Output[] = [];
  #chars = 0;
  #droppedChars = 0;

  constructor(private readonly limit: number = BOUNDS.transcriptChars) {}

  get text(): string {
    return joinOutput(this.lines).text;
  }

  add(pieces: readonly Output[]): void {
    for (const piece of pieces) {
      const last = this.lines.at(-1);
      const continues = last && !last.text.endsWith('\n') && sizeOf(last) < BOUNDS.lineChars;
      const line = continues ? joinOutput([...this.#remove(-1, 1), piece]) : piece;
      this.lines.push(line);
      this.#chars += sizeOf(line);
    }

    let count = 0;
    for (let excess = this.#chars - this.limit; excess > 0 && count < this.lines.length - 1; count++) {
      excess -= sizeOf(this.lines[count] as Output);
    }
    this.#droppedChars += joinOutput(this.shift(count)).text.length;
  }

  /** Removes the first `count` lines and returns them. */
  shift(count: number): Output[] {
    return this.#remove(0, count);
  }

  moveTo(other: Transcript): void {
    other.add(this.shift(this.lines.length));
    other.#droppedChars += this.#droppedChars;
    this.#droppedChars = 0;
  }

  /** Empties the transcript into a tool's result, without secrets or blank lines at the ends. */
  take(withRaw: boolean): JsonObject {
    const { text, raw } = maskOutput(joinOutput(this.shift(this.lines.length)));
    const droppedChars = this.#droppedChars;
    this.#droppedChars = 0;

    return {
      text: text.trimEnd().replace(/^\s*\n/, ''),
      ...(withRaw && { raw }),
      ...(droppedChars > 0 && { droppedChars }),
    };
  }

  #remove(start: number, count: number): Output[] {
    const removed = this.lines.splice(start, count);
    for (const line of removed) this.#chars -= sizeOf(line);
    return removed;
  }
}
