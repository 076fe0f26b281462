// Learns which single moves drive a counter on, also those that pay only later, such as a walk to the shop.
//
// It is temporal-difference learning over hashed features. A state's worth is the sum of a weight for each of its
// facts, and so is what a move adds to that.

import { LRUCache } from 'lru-cache';
import { type Counter, isFalling, totalOf } from '../state/variables.ts';
import { slotOf } from '../tries.ts';

const BITS = 17;
const MOST_STEPS = 3000;
const MOST_COUNTERS = 8;
/** In a counter's usual steps: the greatest reward or loss, and what all of the player's health is worth. */
const [MOST_REWARD, HEALTH_WORTH] = [12, 4];
const RESET_COST = 3;
/** For each move that a gain is away. */
export const DISCOUNT = 0.94;
/** Most moves so far were guesses, so a state's worth follows the good ones more than the bad. */
const RATE = { move: 0.08, always: 0.04, better: 0.1, worse: 0.045 };
/** The purpose under which a state's own weights stand. */
const STATE = 0;

/** A single move between two states. A state is the hashes of its facts, and a purpose is a hash too. */
export interface Step {
  before: number[];
  /** What the move is: its purpose, and its manner. */
  marks: number[];
  after: number[];
  changed: Map<string, number>;
  harm: number;
  isReset: boolean;
}

function rewardOf({ changed, harm, isReset }: Step, counter: Counter): number {
  if (isReset) return -RESET_COST;
  const { rises, falls, risen, fallen } = counter;
  const change = totalOf(counter, changed) ?? 0;
  // The next foe's full health is no setback.
  const gain = isFalling(counter) ? (Math.max(0, -change) * falls) / fallen : (change * rises) / risen;
  return Math.max(-MOST_REWARD, Math.min(gain || 0, MOST_REWARD) - HEALTH_WORTH * harm);
}

function sumOf(weights: Float32Array, facts: number[], purpose: number): number {
  let sum = 0;
  for (const fact of facts) sum += weights[slotOf(fact, purpose, BITS)] as number;
  return sum;
}

function add(weights: Float32Array, facts: number[], purpose: number, amount: number): void {
  for (const fact of facts) (weights[slotOf(fact, purpose, BITS)] as number) += amount / facts.length;
}

function fit(weights: Float32Array, facts: number[], marks: number[], value: number): void {
  let error = value;
  for (const mark of marks) error -= sumOf(weights, facts, mark);
  for (const mark of marks) add(weights, facts, mark, RATE.move * error);
  // Much of what a move brings is the same in every state, and that is learnt soonest.
  add(weights, facts.slice(0, 1), marks[0] as number, RATE.always * error);
}

export class Payoffs {
  readonly #steps: Step[] = [];
  readonly #weights = new LRUCache<string, Float32Array>({
    max: MOST_COUNTERS,
    memoMethod: () => new Float32Array(2 ** BITS),
  });

  note(step: Step): void {
    if (this.#steps.push(step) > MOST_STEPS) this.#steps.shift();
  }

  /** Goes once through the latest steps, backwards, so that a reward reaches the moves that led to it. */
  train(counter: Counter, count = MOST_STEPS): void {
    const weights = this.#weights.memo(counter.name);
    for (const step of this.#steps.slice(-count).reverse()) {
      const { before, marks, after } = step;
      const reward = rewardOf(step, counter);
      const surprise = reward + DISCOUNT * sumOf(weights, after, STATE) - sumOf(weights, before, STATE);
      fit(weights, before, marks, surprise);
      fit(
        weights,
        before,
        marks.map((mark) => ~mark),
        Math.max(0, reward),
      );
      add(weights, before, STATE, RATE[surprise > 0 ? 'better' : 'worse'] * surprise);
    }
  }

  /** What this move adds to the state's worth, in the counter's usual steps. With `haste`, a gain at once counts more. */
  advantageOf(counter: Counter, state: number[], marks: number[], haste: number): number {
    const weights = this.#weights.memo(counter.name);
    let sum = 0;
    for (const mark of marks)
      sum += sumOf(weights, state, mark) + (haste && haste * sumOf(weights, state, ~mark));
    return sum;
  }
}
