// Finds the variables that say how far a game has come: those that take few values, and stay put by themselves.

import { LRUCache } from 'lru-cache';
import { type Changes, COUNT, type GameState } from './game-state.ts';

const MOST_TRACKED = 300;
const MOST_VALUES = 32;
/** More variables than this, with names that differ only in numbers, belong to bullets or particles. */
const MOST_IN_A_FAMILY = 24;
/** So do those of things that have gone this often soon after they came. */
const MOST_SHORT_LIVES = 12;
const REMEMBERED = 5000;
/** Changes that come within so many frames of each other make a run. */
const RUN_GAP_FRAMES = 130;
const LONG_RUN = 10;
/** What a clock gains in a frame, in frames, seconds and milliseconds. */
const TICKS = [1, 1 / 60, 1000 / 60];
const HEALTH = /(^|[^a-z])(health|hp|lives|life|hearts)$/i;
const MONEY = /gold|money|coins|cash|credits|funds|gems/i;
const NOT_THE_PLAYERS = /foe|enem|boss|monster|mob|opponent|max|\d/i;

/** A run of changes, in one launch. */
interface Run {
  frame: number;
  length: number;
  /** How many came with no input, and how many while controls were held. */
  idle: number;
  held: number;
  /** Of the last change: by how much for each frame, over how many frames, and in what move. */
  pace?: { rate: number; frames: number; what: string };
}

export type Runs = Map<string, Run>;

export interface Moment {
  /** When the move began and ended. */
  frames: [number, number];
  /** An input is `held` if an actor is there to answer it. */
  input: 'idle' | 'held' | 'other';
  what: string;
}

/** The search asks for the same few names at every move. */
const families = new LRUCache<string, string>({
  max: REMEMBERED,
  memoMethod: (name) => name.replace(/#?\d+/g, ''),
});
export const familyOf = (name: string): string => families.memo(name);

export const isHealth = (name: string): boolean => HEALTH.test(name) && !NOT_THE_PLAYERS.test(name);

/** How many of these names each family has. */
export function crowdsOf(names: Iterable<string>): Map<string, number> {
  const crowds = new Map<string, number>();
  for (const name of names) crowds.set(familyOf(name), (crowds.get(familyOf(name)) ?? 0) + 1);
  return crowds;
}

/** Small numbers are told apart, and large ones by their size, of which each doubling has so many. */
function sized(value: unknown, exactUpTo: number, sizes: number): string {
  if (typeof value !== 'number') return String(value);
  const size = Math.abs(value);
  if (size <= exactUpTo) return String(Math.round(value));
  return `${value < 0 ? '-' : ''}${Math.ceil(2 ** (Math.floor(sizes * Math.log2(size)) / sizes))}+`;
}

export const roughly = (value: unknown): string => sized(value, 8, 2);

/** One door that has gone from among a hundred walls must show. */
export const bucketOf = (name: string, value: unknown): string =>
  name.startsWith(COUNT) ? String(value ?? 0) : sized(value ?? null, 32, 8);

/** How a number has changed so far. */
export interface Counter {
  name: string;
  rises: number;
  falls: number;
  /** The sizes of all its rises, and of its falls. */
  risen: number;
  fallen: number;
}

/** As a foe's health, which goes down in many small steps and is then filled at once. */
export const isFalling = ({ rises, falls }: Counter): boolean => falls > 2 * rises;

export const isMoney = (name: string): boolean =>
  MONEY.test(name.replace(/^.*\./, '')) && !name.startsWith(COUNT);

export class Variables {
  /** Each that has changed, and is not known for noise, with the values that it has had. */
  readonly #tracked = new Map<string, Set<string>>();
  /** By family, since what holds for one enemy of a list holds for the others. */
  readonly #families = new LRUCache<string, { members: number; shortLives: number; isNoise: boolean }>({
    max: REMEMBERED,
    memoMethod: () => ({ members: 0, shortLives: 0, isNoise: false }),
  });

  readonly counters = new Map<string, Counter>();
  readonly #fullHealth = new Map<string, number>();

  constructor(private readonly onIgnored: (name: string) => void) {}

  get names(): Iterable<string> {
    return this.#tracked.keys();
  }

  /** How many values it has had, roughly. */
  valuesOf(name: string): number {
    return this.#tracked.get(name)?.size ?? 0;
  }

  /** Takes in what one move changed. Returns those of the changes that count. */
  learn(
    { variables: changed, shortLived }: Changes,
    state: GameState,
    runs: Runs,
    { frames, input, what }: Moment,
  ): string[] {
    for (const name of shortLived)
      if (++this.#families.memo(familyOf(name)).shortLives > MOST_SHORT_LIVES) this.ignore(name);
    return [...changed.keys()].filter((name) => {
      const values = this.#tracked.get(name) ?? this.#track(name);
      if (!values) return false;
      const value = state.values.get(name);
      values.add(roughly(value));
      this.#count(name, changed.get(name), value);
      if (isHealth(name))
        this.#fullHealth.set(
          name,
          Math.max(this.#fullHealth.get(name) ?? 1, Number(value) || 0, Number(changed.get(name)) || 0),
        );

      const last = runs.get(name);
      const run: Run =
        last && frames[0] - last.frame <= RUN_GAP_FRAMES ? last : { frame: 0, length: 0, idle: 0, held: 0 };
      runs.set(name, Object.assign(run, { frame: frames[1], length: run.length + 1 }));
      if (input !== 'other') run[input]++;

      const [before, length] = [run.pace, frames[1] - frames[0]];
      const rate = (Number(value) - Number(changed.get(name))) / length;
      run.pace = { rate, frames: length, what };
      const keepsPace =
        before &&
        before.what !== what &&
        Math.abs(before.frames - length) > 5 &&
        Math.abs(rate / before.rate - 1) < 0.03;

      const isFraction = typeof value === 'number' && !Number.isInteger(value);
      const ticks =
        before &&
        TICKS.some((tick) => [rate, before.rate].every((one) => Math.abs(Math.abs(one) / tick - 1) < 0.001));
      const isTimer =
        (ticks && input !== 'held') ||
        (keepsPace && run.length > 2) ||
        (run.length >= LONG_RUN && run.idle >= 2);
      // Such as the way that the player faces.
      const isPose = run.held >= LONG_RUN && values.size <= 4;
      // Money may flow in by itself, and lives may go in quick succession.
      const isNeeded = isMoney(name) || (isHealth(name) && !isFraction);
      const isNoise =
        !isNeeded && ((isFraction && run.length >= 2) || isTimer || isPose || values.size > MOST_VALUES);
      if (isNoise) this.ignore(name);
      return !isNoise;
    });
  }

  /** From 0 to 1. Only their names tell these variables from others that fall. */
  healthIn({ values }: GameState): number {
    const shares = [...this.#fullHealth].map(([name, full]) => Number(values.get(name) ?? full) / full);
    return Math.max(0, Math.min(1, ...shares.filter(Number.isFinite)));
  }

  isNoise(name: string): boolean {
    return this.#families.peek(familyOf(name))?.isNoise === true;
  }

  ignore(name: string): void {
    const family = this.#families.memo(familyOf(name));
    if (family.isNoise) return;
    family.isNoise = true;
    for (const other of [...this.names].filter((one) => familyOf(one) === familyOf(name))) {
      this.#tracked.delete(other);
      this.counters.delete(other);
      this.onIgnored(other);
    }
  }

  #count(name: string, before: unknown, now: unknown): void {
    if (typeof before !== 'number' || typeof now !== 'number' || isHealth(name)) return;
    const counter = this.counters.get(name) ?? { name, rises: 0, falls: 0, risen: 0, fallen: 0 };
    this.counters.set(name, counter);
    counter[now > before ? 'rises' : 'falls']++;
    counter[now > before ? 'risen' : 'fallen'] += Math.abs(now - before);
  }

  #track(name: string): Set<string> | undefined {
    const family = this.#families.memo(familyOf(name));
    if (family.isNoise || this.#tracked.size >= MOST_TRACKED) return undefined;
    if (++family.members > MOST_IN_A_FAMILY) return void this.ignore(name);
    return this.#tracked.set(name, new Set()).get(name);
  }
}
