import { type JsonObject, parseExactJson, toExactJson } from '../base/json.ts';
import { Ring } from './ring.ts';

const MAX_STEPS = 10_000;
const MAX_BYTES = 8 * 1024 * 1024;

export interface JournalEntry {
  /** In the step grammar. */
  step: JsonObject;
  /** The code it failed with. */
  failure?: string;
  /** Whether it reached the game all the same. */
  ran: boolean;
}

/** What was done in the current launch, for reports and exported scenarios. */
export class Journal {
  readonly #ring = new Ring<string>(MAX_STEPS, MAX_BYTES);

  get dropped(): number {
    return this.#ring.evicted;
  }

  record(entry: JournalEntry): void {
    const text = toExactJson(entry);
    this.#ring.push(text, text.length);
  }

  entries(count = Number.POSITIVE_INFINITY): JournalEntry[] {
    return this.#ring
      .after(Math.max(0, this.#ring.last - count))
      .map((text) => parseExactJson(text) as JournalEntry);
  }
}
