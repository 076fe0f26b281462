// All places that share a fact, and how likely they are to lead on.

import type { Position } from '../state/game-state.ts';
import { isOpener, isToll, meaningOf } from '../state/names.ts';
import type { Route } from './route.ts';

/** Subjects of facts that are no variables of the game. */
export const SUBJECT = { any: 'the game', screen: 'the screen', lines: 'new lines', guide: 'the guide' };

/** A state that lasts for fewer moves than this is more likely a passing effect than progress. */
const LASTING_MOVES = 20;
/** In frames. A launch from the beginning soon gets to what is shallow, with no help. */
const [SHALLOW, DEEP] = [60, 20_000];
/** A flag or money is most often progress, and health never is. Beside an actor, money and scores seldom are. */
const KIND = { guide: 6, opener: 5, likely: 3, score: 0.3, position: 0.1, toll: 0.03, lines: 0.03 };
/** A wall is known after one try, and a gap only after many. */
const GROUND = { walking: { share: 0.6, fading: 0.7 }, jumping: { share: 1.8, fading: 0.25 } };

export type Fact = [subject: string, value: string];

/** What tells that a route still leads where it did. */
export interface Landmark {
  scene: string;
  actor?: { name: string; at: Position; within: number };
}

export interface District {
  visits: number;
  tries: number;
  /** The least of its places'. A cell that is seldom stood on seems deeper than it is. */
  depth: number;
}

export interface Place {
  region: Region;
  cell: string;
  /** How cells were told apart then. */
  grid: string;
  district: District;
  route: Route;
  landmark: Landmark;
  visits: number;
  /** How many of those were on the ground. */
  standings: number;
  /** The least of all routes here. */
  depth: number;
  /** The actor stands on the ground, and has been seen to get away from here. */
  isSteady: boolean;
  isProven: boolean;
}

/** A player who is nearly dead will not get far. */
export const fitnessOf = ({ health }: Route): number => (0.1 + 0.9 * health) ** 2;

export const boundedDepth = (depth: number): number => Math.min(depth + SHALLOW, DEEP);

function kindOf([subject, value]: Fact): number {
  const meaning = meaningOf(subject);
  if (meaning === 'health' || isToll(subject)) return KIND.toll;
  if (subject === SUBJECT.guide) return KIND.guide;
  if (/^-?\d+,-?\d/.test(value)) return KIND.position;
  if (isOpener(subject) && !/\d/.test(subject)) return KIND.opener;
  return value === 'true' || value === 'false' || meaning === 'money' ? KIND.likely : 1;
}

export class Region {
  readonly places = new Map<string, Place>();
  readonly districts = new Map<string, District>();
  /** In moves, and in unbroken stays. */
  visits = 0;
  stays = 0;
  /** How many launches were sent here and found nothing. */
  failures = 0;
  /** Of its shallowest place, and of the ground that was found last. */
  depth = Number.POSITIVE_INFINITY;
  reach = 0;
  /** Of its fittest place. */
  fitness = 0;
  hasActor = false;
  hasGravity = false;
  readonly #isNumber: boolean;
  readonly #isScore: boolean;
  readonly #kind: number;

  constructor(readonly fact: Fact) {
    this.#isNumber = /^-?\d+\+?$/.test(fact[1]);
    this.#isScore = meaningOf(fact[0]) === 'score' || meaningOf(fact[0]) === 'money';
    this.#kind = kindOf(fact);
  }

  /** While it holds, all ground is worth going over again. */
  get mayOpen(): boolean {
    return this.hasActor && this.#kind >= KIND.opener;
  }

  /** What lies deep, is hard to get to, lasts, and has seldom been tried, is most likely to lead on. */
  get weight(): number {
    const { fact, failures, hasActor } = this;
    const [subject] = fact;
    if (this.places.size === 0) return 0;
    // The edge of the known ground may lie in no region but the widest.
    if (subject === SUBJECT.any && hasActor) {
      const { share, fading } = GROUND[this.hasGravity ? 'jumping' : 'walking'];
      return (share * boundedDepth(this.reach) ** 0.75) / (1 + failures) ** fading;
    }
    if (subject === SUBJECT.lines) return (KIND.lines * this.#promise) / (1 + failures);
    if (subject === SUBJECT.guide || subject === SUBJECT.screen) return this.#promise / (1 + failures);
    // With no actor, each move may count a number on.
    if (this.#isNumber && !hasActor) return this.#promise;
    return this.#promise * Math.min(1, this.visits / Math.max(1, this.stays) / LASTING_MOVES);
  }

  get #promise(): number {
    const kind = this.#isScore && this.hasActor ? KIND.score : this.#kind;
    // A key that is easy to get opens no less.
    const rarity = Math.max(1, this.stays) ** (this.mayOpen ? -0.25 : -0.5);
    return (kind * boundedDepth(this.depth) ** 0.75 * Math.sqrt(this.fitness) * rarity) / (1 + this.failures);
  }
}
