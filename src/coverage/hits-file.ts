import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { remove } from '../base/remove.ts';

const chunk = Buffer.alloc(64 << 10);

/** The file to which one launch appends. A line is a probe's number, or an `Unmeasured` as JSON. */
export class HitsFile {
  readonly #descriptor: number;
  readonly #decoder = new StringDecoder();
  #unfinished = '';

  constructor(readonly path: string) {
    this.#descriptor = openSync(path, 'wx+');
  }

  /** The whole lines that have come since the last call. */
  read(): string[] {
    let text = this.#unfinished;
    for (let size = readSync(this.#descriptor, chunk); size > 0; size = readSync(this.#descriptor, chunk))
      text += this.#decoder.write(chunk.subarray(0, size));
    const lines = text.split('\n');
    this.#unfinished = lines.pop() as string;
    return lines;
  }

  close(): void {
    closeSync(this.#descriptor);
    try {
      remove(this.path);
    } catch {
      // On Windows a game that has just ended may still hold it. It goes with the run's folder.
    }
  }
}
