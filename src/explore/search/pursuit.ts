// The counter that one launch tries to drive on with single moves, such as its gold or a foe's health.

import { crc32 } from 'node:zlib';
import type { Random } from '../random.ts';
import type { Knowledge } from './knowledge.ts';
import type { Effect, Tracker } from './tracker.ts';
import { bucketOf, type Counter, isFalling, roughly } from './variables.ts';

const MOST_FACTS = 40;
/** Variables with so few values also count together with the screen, since a cursor means something else on each. */
const FEW_VALUES = 6;
const STALLED_MOVES = 40;
const OWN_SUBJECT_SHARE = 0.8;
/** It learns from the latest steps often, and from all of them seldom. */
const TRAINING = { atFirst: 3, latest: 150, latestEvery: 10, allEvery: 50 };
const HASTES = [0, 0.5];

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

  /** The counter has lately got further than it had been in this launch. */
  get isGaining(): boolean {
    return this.#sinceGain < STALLED_MOVES / 2;
  }

  /** Before each move. It takes up another counter once this one gets no further. */
  prepare(): void {
    const { variables, payoffs } = this.knowledge;
    const isStalled = this.#sinceGain > STALLED_MOVES && this.#moves % STALLED_MOVES === 0;
    if (isStalled || !variables.counters.has(this.#counter?.name ?? '')) this.#choose();
    if (this.#counter && ++this.#moves % TRAINING.latestEvery === 0)
      payoffs.train(this.#counter, this.#moves % TRAINING.allEvery === 0 ? undefined : TRAINING.latest);
  }

  /** The hashes of the facts that hold now. The first two always do. */
  state(): number[] {
    const { variables } = this.knowledge;
    const { state, route } = this.tracker;
    const names = [...variables.names].filter((name) => state.values.has(name)).slice(0, MOST_FACTS);
    const screen = crc32(`screen ${route.screen}`);
    const facts = names.flatMap((name) => {
      const fact = `${name} ${roughly(state.values.get(name))}`;
      return variables.valuesOf(name) <= FEW_VALUES ? [crc32(fact), crc32(fact, screen)] : crc32(fact);
    });
    return [1, 2, screen, ...facts];
  }

  /** The facts beside which a move may be untried. A little more money may pay for a ware. */
  withAmount(state: number[]): number[] {
    const name = this.#counter?.name;
    const amount = name && bucketOf(name, this.tracker.state.values.get(name));
    return amount?.endsWith('+') ? [...state, crc32(`${name} is ${amount}`)] : state;
  }

  advantageOf(purpose: string, state: number[]): number {
    return this.#counter
      ? this.knowledge.payoffs.advantageOf(this.#counter, state, crc32(purpose), this.#haste)
      : 0;
  }

  learn(before: number[], purpose: string, { changed, harm }: Effect): void {
    this.knowledge.payoffs.note({ before, purpose: crc32(purpose), after: this.state(), changed, harm });
    const counter = this.#counter;
    if (!counter) return;
    const value = Number(this.tracker.state.values.get(counter.name)) * (isFalling(counter) ? -1 : 1);
    this.#sinceGain = value > this.#best && changed.has(counter.name) ? 0 : this.#sinceGain + 1;
    this.#best = Math.max(this.#best, value || 0);
  }

  #choose(): void {
    const { variables, archive, payoffs } = this.knowledge;
    const own = this.random.chance(OWN_SUBJECT_SHARE)
      ? variables.counters.get(this.subject ?? '')
      : undefined;
    const counter =
      own ??
      this.random.weighted([...variables.counters.values()], ({ name }) => archive.weightOf(name) ** 2);
    [this.#counter, this.subject, this.#best] = [counter, undefined, Number.NEGATIVE_INFINITY];
    for (let round = 0; counter && round < TRAINING.atFirst; round++) payoffs.train(counter);
  }
}
