// Fills an order, such as "Bun, Patty, Cheese": uses each thing that it names, and brings the result to who asked.
// Chance would seldom do that, and nothing is gained before the last move, so it cannot be learnt move by move.

import type { Random } from '../../../random.ts';
import type { Effect } from '../../state/effect.ts';
import { meaningOf } from '../../state/names.ts';
import type { Option } from '../option.ts';
import type { Options } from '../options.ts';
import type { Aim } from './aims.ts';

/** Of the launches. A text may name things and be no order. */
const OBEYING_SHARE = 0.6;
const MOST_IN_VAIN = 3;
/** If the result cannot be carried, so many moves at most are left to find how it is served. */
const MOST_FREE_MOVES = 2;
/** What is refused may need time to cook. */
const SERVING = ['carry', 'wait', 'carry'] as const;

type Step = Aim | (typeof SERVING)[number];

export class Orders {
  #asker: Aim | undefined;
  #steps: Step[] = [];
  /** Where the last part went. */
  #vessel: Aim | undefined;
  #freeMoves = 0;
  #isUnpaid = false;
  /** Each that is begun adds one, and each that pays takes off two. */
  #inVain: number;

  constructor(private readonly random: Random) {
    this.#inVain = random.chance(OBEYING_SHARE) ? 0 : MOST_IN_VAIN;
  }

  /** Nothing if this move is free. */
  next(options: Options): Option | undefined {
    if (this.#steps.length === 0 && (this.#freeMoves-- > 0 || !this.#begin(options))) return undefined;
    const option = this.#optionOf(this.#steps.shift(), options);
    if (!option) [this.#steps, this.#freeMoves] = [[], this.random.below(MOST_FREE_MOVES)];
    return option;
  }

  /** After any single move. */
  note({ changed, isReset }: Effect, option: Option): void {
    const hasPaid = [...changed].some(([name, rise]) => rise > 0 && /money|score/.test(meaningOf(name)));
    if (hasPaid && !isReset && this.#isUnpaid)
      [this.#inVain, this.#isUnpaid] = [Math.max(0, this.#inVain - 2), false];
    const isServed = this.#steps[0] === 'wait' && option.pointed !== undefined && changed.size > 0;
    if (isReset || isServed) this.#steps = [];
  }

  #begin({ pointer }: Options): boolean {
    const order = this.#inVain < MOST_IN_VAIN ? this.random.pick(pointer?.orders ?? []) : undefined;
    this.#isUnpaid = order !== undefined;
    if (!order) return false;
    [this.#asker, this.#steps, this.#vessel] = [order.text, [...order.parts, ...SERVING], undefined];
    this.#inVain++;
    return true;
  }

  #optionOf(step: Step | undefined, options: Options): Option | undefined {
    if (step === 'wait') return options.wait();
    if (step === 'carry')
      return this.#vessel && this.#asker && options.pointer?.carry(this.#vessel, this.#asker);
    const option = step && options.pointer?.use(step);
    this.#vessel = option?.pointed?.to;
    return option;
  }
}
