// Tells timers, poses and the like from the variables that say how far a game has come.

import { isRoom, meaningOf } from './names.ts';

const MOST_VALUES = 32;
/** Changes that come within so many frames of each other make a run. */
const RUN_GAP_FRAMES = 130;
const LONG_RUN = 10;
const INPUT = /key|press|input|held|down/i;
/** What a clock gains in a frame, in frames, seconds and milliseconds. */
const TICKS = [1, 1 / 60, 1000 / 60];

/** A run of changes, in one launch. */
interface Run {
  frame: number;
  length: number;
  /** The move in which it began. */
  since: number;
  /** How many came with no input, and how many while controls were held. */
  idle: number;
  held: number;
  /** How many did not go the way of the one before. */
  turns: number;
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
  /** How many the search has made. */
  moves: number;
}

interface Change {
  name: string;
  from: unknown;
  to: unknown;
  /** How many values the variable has had. */
  count: number;
}

/** A key can seem restless for a while, as when the player dies again and again. It never seems a timer. */
export type Noise = 'sure' | 'seeming';

/** Adds a change to its run, and says whether it shows a timer, a pose or the like. */
export function noiseOf(
  { name, from, to, count }: Change,
  runs: Runs,
  { frames, input, what, moves }: Moment,
): Noise | undefined {
  const last = runs.get(name);
  const run: Run =
    last && frames[0] - last.frame <= RUN_GAP_FRAMES
      ? last
      : { frame: 0, length: 0, since: moves, idle: 0, held: 0, turns: 0 };
  runs.set(name, Object.assign(run, { frame: frames[1], length: run.length + 1 }));
  if (input !== 'other') run[input]++;

  const [before, length] = [run.pace, frames[1] - frames[0]];
  const rate = (Number(to) - Number(from)) / length;
  run.pace = { rate, frames: length, what };
  if (!(rate * (before?.rate ?? 0) > 0)) run.turns++;
  const isFraction = typeof to === 'number' && !Number.isInteger(to);
  // Money may flow in by itself, and lives may go in quick succession.
  if (meaningOf(name) === 'money' || (meaningOf(name) === 'health' && !isFraction)) return undefined;

  const keepsPace =
    before &&
    before.what !== what &&
    Math.abs(before.frames - length) > 5 &&
    Math.abs(rate / before.rate - 1) < 0.03;
  // Twenty points for each drag of twenty frames is no clock.
  const ticks =
    before &&
    (before.frames !== length || input === 'idle') &&
    TICKS.some((tick) => [rate, before.rate].every((one) => Math.abs(Math.abs(one) / tick - 1) < 0.001));
  const isRestless =
    run.length >= LONG_RUN && run.idle >= 2 && run.length > (moves - run.since) * (run.turns > 2 ? 0.3 : 0.8);
  const isTimer = (ticks && input !== 'held') || (keepsPace && run.length > 2);
  // Such as the way that the player faces, or that a key is down.
  const isPose =
    (run.held >= LONG_RUN && (count <= 4 || (run.turns > 2 && run.length > 0.4 * (moves - run.since)))) ||
    (typeof to === 'boolean' && run.length >= 4 && INPUT.test(name));
  if ((isFraction && run.length >= 2) || isTimer || count > MOST_VALUES) return 'sure';
  return isRestless || (isPose && !isRoom(name)) ? 'seeming' : undefined;
}
