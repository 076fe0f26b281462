// Finds the variables that say how far a game has come: those that take few values, and stay put by themselves.

import { LRUCache } from 'lru-cache';
import { roughly } from './buckets.ts';
import type { Changes, GameState } from './game-state.ts';
import { familyOf, isToll, meaningOf } from './names.ts';
import { type Moment, type Noise, noiseOf, type Runs } from './noise.ts';

const MOST_TRACKED = 300;
/** More variables than this, with names that differ only in numbers, belong to bullets or particles. */
const MOST_IN_A_FAMILY = 24;
/** So do those of things that have gone this often soon after they came. */
const MOST_SHORT_LIVES = 12;
const REMEMBERED = 5000;
/** A variable that keeps its value for so many moves is wholly calm. */
const CALM_MOVES = 25;
/** Variables that get their first value together are being set up for a game. */
const SET_UP_AT_ONCE = 3;
/** What only seemed noise counts again once it has not seemed so for this many moves, doubled at each relapse. */
const IGNORED_MOVES = 300;

/** How a number has changed so far. Those of one family, such as the heaps of a patience, count as their sum. */
export interface Counter {
  /** Of the first that changed. */
  name: string;
  members: Set<string>;
  rises: number;
  falls: number;
  /** The sizes of all its rises, and of its falls. */
  risen: number;
  fallen: number;
  /** How many of the latest launches have tried to drive it on, and found nothing. */
  failures: number;
}

/** As a foe's health, which goes down in many small steps and is then filled at once. */
export const isFalling = ({ name, rises, falls }: Counter): boolean =>
  falls > 2 * rises && meaningOf(name) !== 'money';

/** Of its members' values, or of their changes. Nothing if none of them is there. */
export function totalOf({ members }: Counter, numbers: ReadonlyMap<string, unknown>): number | undefined {
  let total: number | undefined;
  for (const name of members) {
    const value = numbers.get(name);
    if (typeof value === 'number') total = (total ?? 0) + value;
  }
  return total;
}

interface Variable {
  /** Those that it has had, roughly. */
  values: Set<string>;
  /** What it is as a game begins, unless it is absent then. */
  initial?: unknown;
  changes: number;
  /** Those that came with no input. */
  unprompted: number;
  /** The move in which it first changed. */
  since: number;
}

interface Family {
  members: Map<string, Variable>;
  shortLives: number;
  /** The move up to which it is taken for noise. */
  ignoredUntil: number;
  relapses: number;
}

export class Variables {
  /** Each that has changed, and is not taken for noise. */
  readonly #tracked = new Map<string, Variable>();
  /** By family, since what holds for one enemy of a list holds for the others. */
  readonly #families = new LRUCache<string, Family>({
    max: REMEMBERED,
    memoMethod: () => ({ members: new Map(), shortLives: 0, ignoredUntil: 0, relapses: 0 }),
  });

  /** By family. */
  readonly counters = new Map<string, Counter>();
  readonly #fullHealth = new Map<string, number>();
  #moves = 0;

  constructor(private readonly onIgnored: (name: string) => void) {}

  get names(): Iterable<string> {
    return this.#tracked.keys();
  }

  /** How many values it has had, roughly. */
  valuesOf(name: string): number {
    return this.#tracked.get(name)?.values.size ?? 0;
  }

  /** A change of it is no sign that the game has answered a move. */
  saysNothing(name: string): boolean {
    const { unprompted = 0, changes = 0 } = this.#tracked.get(name) ?? {};
    const isRestless = unprompted >= 2 && (this.calmOf(name) < 0.6 || unprompted > changes / 2);
    return isToll(name) || (isRestless && meaningOf(name) === 'none');
  }

  /** How many moves ago it first changed. */
  ageOf(name: string): number {
    return this.#moves - (this.#tracked.get(name)?.since ?? 0);
  }

  /** How often it has changed. */
  changesOf(name: string): number {
    return this.#tracked.get(name)?.changes ?? 0;
  }

  /** Near 1 for one that seldom changes, such as a flag, and near 0 for a cursor. */
  calmOf(name: string): number {
    const { changes = 0, since = 0 } = this.#tracked.get(name) ?? {};
    return changes && Math.min(1, (this.#moves - since + CALM_MOVES) / changes / CALM_MOVES);
  }

  /** Those that are not as they were when the game began. */
  alteredIn({ values }: GameState): string[] {
    const altered: string[] = [];
    for (const [name, { initial }] of this.#tracked) {
      const value = values.get(name) ?? initial;
      if (value !== initial) altered.push(name);
    }
    return altered;
  }

  /** Takes in what one move changed. Returns those of the changes that count. */
  learn(
    { variables: changed, shortLived }: Changes,
    state: GameState,
    runs: Runs,
    moment: Omit<Moment, 'moves'>,
  ): string[] {
    this.#moves++;
    for (const name of shortLived)
      if (++this.#families.memo(familyOf(name)).shortLives > MOST_SHORT_LIVES) this.ignore(name, 'sure');
    const isSetUp =
      [...changed].filter(([name, before]) => before === null && !/\d/.test(name)).length >= SET_UP_AT_ONCE;
    return [...changed].flatMap(([name, before]) => {
      const variable = this.#tracked.get(name) ?? this.#memberOf(name);
      if (!variable) return [];
      const value = state.values.get(name);
      variable.values.add(roughly(value));
      // A flag that was absent at first is true before it goes again.
      if (before !== null && (before !== true || variable.changes === 0)) variable.initial ??= before;
      else if (before === null && (isSetUp || !value)) variable.initial ??= value;
      variable.changes++;
      variable.unprompted += Number(moment.input === 'idle');
      const change = { name, from: before, to: value, count: variable.values.size };
      const noise = noiseOf(change, runs, { ...moment, moves: this.#moves });
      if (noise) this.ignore(name, noise);
      if (this.isIgnored(name)) return [];
      this.#tracked.set(name, variable);
      this.#count(name, before, value, variable.initial);
      return name;
    });
  }

  /** From 0 to 1. */
  healthIn({ values }: GameState): number {
    const shares = [...this.#fullHealth].map(([name, full]) => Number(values.get(name) ?? full) / full);
    return Math.max(0, Math.min(1, ...shares.filter(Number.isFinite)));
  }

  ignore(name: string, noise: Noise): void {
    const family = this.#families.memo(familyOf(name));
    if (family.ignoredUntil > 0 && !this.isIgnored(name)) family.relapses++;
    const until =
      this.#moves + (noise === 'sure' ? Number.POSITIVE_INFINITY : IGNORED_MOVES * 2 ** family.relapses);
    family.ignoredUntil = Math.max(family.ignoredUntil, until);
    for (const other of family.members.keys()) {
      if (!this.#tracked.delete(other)) continue;
      this.counters.delete(familyOf(other));
      this.onIgnored(other);
    }
    if (noise === 'sure') family.members.clear();
  }

  isIgnored(name: string): boolean {
    return this.#families.memo(familyOf(name)).ignoredUntil > this.#moves;
  }

  #count(name: string, before: unknown, now: unknown, initial: unknown): void {
    if (typeof before !== 'number' || typeof now !== 'number') return;
    if (meaningOf(name) === 'health')
      return void this.#fullHealth.set(name, Math.max(this.#fullHealth.get(name) ?? 1, before, now));
    const counter = this.counters.get(familyOf(name)) ?? {
      name,
      members: new Set(),
      rises: 0,
      falls: 0,
      risen: 0,
      fallen: 0,
      failures: 0,
    };
    this.counters.set(familyOf(name), counter);
    counter.members.add(name);
    // A restart says nothing of the way that it goes.
    if (now === initial && meaningOf(name) !== 'money') return;
    counter[now > before ? 'rises' : 'falls']++;
    counter[now > before ? 'risen' : 'fallen'] += Math.abs(now - before);
  }

  /** For one that is not tracked. Nothing if it cannot come to be. */
  #memberOf(name: string): Variable | undefined {
    const { members, ignoredUntil } = this.#families.memo(familyOf(name));
    if (ignoredUntil === Number.POSITIVE_INFINITY || this.#tracked.size >= MOST_TRACKED) return undefined;
    if (!members.has(name))
      members.set(name, { values: new Set(), changes: 0, unprompted: 0, since: this.#moves });
    return members.size > MOST_IN_A_FAMILY ? void this.ignore(name, 'sure') : members.get(name);
  }
}
