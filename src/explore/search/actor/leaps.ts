// Draws an actor's jumps. A level asks for the same few again and again, so those that have led on are drawn anew.

import type { Action } from '../../move.ts';
import type { Random } from '../../random.ts';
import { type Hold, holding, startingAt } from '../../timed.ts';
import type { Control } from '../controls.ts';
import { TAP_FRAMES } from './steering.ts';

const REMEMBERED = 16;
const MOST_COMPARED = 4;
const SHARE = { known: 0.65, late: 0.15, long: 0.55, high: 0.8, twice: 0.2, twiceLater: 0.5, other: 0.1 };
const FRAMES = { least: 30, high: 24, long: 40, longest: 64, mostCharge: 40 };

/** All in frames. */
export interface Leap {
  /** What makes it jump, from the take-off on. */
  presses: { control: string; at: number; frames: number }[];
  /** Before the take-off. */
  runUp: number;
  /** After it: when the heading is first held, and for how long. */
  late: number;
  steered: number;
}

export interface LeapSource {
  random: Random;
  /** Draws a control that may be a jump, and one that may be anything. */
  jump(): string | undefined;
  other(): string | undefined;
  cellFrames: number;
  canSteer: boolean;
  /** How often it has tried to get on from here. */
  tries: number;
}

function drawFresh({ random, jump, other, cellFrames, canSteer, tries }: LeapSource): Leap | undefined {
  const control = jump();
  if (!control) return undefined;
  // With nothing to steer, all depends on when the jump begins, and on how long it is charged.
  const held = !canSteer
    ? 2 + random.below(FRAMES.mostCharge)
    : random.chance(SHARE.high)
      ? FRAMES.high
      : TAP_FRAMES;
  // A second jump in the air, or a dash.
  const second =
    canSteer &&
    (random.chance(tries > 0 ? SHARE.twiceLater : SHARE.twice)
      ? control
      : random.chance(SHARE.other) && other());
  // Under a ledge, it must rise before it moves.
  const late = random.chance(SHARE.late) ? 6 + random.below(14) : 0;
  return {
    presses: [
      { control, at: 0, frames: held },
      ...(second ? [{ control: second, at: held + 2, frames: FRAMES.high }] : []),
    ],
    runUp: late ? 0 : random.below(cellFrames),
    late,
    steered: random.chance(SHARE.long)
      ? FRAMES.long + random.below(FRAMES.longest - FRAMES.long)
      : 8 + random.below(FRAMES.long),
  };
}

export class Leaps {
  readonly #known: { leap: Leap; reach: number }[] = [];

  /** `reach` is how far it led, in any unit. */
  keep(leap: Leap, reach: number): void {
    if (this.#known.push({ leap, reach }) > REMEMBERED) this.#known.shift();
  }

  draw(means: LeapSource): Leap | undefined {
    const { random, cellFrames, canSteer, tries } = means;
    if (this.#known.length === 0 || !random.chance(SHARE.known)) return drawFresh(means);
    // The more often it has failed here, the more it takes one that went far.
    const { leap: known } = Array.from({ length: 1 + Math.min(tries, MOST_COMPARED) }, () =>
      random.pick(this.#known),
    ).reduce((a, b) => (b.reach > a.reach ? b : a));
    const varied = (frames: number): number => Math.max(2, frames + random.pick([0, 0, -8, -4, -2, 2, 4, 8]));
    return {
      ...known,
      presses: known.presses.map((press) => (canSteer ? press : { ...press, frames: varied(press.frames) })),
      runUp: known.late ? 0 : random.below(cellFrames),
      steered: varied(known.steered),
    };
  }
}

/** The move that makes a leap, steered by `heading` if there is one. */
export function moveOf(leap: Leap, heading: Control | undefined, controls: Map<string, Control>): Action {
  const { presses, runUp, late, steered } = leap;
  const holds: Hold[] = presses.flatMap(({ control, at, frames }): Hold[] => {
    const hold = controls.get(control)?.entry(frames);
    return hold ? [startingAt(runUp + at, hold)] : [];
  });
  const pressed = Math.max(...presses.map(({ at, frames }) => at + frames));
  if (!heading) return holding(holds, runUp + Math.max(pressed + TAP_FRAMES, FRAMES.least));
  const steering = startingAt(late, heading.entry(runUp + steered));
  return holding([steering, ...holds], runUp + Math.max(late + steered, pressed, FRAMES.least));
}
