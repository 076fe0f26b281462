// How often the game has answered each kind of single move, so that its likely ones are tried first.

import { LRUCache } from 'lru-cache';

const REMEMBERED = 20_000;
/** What is known of the wider kind counts for so many tries. */
const TRUST = 2;

export class Answers {
  readonly #counts = new LRUCache<string, { tries: number; answers: number }>({ max: REMEMBERED });

  learn(kinds: string[], hasAnswered: boolean): void {
    for (const kind of kinds) {
      const { tries = 0, answers = 0 } = this.#counts.get(kind) ?? {};
      this.#counts.set(kind, { tries: tries + 1, answers: answers + Number(hasAnswered) });
    }
  }

  /** From 0 to 1, for a move of all these kinds, the widest first. */
  chanceOf(kinds: string[], guess: number): number {
    let chance = guess;
    for (const kind of kinds) {
      const { tries = 0, answers = 0 } = this.#counts.peek(kind) ?? {};
      chance = (answers + TRUST * chance) / (tries + TRUST);
    }
    // Never 0: what does nothing now may do something later.
    return Math.max(chance, guess / 50);
  }
}
