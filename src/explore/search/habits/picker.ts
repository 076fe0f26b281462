// Picks what to do next: something that is untried as the game stands now, or that has driven a counter on.

import { crc32 } from 'node:zlib';
import { type Random, SEEDS } from '../../random.ts';
import type { Roaming } from '../actor/roaming.ts';
import type { Knowledge } from '../knowledge.ts';
import { type Habit, pathTo } from './habits.ts';
import type { Outlook } from './lookout.ts';
import { attemptOf, type Option, PLAY } from './option.ts';
import { DISCOUNT } from './payoffs.ts';
import type { Pursuit } from './pursuit.ts';

/** How far a launch strays from the best move that it knows, and how much that move weighs beside an untried one. */
const POLICIES = [
  { spread: 0.05, greed: 8 },
  { spread: 0.07, greed: 3 },
  { spread: 0.15, greed: 1.5 },
  { spread: 1, greed: 0 },
];
/** Beside an actor, this share of the launches only looks for what is new. */
const CURIOUS_WITH_ACTOR = 0.5;
/** What is left of a move's weight for each move on the way to it, or each second of walking. */
const NEARNESS = 0.85;
/** In moves. The way back into the play is never taken for longer. */
const NEAR_ENOUGH = 5;
const WEIGHT = { roaming: 4, guesses: 0.8, known: 0.1, tried: 0.002, paid: 0.3, inPlay: 0.15 };
/** How much likelier a ware is tried at a new amount if its text has a price within reach, none or a higher one. */
const WARE = { within: 3, unpriced: 0.3, beyond: 0.03 };
/** In a counter's usual steps: what a move must bring to be put before roaming. */
const BEYOND_ROAMING = 0.1;
const DOUBT = { inVain: 1.5, way: 0.1 };
/** The least weight of a move that is made on the way to another. */
const IN_PASSING = 0.15;
const MOST_DRAWS = 20;
/** Of the places to drop things: how many a policy does without, and what is left of their weight. */
const LEFT_OUT = { share: 0.3, weight: 0.003 };

/** Its `salt` decides which those are. */
type Policy = (typeof POLICIES)[number] & { salt: number };

export interface Choice {
  habit?: Habit;
  /** If it can be made here. */
  option?: Option;
}

type Weighed = Choice & { weight: number };

interface Reachable extends Choice {
  habit: Habit;
  cost: number;
}

const trustIn = (habit: Habit, option: Option | undefined, { caution }: Outlook): number =>
  (option?.chance === undefined ? habit.answers / (habit.tries + 1) : option.chance ** 3) *
  habit.safetyOf(caution);

/** Lately. */
const failuresOf = ({ habit, option }: Choice, { inVain }: Outlook): number =>
  inVain.get(option ? attemptOf(option) : (habit?.purpose ?? '')) ?? 0;

export class Picker {
  #policy: Policy;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly pursuit: Pursuit,
    private readonly roaming: Roaming,
    private readonly random: Random,
  ) {
    this.#policy = this.#drawPolicy();
  }

  /** Nothing if the game's tools allow no move of a player's. */
  pick(outlook: Outlook): Choice | undefined {
    const { random, pursuit } = this;
    if (pursuit.isStalled) this.#policy = this.#drawPolicy();
    pursuit.prepare();

    const all = this.#offered(outlook);
    // Guesses are endless, and must not crowd out all else.
    const guesses = all.filter(({ option }) => !option?.isPlain);
    const excess = guesses.reduce((sum, { weight }) => sum + weight, 0) / WEIGHT.guesses;
    for (const guess of excess > 1 ? guesses : []) guess.weight /= excess;
    // Where an actor is likely, finding it comes before any counter.
    const { stretchWeight } = outlook;
    all.push(...this.#habitual(outlook), {
      weight: stretchWeight * (stretchWeight > 1 ? 1 + this.#policy.greed : 1),
    });

    for (const one of all) if (one.option && this.#isLeftOut(one.option)) one.weight *= LEFT_OUT.weight;

    for (let draws = 1; all.some(({ weight }) => weight > 0); draws++) {
      const drawn = random.weighted(all, ({ weight }) => weight);
      if (draws >= MOST_DRAWS || this.#isSafe(drawn, outlook)) return drawn;
      drawn.weight /= 4;
    }
    return undefined;
  }

  /** Something that has never been tried, if the way to a habit leads past one. */
  pickInPassing(outlook: Outlook): Choice | undefined {
    const isUntried = ({ option, weight }: Weighed): boolean =>
      option !== undefined &&
      weight > IN_PASSING &&
      (option.isPlain || option.needs.length === 2) &&
      this.knowledge.tries.count(crc32(option.id)) === 0;
    const all = this.#offered(outlook).filter(isUntried);
    const drawn = this.random.weighted(all, ({ weight }) => weight);
    return drawn && this.random.chance(2 * drawn.weight) && this.#isSafe(drawn, outlook) ? drawn : undefined;
  }

  /** In moves. Nothing if no way to it is known. */
  costOf(habit: Habit, { paths, isPlaying, mayWait }: Outlook): number | undefined {
    const path = pathTo(habit, paths);
    if (habit.option && path?.cost === 0) return 0;
    if (!habit.site || !isPlaying) return habit.site && !habit.option ? undefined : path?.cost;
    const frames = mayWait ? this.roaming.distanceTo(habit.site) : undefined;
    return frames === undefined ? undefined : frames / 60;
  }

  #offered(outlook: Outlook): Weighed[] {
    const { habits, tries } = this.knowledge;
    const freshness = (id: string): number =>
      tries.freshness(crc32(id), outlook.circumstances) + WEIGHT.tried;
    return outlook.options.offers(freshness).map((offer) => {
      const { option, chance } = offer;
      const habit = habits.see(offer);
      return { habit, option, weight: chance * this.#curiosity(crc32(option.id), habit, option, outlook) };
    });
  }

  /** Each policy does without some places to drop things, as one of them may undo what the others build up. */
  #isLeftOut({ needs: [, end] }: Option): boolean {
    return end !== undefined && crc32(end, this.#policy.salt) < LEFT_OUT.share * 2 ** 32;
  }

  /** A move that has ended a launch is made the more seldom. */
  #isSafe({ habit, option = habit?.option }: Choice, { screen }: Outlook): boolean {
    const action = option && { ...option.action, purpose: option.purpose };
    return !action || this.random.chance(this.knowledge.experience.safety(action, `${screen}`));
  }

  #habitual(outlook: Outlook): Weighed[] {
    const { habits } = this.knowledge;
    const reachable = [habits.roaming, ...habits.list].flatMap((habit): Reachable[] => {
      const option = habit.answers > 0 && habit.option ? outlook.options.again(habit.option) : undefined;
      const cost = option ? 0 : this.costOf(habit, outlook);
      return cost === undefined || (cost === 0 && habit.option && !option) ? [] : [{ habit, option, cost }];
    });
    const scores = this.#policy.greed > 0 ? this.#scoresOf(reachable, outlook) : [];
    const best = Math.max(...scores, Number.MIN_SAFE_INTEGER) - Math.log(this.pursuit.confidence);
    return reachable.map((one, index) => ({
      habit: one.habit,
      option: one.option,
      weight:
        this.#interestIn(one, outlook) +
        (this.#policy.greed * Math.exp((scores[index] ?? -Infinity) - best)) /
          (1 + failuresOf(one, outlook)) ** 2,
    }));
  }

  /** Apart from any counter. */
  #interestIn({ habit, option, cost }: Reachable, outlook: Outlook): number {
    if (habit === this.knowledge.habits.roaming)
      return WEIGHT.roaming * NEARNESS ** Math.min(cost, NEAR_ENOUGH);
    const isOffered = cost === 0 && habit.option?.isPlain;
    const curiosity = isOffered
      ? 0
      : (option?.chance ?? this.#chanceOf(habit)) * this.#curiosity(habit.hash, habit, habit.option, outlook);
    // Moves that work are worth making in any order.
    const known = habit.option && !outlook.isPlaying ? WEIGHT.known * trustIn(habit, option, outlook) : 0;
    return (curiosity + known / (1 + cost) ** 2) * NEARNESS ** cost;
  }

  /** For each, the logarithm of its weight as a way to drive the counter on. */
  #scoresOf(reachable: Reachable[], outlook: Outlook): number[] {
    const { roaming } = this.knowledge.habits;
    const advantages = reachable.map(({ habit, option = habit.option }) =>
      habit.answers > 0 || habit === roaming
        ? this.pursuit.advantageOf(habit, option, outlook.state)
        : undefined,
    );
    const least =
      reachable[0]?.habit === roaming ? Math.max(0, advantages[0] ?? 0) + BEYOND_ROAMING : -Infinity;
    return reachable.map(({ habit, option, cost }, index) => {
      const advantage = advantages[index];
      if (
        advantage === undefined ||
        (option && this.#isLeftOut(option)) ||
        (advantage < least && habit !== roaming)
      )
        return -Infinity;
      const doubt = DOUBT.inVain * failuresOf({ habit, option }, outlook) + DOUBT.way * cost;
      const trust = habit === roaming ? 1 : trustIn(habit, option, outlook);
      // A card that the next deal may bring is worth less than one that is here.
      const worth =
        advantage > 0 && !habit.site && habit !== roaming ? advantage * DISCOUNT ** cost : advantage;
      return worth / this.#policy.spread + Math.log(trust) - doubt;
    });
  }

  /** What was presumed of its kind when it was seen may have been refuted since. */
  #chanceOf({ option, chance, answers, tries }: Habit): number {
    if (!option?.isPlain) return (answers + 0.1) / (tries + 0.1);
    return Math.min(
      chance,
      answers > 0 ? 1 : this.knowledge.answers.chanceOf(option.kinds.slice(0, 1), chance),
    );
  }

  #curiosity(key: number, habit: Habit | undefined, option: Option | undefined, outlook: Outlook): number {
    const { tries } = this.knowledge;
    const { circumstances, caution } = outlook;
    const { amount = 0, wealth } = this.pursuit;
    const price = option?.price;
    const ware = price === undefined ? WARE.unpriced : price <= amount ? WARE.within : WARE.beyond;
    const mayBeWare = habit && !habit.hasPaid && this.#policy.greed > 0;
    // In play, the actor's own tries cover the keys.
    const again =
      outlook.isPlaying && option?.needs[0] === PLAY ? WEIGHT.inPlay : habit?.hasPaid ? WEIGHT.paid : 1;
    const freshness =
      (tries.count(key) > 0 ? again : 1) * tries.freshness(key, circumstances) +
      (mayBeWare ? ware * tries.freshness(key, wealth, 4) : 0);
    const safety = habit?.safetyOf(caution) ?? 1;
    return ((freshness + WEIGHT.tried) * safety) / (1 + failuresOf({ habit, option }, outlook)) ** 2;
  }

  #drawPolicy(): Policy {
    const isCurious = this.knowledge.actors.gait !== 'none' && this.random.chance(CURIOUS_WITH_ACTOR);
    return { ...this.random.pick(isCurious ? POLICIES.slice(-1) : POLICIES), salt: this.random.below(SEEDS) };
  }
}
