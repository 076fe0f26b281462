// The moves that a game offers, what each has done, and which must be made to get at another.

import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { Action, Move } from '../../move.ts';
import type { Standing } from '../actor/actors.ts';
import type { Position } from '../state/game-state.ts';
import { type Offer, type Option, PLAY } from './option.ts';
import type { Aim } from './pointer/aims.ts';

const MOST_HABITS = 600;
const MOST_OPENED = 60;
const MOST_POINTS = 48;
const MOST_CURSORS = 4;
const MOST_OUTCOMES = 12;
/** A move that brings something up more seldom than this is no way to it. */
const LEAST_OPENING = 0.15;
/** In moves, for one that always throws the game back. */
const RISK_COST = 30;

/** Where the actor stood, and what it did from there. */
export interface Site {
  from: Standing;
  actions: Action[];
}

export class Habit {
  readonly hash: number;
  tries = 0;
  answers = 0;
  /** How many of its answers came when there was something to lose, and after how many it was lost. */
  stakes = 0;
  losses = 0;
  /** After how many of them it brought up a move by which it was lost. */
  laterLosses = 0;
  /** It has changed a number that counts, so it is no ware that is still out of reach. */
  hasPaid = false;
  /** That the game answers it, as far as its kind says. */
  chance = 1;
  /** For one that has worked where an actor was. */
  site: Site | undefined;
  /** Where the actor first got an answer to it. */
  point: Position | undefined;
  /** What it has changed, and on which screen it has ended. */
  readonly outcomes = new Set<string>();
  /** For each thing that it has brought up: how often it has, and how often it has not. */
  readonly opens = new Map<string, { hits: number; misses: number }>();

  /** With no option, it is what the actor does at its site, or else roaming. */
  constructor(
    readonly purpose: string,
    public option?: Option,
  ) {
    this.hash = crc32(purpose);
  }

  get needs(): string[] {
    return this.option?.needs ?? [PLAY];
  }

  /** Near 1 for a move such as giving up. With `caution` at 0, it does not count that the move itself starts anew. */
  riskOf(caution: number): number {
    return Math.min(1, (caution * this.losses + this.laterLosses) / (this.stakes + 0.5));
  }

  safetyOf(caution: number): number {
    return (1 - 0.9 * this.riskOf(caution)) ** 4;
  }

  noteOutcome(outcome: string): void {
    if (this.outcomes.size < MOST_OUTCOMES) this.outcomes.add(outcome);
  }

  /** Takes what was there before it was made, and afterwards. */
  noteOpened(before: Set<string>, after: Set<string>): void {
    for (const [need, counts] of this.opens) if (!before.has(need) && !after.has(need)) counts.misses++;
    for (const need of after) {
      if (before.has(need) || (!this.opens.has(need) && this.opens.size >= MOST_OPENED)) continue;
      const counts = this.opens.get(need) ?? { hits: 0, misses: Math.min(3, this.tries - 1) };
      this.opens.set(need, counts);
      counts.hits++;
    }
  }
}

/** To something that is not there now. */
export interface Path {
  /** In moves. */
  cost: number;
  first?: Habit;
  /** What the first should bring up. */
  next?: string;
}

/** The way to the furthest of what a habit needs. */
export function pathTo({ needs }: Habit, paths: Map<string, Path>): Path | undefined {
  let furthest: Path | undefined = { cost: 0 };
  for (const need of needs) {
    const path = paths.get(need);
    if (!path) return undefined;
    if (path.cost > furthest.cost) furthest = path;
  }
  return furthest;
}

export class Habits {
  readonly roaming = new Habit('roaming');
  /** The variables that say which row of a menu is marked. */
  readonly cursors = new Set<string>();
  /** For a move that changed variables: its habit, and their names. */
  readonly deeds = new WeakMap<Move, { habit: Habit; changed: string[] }>();
  /** By label, those at which the game has answered. */
  readonly points = new LRUCache<string, Aim>({ max: MOST_POINTS });
  readonly #steps = new Map<string, number>();
  readonly #habits = new LRUCache<string, Habit>({ max: MOST_HABITS });

  get list(): Habit[] {
    return [...this.#habits.values()];
  }

  find(purpose: string): Habit | undefined {
    return this.#habits.peek(purpose);
  }

  /** Makes it one, if it is none yet. */
  of(purpose: string, option?: Option): Habit {
    const habit = this.#habits.get(purpose) ?? new Habit(purpose);
    this.#habits.set(purpose, habit);
    habit.option = option;
    return habit;
  }

  /** A plain move is remembered as soon as it is seen, so that it can be come back for. */
  see({ option, chance }: Offer): Habit | undefined {
    if (!option.isPlain) return this.find(option.purpose);
    return Object.assign(this.of(option.purpose, option), { chance });
  }

  /** For a variable that a direction's key has moved by one, and that has changed so often in all. */
  noteCursor(name: string, changes: number): void {
    const steps = (this.#steps.get(name) ?? 0) + 1;
    this.#steps.set(name, steps);
    if (steps >= Math.max(2, changes / 4) && this.cursors.size < MOST_CURSORS) this.cursors.add(name);
  }

  forget({ purpose }: Habit): void {
    this.#habits.delete(purpose);
  }

  /** For all that can be brought up from here, and is not `missing`. With `caution` at 0, a restart is as good a way as any. */
  pathsFrom(present: Set<string>, missing: Set<string>, caution: number): Map<string, Path> {
    const paths = new Map<string, Path>([...present].map((need) => [need, { cost: 0 }]));
    const openers = this.list.filter(({ opens }) => opens.size > 0);
    const relaxed = new Map<Habit, number>();
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const habit of openers) {
        const before = pathTo(habit, paths);
        if (!before || relaxed.get(habit) === before.cost) continue;
        relaxed.set(habit, before.cost);
        for (const [need, { hits, misses }] of habit.opens) {
          const rate = hits / (hits + misses + 0.2);
          const cost =
            before.cost + 1 / rate ** 2 + RISK_COST * habit.riskOf(caution) + Number(!habit.option?.isPlain);
          if (
            rate < LEAST_OPENING ||
            missing.has(need) ||
            cost >= (paths.get(need)?.cost ?? Number.POSITIVE_INFINITY)
          )
            continue;
          paths.set(need, { cost, first: before.first ?? habit, next: before.next ?? need });
          hasGrown = true;
        }
      }
    }
    return paths;
  }
}
