// Learns how likely an outcome is from the traits of a case, in few tries. It is Bayesian logistic regression over
// hashed traits: one that has seldom been seen is uncertain, which draws the chance towards a half.

import { slotOf } from '../../tries.ts';

const BITS = 18;
/** A game changes, so no trait is ever known for sure. */
const LEAST_DOUBT = 0.15;

export interface Case {
  traits: number[];
  /** The log-odds that are presumed of it. */
  guess: number;
}

export class Odds {
  readonly #weights = new Float32Array(2 ** BITS);
  /** The variance of each weight. */
  readonly #doubts: Float32Array;

  constructor(doubt: number) {
    this.#doubts = new Float32Array(2 ** BITS).fill(doubt);
  }

  chanceOf(one: Case): number {
    return this.#estimate(one).chance;
  }

  learn(one: Case, hasHappened: boolean): void {
    const { chance, damping } = this.#estimate(one);
    for (const trait of one.traits) {
      const slot = slotOf(trait, 0, BITS);
      const doubt = this.#doubts[slot] as number;
      (this.#weights[slot] as number) += doubt * damping * (Number(hasHappened) - chance);
      this.#doubts[slot] = Math.max(LEAST_DOUBT, doubt * (1 - doubt * damping ** 2 * chance * (1 - chance)));
    }
  }

  #estimate({ traits, guess }: Case): { chance: number; damping: number } {
    let [sum, doubt] = [guess, 0];
    for (const trait of traits) {
      const slot = slotOf(trait, 0, BITS);
      sum += this.#weights[slot] as number;
      doubt += this.#doubts[slot] as number;
    }
    const damping = 1 / Math.sqrt(1 + (Math.PI * doubt) / 8);
    return { chance: 1 / (1 + Math.exp(-damping * sum)), damping };
  }
}
