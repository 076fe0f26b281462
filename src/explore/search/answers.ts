// How often the game has answered each kind of single move, so that its likely ones are drawn at all.

import { LRUCache } from 'lru-cache';
import { familyOf } from './variables.ts';

const REMEMBERED = 20_000;
const SEPARATOR = '\0';
/** A guess counts for so many tries. */
const TRUST = 1.5;
const VERB_TRUST = 6;
const LEAST = { answered: 0.25, ofGuess: 1 / 30, trust: 0.04 };

/** For a move with two parts, which are also counted each by itself. */
export const purposeFrom = (first: string, second: string): string => first + SEPARATOR + second;

const verbOf = (purpose: string): string => purpose.replace(/ .*/s, '');

export class Answers {
  readonly #counts = new LRUCache<string, { tries: number; answers: number }>({ max: REMEMBERED });

  /** `worth` is from 0 to 1. */
  learn(purpose: string, worth: number): void {
    for (const key of new Set([
      purpose,
      ...purpose.split(SEPARATOR).flatMap((part) => [part, familyOf(part)]),
      verbOf(purpose),
    ])) {
      const { tries = 0, answers = 0 } = this.#counts.get(key) ?? {};
      this.#counts.set(key, { tries: tries + 1, answers: answers + worth });
    }
  }

  /** From 0 to 1, and less the more often this way of acting has come to nothing, on whatever thing. */
  trustIn(verb: string): number {
    const { tries = 0, answers = 0 } = this.#counts.get(verb) ?? {};
    return Math.min(1, Math.max(LEAST.trust, (20 * answers + VERB_TRUST) / (tries + VERB_TRUST)));
  }

  /** What is known of the others in its family is the guess for one of them. */
  rateAmongItsKind(purpose: string, guess: number): number {
    return this.rate(purpose, this.rate(familyOf(purpose), guess));
  }

  /** Never 0: a ware that cannot be bought now can be later. */
  rate(purpose: string, guess: number): number {
    const { tries = 0, answers = 0 } = this.#counts.get(purpose) ?? {};
    return Math.max(
      answers > 0 ? LEAST.answered : 0,
      guess * LEAST.ofGuess,
      (answers + TRUST * guess) / (tries + TRUST),
    );
  }
}
