// The single moves that the game has answered, and how often each move has been tried beside each fact.

import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { slotOf } from './payoffs.ts';
import { HELD, type Option } from './single-moves.ts';

const MOST_HABITS = 300;
const BITS = 20;

export interface Habit {
  option: Option;
  tries: number;
  answers: number;
  /** Those on which it was answered. */
  screens: Set<number>;
}

/** The plainest way to act on the same thing or key. */
const plainOf = ({ purpose, from, to }: Option): string =>
  from !== undefined && !purpose.startsWith('drag') && to === undefined
    ? `click ${from}`
    : purpose.replace(HELD, '');

export class Habits {
  readonly #habits = new LRUCache<string, Habit>({ max: MOST_HABITS });
  readonly #risks = new LRUCache<string, { answers: number; setbacks: number }>({
    max: 10 * MOST_HABITS,
    memoMethod: () => ({ answers: 0, setbacks: 0 }),
  });
  readonly #tries = new Uint8ClampedArray(2 ** BITS);

  get list(): Habit[] {
    return [...this.#habits.values()];
  }

  /** A double click on a button is only a click once more. */
  isVariant(option: Option): boolean {
    return plainOf(option) !== option.purpose && this.#habits.has(plainOf(option));
  }

  learn(option: Option, facts: number[], screen: number, hasAnswered: boolean): void {
    const purpose = crc32(option.purpose);
    for (const slot of new Set(facts.map((fact) => slotOf(fact, purpose, BITS))))
      (this.#tries[slot] as number)++;
    const known = this.#habits.peek(option.purpose);
    if (known) known.tries++;
    if (!hasAnswered || this.isVariant(option)) return;
    const { tries = 1, answers = 0, screens = new Set<number>() } = known ?? {};
    this.#habits.set(option.purpose, { option, tries, answers: answers + 1, screens: screens.add(screen) });
  }

  /** 1 for a move that has never been tried beside one of these facts. A ware may be within reach now. */
  freshnessOf({ purpose }: Option, facts: number[]): number {
    const hash = crc32(purpose);
    return 1 / (1 + Math.min(...facts.map((fact) => this.#tries[slotOf(fact, hash, BITS)] as number))) ** 2;
  }

  /** For a move that was answered when there was something to lose, or after which it was lost. */
  noteRisk(option: Option, outcome: 'answers' | 'setbacks'): void {
    this.#risks.memo(plainOf(option))[outcome]++;
  }

  /** Nearly 0 for a move such as giving up. */
  safetyOf(option: Option): number {
    const { answers = 0, setbacks = 0 } = this.#risks.peek(plainOf(option)) ?? {};
    return (1 - 0.9 * Math.min(1, setbacks / (answers + 0.5))) ** 4;
  }
}
