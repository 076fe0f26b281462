import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { JOURNAL_FILE } from '../../../launch/saves/replay-folder.ts';
import { folded, type JournalLine, type Print } from '../../../replay/journal.ts';

/** Reads a launch's journal while it grows. */
export class JournalReader {
  #offset = 0;
  #carried: Print = {};

  constructor(private readonly folder: string) {}

  /** The frame of the latest line. */
  frame = 0;

  /**
   * The marks and the ends of calls that have come since the last time. How many prints lie between those depends
   * on the machine's speed, so each is folded into the next, and a seed makes the same choices anywhere.
   */
  read(): JournalLine[] {
    return this.#newLines().flatMap((line) => {
      const print = folded(this.#carried, line.print);
      const isKept = line.mark || line.end || line.full;
      [this.frame, this.#carried] = [line.frame, isKept ? {} : print];
      return isKept ? { ...line, print } : [];
    });
  }

  #newLines(): JournalLine[] {
    const file = openSync(join(this.folder, JOURNAL_FILE), 'r');
    try {
      const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(file).size - this.#offset));
      const whole =
        bytes.subarray(0, readSync(file, bytes, 0, bytes.length, this.#offset)).lastIndexOf('\n') + 1;
      this.#offset += whole;
      const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1);
      return lines.map((line) => JSON.parse(line) as JournalLine);
    } finally {
      closeSync(file);
    }
  }
}
