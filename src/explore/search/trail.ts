// Follows the actor through one launch. It learns from the actor's steps, and trusts a place only once the actor has
// got away from it, since the last moments before a fall are seldom visited, and would seem the best.

import type { Move } from '../move.ts';
import { framesOf, holdsOf } from '../timed.ts';
import type { Actor, Standing } from './actors.ts';
import { heldBy } from './controls.ts';
import { type Position, shiftBetween } from './game-state.ts';
import type { Ground, Link } from './ground.ts';
import type { Place } from './region.ts';
import { TAP_FRAMES } from './steering.ts';

/** An actor that never stands, as in flight, has got away after so many frames. */
const SURVIVED_FRAMES = 60;
/** A move that lasts this long and ends at its own height may have been a whole jump. */
const JUMP_FRAMES = 20;
const TELLING_FRAMES = 12;
const MOST_MOVES_IN_THE_AIR = 8;
/** Of a cell: a shift that is smaller than this is none. */
const TOLERANCE = 0.004;

export interface Step {
  move: Move;
  from: Position;
  frames: number;
  hasHurt: boolean;
}

export class Trail {
  /** The actor is on the ground. */
  isSteady = false;
  #wasLevel = false;
  /** How many moves ago the actor last stood quite still. */
  #sinceRest = 0;
  #unproven: { places: Place[]; frames: number }[] = [];
  /** The last one. It counts once the actor has moved again, unless it then slid off at once. */
  #link: Link | undefined;
  /** Since the actor last stood. */
  #flight: { from: Position; actions: Move[]; frames: number } | undefined;

  constructor(private readonly ground: Ground) {}

  /** For when the actor has gone, or has been put somewhere else. */
  lose(): void {
    this.isSteady = false;
    this.#wasLevel = true;
    this.#unproven = [];
    this.#link = undefined;
    this.#flight = undefined;
  }

  /** For the places that have got their route from the last move. */
  awaitProof(places: Place[]): void {
    if (places.length > 0) this.#unproven.push({ places, frames: 0 });
  }

  note(standing: Standing, step: Step): void {
    const { actor, at } = standing;
    const { move, from, frames, hasHurt } = step;
    const shift = shiftBetween(from, at).map((part) => (Math.abs(part) > TOLERANCE * actor.cell ? part : 0));
    const { hasGravity } = actor.steering;
    const [wasSteady, isLevel, hasMoved] = [this.isSteady, !hasGravity || !shift[1], shift.some(Boolean)];
    // The top of a jump is level too, but not twice.
    this.isSteady = isLevel && (wasSteady || (hasMoved && (this.#wasLevel || !hasGravity)));
    this.#wasLevel = isLevel;
    if (!hasHurt) learnSteering(actor, step, shift, wasSteady);

    const earlier = wasSteady ? { from, actions: [], frames: 0 } : this.#flight;
    const isKept = earlier && !hasHurt && earlier.actions.length < MOST_MOVES_IN_THE_AIR;
    this.#flight = isKept
      ? { from: earlier.from, actions: [...earlier.actions, move], frames: earlier.frames + frames }
      : undefined;
    this.#sinceRest = hasMoved ? this.#sinceRest + 1 : 0;
    if (!hasMoved) return;

    this.#prove(frames);
    if (this.#link && (this.isSteady || this.#sinceRest <= 2)) this.ground.note(standing, this.#link);
    const isStraight = wasSteady && shift.filter(Boolean).length === 1;
    const isWalk = isStraight && (!hasGravity || heldBy(move).length === 1 || frames < JUMP_FRAMES);
    const flight = this.isSteady ? this.#flight : undefined;
    this.#link = flight && { ...flight, to: at, actions: isWalk ? undefined : flight.actions, failures: 0 };
    // Without gravity, the next move may begin with a look at the ground.
    if (this.#link && !hasGravity) this.ground.note(standing, this.#link);
    if (!hasGravity) this.#link = undefined;
  }

  #prove(frames: number): void {
    this.#unproven = this.#unproven.filter((one) => {
      one.frames += frames;
      if (!this.isSteady && one.frames < SURVIVED_FRAMES) return true;
      for (const place of one.places) place.isProven = true;
      return false;
    });
  }
}

function learnSteering(
  { steering, tile }: Actor,
  { move, frames }: Step,
  shift: Position,
  wasSteady: boolean,
): void {
  const [held, holds = []] = [heldBy(move), holdsOf(move)];
  const [whole, another] = held.filter((_, index) => holds[index]?.frames === framesOf(move));
  // A short walk shows mostly how the actor slides.
  const isLong = framesOf(move) >= (steering.headings.length > 0 && !tile ? TELLING_FRAMES : TAP_FRAMES);
  if (isLong && whole && !another && held.every((one) => one === whole || !steering.headingOf(one)))
    steering.noteWalk(whole, shift, framesOf(move));

  // Up is towards 0 in a picture, and away from it in 3D.
  const rise = (shift[1] ?? 0) * (shift.length === 3 ? 1 : -1);
  const [other, third] = held.filter((one) => !steering.headingOf(one));
  // After a longer time, a jump may be over.
  if (wasSteady && other && !third && (rise > 0 || frames <= JUMP_FRAMES)) steering.noteLift(other, rise > 0);
}
