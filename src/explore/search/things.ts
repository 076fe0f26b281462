import { LRUCache } from 'lru-cache';

const THING = { gain: 3, unknown: 2, leastShare: 0.3 };

/** For each kind of thing: how often the actor was sent to one, and what it gained by that. */
export class Things {
  readonly #kinds = new LRUCache<string, { tries: number; gains: number }>({
    max: 1000,
    memoMethod: () => ({ tries: 0, gains: 0 }),
  });

  learn(kind: string, gain: number): void {
    const known = this.#kinds.memo(kind);
    known.tries++;
    known.gains += gain;
  }

  /** The one key is worth as much as all the walls. */
  promiseOf(kind: string, crowd: number, isGreedy: boolean): number {
    const { tries, gains } = this.#kinds.memo(kind);
    const earned = isGreedy ? (THING.gain * Math.max(0, gains)) / (1 + tries / 2) : 0;
    return earned + (THING.unknown / crowd) * Math.max(THING.leastShare, 1 / (1 + tries / 4));
  }
}
