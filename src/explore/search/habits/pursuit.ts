// The counter that one launch tries to drive on, such as its gold or a foe's health.

import { crc32 } from 'node:zlib';
import type { Random } from '../../random.ts';
import type { Knowledge } from '../knowledge.ts';
import { roughly, sized } from '../state/buckets.ts';
import type { Effect } from '../state/effect.ts';
import { COUNT, familyOf, type Meaning, meaningOf } from '../state/names.ts';
import type { Tracker } from '../state/tracker.ts';
import { type Counter, isFalling, totalOf } from '../state/variables.ts';
import type { Circumstance } from '../tries.ts';
import type { Habit } from './habits.ts';
import type { Option } from './option.ts';

const MOST_FACTS = { variables: 40, things: 30 };
const STALLED_MOVES = 40;
const TELLING_CHANGES = 12;
const OWN_SUBJECT_SHARE = 0.7;
/** It learns from the latest steps often, and from all of them seldom. */
const TRAINING = { atFirst: 3, latest: 150, latestEvery: 10, allEvery: 50 };
const HASTES = [0, 0.5, 1];
const INTEREST: Record<Meaning, number> = {
  money: 8,
  score: 4,
  foe: 4,
  none: 1,
  supply: 0.1,
  time: 0.1,
  fault: 0.01,
  health: 0,
};

const marksOf = (habit: Habit | undefined, option: Option | undefined): number[] => [
  habit?.hash ?? crc32(option?.purpose ?? ''),
  ...(option ? [crc32(option.manner)] : []),
];

export class Pursuit {
  #counter: Counter | undefined;
  #best = Number.NEGATIVE_INFINITY;
  #sinceGain = Number.POSITIVE_INFINITY;
  #moves = 0;
  readonly #haste: number;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly tracker: Tracker,
    private readonly random: Random,
    /** What the launch was sent to get further with. */
    private subject: string | undefined,
  ) {
    this.#haste = random.pick(HASTES);
  }

  /** The counter has lately got further than it had been in this game. */
  get isGaining(): boolean {
    return this.#sinceGain < STALLED_MOVES / 2;
  }

  get isStalled(): boolean {
    return this.#moves >= STALLED_MOVES && this.#sinceGain > STALLED_MOVES;
  }

  /** From nearly 0 to 1. A counter that has seldom moved has taught little. */
  get confidence(): number {
    const { rises = 0, falls = 0 } = this.#counter ?? {};
    return Math.min(1, (1 + rises + falls) / TELLING_CHANGES);
  }

  /** The counter's value, unless it falls. */
  get amount(): number | undefined {
    const counter = this.#counter;
    return counter && !isFalling(counter) ? totalOf(counter, this.tracker.state.values) : undefined;
  }

  /** With a little more money, a ware may be within reach. */
  get wealth(): Circumstance[] {
    const { amount } = this;
    return amount ? [{ hash: crc32(`${this.#counter?.name} ${sized(amount, 2, 4)}`), share: 1 }] : [];
  }

  /** Before each choice. It takes up another counter once this one gets no further. */
  prepare(): void {
    const { variables, payoffs } = this.knowledge;
    if (this.isStalled || !variables.counters.has(familyOf(this.#counter?.name ?? ''))) this.#choose();
    if (this.#counter && ++this.#moves % TRAINING.latestEvery === 0)
      payoffs.train(this.#counter, this.#moves % TRAINING.allEvery === 0 ? undefined : TRAINING.latest);
  }

  /** The hashes of the facts that hold now, and of what is there. The first two always are. */
  state(present: string[]): number[] {
    const { values } = this.tracker.state;
    const names = [...this.knowledge.variables.names].filter((name) => values.has(name));
    const facts = names.slice(0, MOST_FACTS.variables).map((name) => `${name} ${roughly(values.get(name))}`);
    return [1, 2, ...[...facts, ...present.slice(0, MOST_FACTS.things)].map((fact) => crc32(fact))];
  }

  /** Nothing while there is no counter. */
  advantageOf(habit: Habit, option: Option | undefined, state: number[]): number | undefined {
    const { payoffs } = this.knowledge;
    return this.#counter && payoffs.advantageOf(this.#counter, state, marksOf(habit, option), this.#haste);
  }

  /** For all the moves that it took to get at a habit, and to make it. */
  learn(
    habit: Habit | undefined,
    option: Option | undefined,
    states: [number[], number[]],
    effects: Effect[],
  ): void {
    const changed = new Map<string, number>();
    const isReset = effects.some((effect) => effect.isReset);
    for (const effect of effects)
      for (const [name, rise] of effect.changed) changed.set(name, (changed.get(name) ?? 0) + rise);
    const harm = effects.reduce((sum, effect) => sum + effect.harm, 0);
    const [before, after] = states;
    this.knowledge.payoffs.note({ before, marks: marksOf(habit, option), after, changed, harm, isReset });

    const counter = this.#counter;
    if (!counter) return;
    const value = Number(totalOf(counter, this.tracker.state.values)) * (isFalling(counter) ? -1 : 1);
    const hasGained = value > this.#best && totalOf(counter, changed) !== undefined && !isReset;
    this.#sinceGain = hasGained ? 0 : this.#sinceGain + 1;
    this.#best = isReset ? value || 0 : Math.max(this.#best, value || 0);
    if (effects.some(({ isNew }) => isNew)) counter.failures *= 0.8;
  }

  #choose(): void {
    const { variables, habits, payoffs } = this.knowledge;
    const interestIn = ({ name, members, rises, falls, failures }: Counter): number => {
      const isIdle = habits.cursors.has(name) || name.startsWith(COUNT);
      // What goes back and forth, unless it is money, is no progress.
      const steadiness =
        meaningOf(name) === 'money' ? 1 : (Math.max(rises, falls) / (rises + falls || 1)) ** 4;
      const kind =
        steadiness * INTEREST[isIdle ? 'fault' : meaningOf(name)] * (/\d|length$/.test(name) ? 0.2 : 1);
      return (
        (kind * Math.min(variables.valuesOf(name) * Math.sqrt(members.size), 8, rises + falls) ** 2) /
        Math.sqrt(1 + failures)
      );
    };
    const own = variables.counters.get(familyOf(this.subject ?? ''));
    const counter =
      own && interestIn(own) > 10 && this.random.chance(OWN_SUBJECT_SHARE)
        ? own
        : this.random.weighted([...variables.counters.values()], interestIn);
    [this.#counter, this.subject, this.#best, this.#moves] = [
      counter,
      undefined,
      Number.NEGATIVE_INFINITY,
      0,
    ];
    if (counter) counter.failures++;
    for (let round = 0; counter && round < TRAINING.atFirst; round++) payoffs.train(counter);
  }
}
