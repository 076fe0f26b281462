// All places that share a fact, and how likely they are to lead on.

import type { Standing } from './actors.ts';
import { beside, pushKeyOf } from './cells.ts';
import type { Position } from './game-state.ts';
import type { Route } from './route.ts';
import { isHealth, isMoney } from './variables.ts';

/** Subjects of facts that are no variables of the game. */
export const SUBJECT = { any: 'the game', screen: 'the screen', lines: 'new lines', guide: 'the guide' };

/** A state that lasts for fewer moves than this is more likely a passing effect than progress. */
const LASTING_MOVES = 20;
/** In frames. A launch from the beginning soon gets to what is shallow, with no help. */
const [SHALLOW, DEEP] = [60, 20_000];
const PUSHES_FOR_A_PLACE = 8;
/** A flag or money is most often progress, and health never is. Beside an actor, money and scores seldom are. */
const KIND = { guide: 6, likely: 3, score: 0.3, position: 0.1, health: 0.03, lines: 0.03 };
/** A wall is known after one try, and a gap only after many. */
const GROUND = { walking: { share: 0.6, fading: 0.7 }, jumping: { share: 1.8, fading: 0.25 } };
/** The weight of a screen without an actor, before it has been tried. */
const MENU = 150;
const SCORE = /score|points|combo/i;

export type Fact = [subject: string, value: string];

/** What tells that a route still leads where it did. */
export interface Landmark {
  scene: string;
  actor?: { name: string; at: Position; within: number };
}

export interface District {
  visits: number;
  tries: number;
}

export interface Place {
  region: Region;
  cell: string;
  district: District;
  route: Route;
  landmark: Landmark;
  visits: number;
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
  if (isHealth(subject)) return KIND.health;
  if (subject === SUBJECT.guide) return KIND.guide;
  if (/^-?\d+,-?\d/.test(value)) return KIND.position;
  return value === 'true' || value === 'false' || isMoney(subject) ? KIND.likely : 1;
}

export class Region {
  readonly places = new Map<string, Place>();
  readonly districts = new Map<string, District>();
  /** How often the actor has been sent on from a cell in a heading, or to a thing. */
  readonly pushes = new Map<string, number>();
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
  /** Where the actor had gone as the fact first came true. */
  entry: Standing | undefined;
  readonly #isNumber: boolean;
  readonly #isScore: boolean;
  readonly #kind: number;

  constructor(readonly fact: Fact) {
    this.#isNumber = /^-?\d+\+?$/.test(fact[1]);
    this.#isScore = SCORE.test(fact[0]) || isMoney(fact[0]);
    this.#kind = kindOf(fact);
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
    if (subject === SUBJECT.guide) return this.#promise / (1 + failures);
    // Even the first menu has its own code behind each row.
    if (subject === SUBJECT.screen)
      return (this.#promise + (hasActor ? 0 : MENU / (1 + failures))) / (1 + failures);
    // With no actor, each move may count a number on.
    if (this.#isNumber && !hasActor) return this.#promise;
    return this.#promise * Math.min(1, this.visits / Math.max(1, this.stays) / LASTING_MOVES);
  }

  /** For one that a launch is in. In its first stay, it cannot yet be told whether it lasts. */
  get presentWeight(): number {
    return this.stays === 1 && this.places.size > 0 ? this.#promise : this.weight;
  }

  get #promise(): number {
    const kind = this.#isScore && this.hasActor ? KIND.score : this.#kind;
    return (
      (kind * boundedDepth(this.depth) ** 0.75 * Math.sqrt(this.fitness / Math.max(1, this.stays))) /
      (1 + this.failures)
    );
  }

  push(key: string): void {
    if (this.pushes.size > PUSHES_FOR_A_PLACE * (this.places.size + 10)) this.pushes.clear();
    this.pushes.set(key, (this.pushes.get(key) ?? 0) + 1);
  }

  /** For where something has happened. What was a wall there may be open now. */
  forgetPushesNear(standing: Standing): void {
    const { headings } = standing.actor.steering;
    const around = (one: Standing): Standing[] => [one, ...headings.map((heading) => beside(one, heading))];
    for (const near of around(standing).flatMap(around))
      for (const heading of headings) this.pushes.delete(pushKeyOf(near, heading));
  }
}
