// Finds the variables that say how far a game has come: those that take few values, and stay put by themselves.

import { LRUCache } from 'lru-cache';
import type { Changes, GameState } from './game-state.ts';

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
const EXACT_UP_TO = 8;
const HEALTH = /(^|[^a-z])(health|hp|lives|life|hearts)$/i;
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
  input: 'idle' | 'held' | 'other';
  what: string;
}

export const familyOf = (name: string): string => name.replace(/#?\d+/g, '');

export const isHealth = (name: string): boolean => HEALTH.test(name) && !NOT_THE_PLAYERS.test(name);

/** How many of these names each family has. */
export function crowdsOf(names: Iterable<string>): Map<string, number> {
  const crowds = new Map<string, number>();
  for (const name of names) crowds.set(familyOf(name), (crowds.get(familyOf(name)) ?? 0) + 1);
  return crowds;
}

/** Small numbers are told apart, and large ones by their size, so that a score takes few values. */
export function bucketOf(value: unknown): string {
  if (typeof value !== 'number') return String(value);
  const size = Math.abs(value);
  if (size <= EXACT_UP_TO) return String(Math.round(value));
  return `${value < 0 ? '-' : ''}${Math.ceil(2 ** (Math.floor(2 * Math.log2(size)) / 2))}+`;
}

export class Variables {
  /** Each that has changed, and is not known for noise, with the values that it has had. */
  readonly #tracked = new Map<string, Set<string>>();
  /** By family, since what holds for one enemy of a list holds for the others. */
  readonly #families = new LRUCache<string, { members: number; shortLives: number; isNoise: boolean }>({
    max: REMEMBERED,
    memoMethod: () => ({ members: 0, shortLives: 0, isNoise: false }),
  });

  readonly #fullHealth = new Map<string, number>();

  constructor(private readonly onIgnored: (name: string) => void) {}

  get names(): Iterable<string> {
    return this.#tracked.keys();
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
      values.add(bucketOf(value));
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
      const isTimer = (keepsPace && run.length > 2) || (run.length >= LONG_RUN && run.idle >= 2);
      // Such as the way that the player faces.
      const isPose = run.held >= LONG_RUN && values.size <= 4;
      const isNoise = (isFraction && run.length >= 2) || isTimer || isPose || values.size > MOST_VALUES;
      if (isNoise) this.ignore(name);
      return !isNoise;
    });
  }

  /** From 0 to 1. Only their names tell these variables from others that fall. */
  healthIn({ values }: GameState): number {
    const shares = [...this.#fullHealth].map(([name, full]) => Number(values.get(name) ?? full) / full);
    return Math.max(0, Math.min(1, ...shares.filter(Number.isFinite)));
  }

  ignore(name: string): void {
    const family = this.#families.memo(familyOf(name));
    if (family.isNoise) return;
    family.isNoise = true;
    for (const other of [...this.names].filter((one) => familyOf(one) === familyOf(name))) {
      this.#tracked.delete(other);
      this.onIgnored(other);
    }
  }

  #track(name: string): Set<string> | undefined {
    const family = this.#families.memo(familyOf(name));
    if (family.isNoise || this.#tracked.size >= MOST_TRACKED) return undefined;
    if (++family.members > MOST_IN_A_FAMILY) return void this.ignore(name);
    return this.#tracked.set(name, new Set()).get(name);
  }
}
