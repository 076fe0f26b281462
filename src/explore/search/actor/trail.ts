// Follows the actor through one launch. It learns from the actor's steps, and trusts a place only once the actor has
// got away from it, since the last moments before a fall are seldom visited, and would seem the best.

import type { Action, Move } from '../../move.ts';
import { framesOf, holding, holdsOf } from '../../timed.ts';
import type { Place } from '../archive/region.ts';
import { heldBy } from '../controls.ts';
import { type Position, shiftBetween } from '../state/game-state.ts';
import type { Actor } from './actor.ts';
import type { Standing } from './actors.ts';
import type { Ground, Link } from './ground.ts';
import { SETTLING_FRAMES } from './steering.ts';
import { JUMP_FRAMES, StepObserver } from './step-observer.ts';

/** An actor that never stands, as in flight, has got away after so many frames. */
const SURVIVED_FRAMES = 60;
const MOST_MOVES_IN_THE_AIR = 10;
/** Of a cell: a shift that is smaller than this is none. */
const TOLERANCE = 0.004;
/** Of a hop's speed: what it stands on may move this fast. */
const SWAY = 0.12;
/** A wait of this length shows whether the actor stands. */
export const CHECK_FRAMES = 2;

export interface Step {
  move: Move;
  from: Standing;
  frames: number;
  hasHurt: boolean;
}

/** The moves since the actor last stood. */
export interface Flight {
  from: Standing;
  actions: Action[];
  frames: number;
}

export class Trail {
  /** The actor is on the ground. */
  isSteady = false;
  /** The one that the last move was a part of. */
  flight: Flight | undefined;
  /** In the last move, if that was a check. */
  #sinking: number | undefined;
  #isAtRest = true;
  #wasRising = false;
  /** It has kept its height for one move only, which it also does at the top of a jump. */
  #mayBeAtTop = false;
  readonly #observer = new StepObserver();
  /** How many moves ago the actor last stood quite still. */
  #sinceRest = 0;
  #unproven: { places: Place[]; frames: number }[] = [];
  /** The last one. It counts once the actor has moved again, unless it then slid off at once. */
  #link: Link | undefined;

  constructor(private readonly ground: Ground) {}

  /** For when the actor has gone, or has been put somewhere else. */
  lose(standing: Standing | undefined): void {
    this.isSteady = standing?.actor.steering.hasGravity === false && !standing.actor.hops;
    this.#unproven = [];
    this.#mayBeAtTop = false;
    this.#link = undefined;
    this.flight = undefined;
  }

  /** For the places that have got their route from the last move. */
  awaitProof(places: Place[]): void {
    if (places.length > 0) this.#unproven.push({ places, frames: 0 });
  }

  note(standing: Standing, step: Step): void {
    const { actor, at, area } = standing;
    const { move, from, frames, hasHurt } = step;
    const { hasGravity, headings } = actor.steering;
    const isElsewhere = from.area !== area;
    const shift = shiftBetween(from.at, at).map((part) =>
      Math.abs(part) > TOLERANCE * actor.cell ? part : 0,
    );
    const [wasSteady, hasMoved] = [this.isSteady, isElsewhere || shift.some(Boolean)];
    const { hops } = actor;
    this.isSteady = hops
      ? Math.hypot(...shift) < SWAY * actor.speed * frames
      : !hasGravity || this.#stands(actor, move, shift);
    this.#observer.note(actor, { move, shift, frames, wasSteady, isTelling: !hasHurt && !isElsewhere });
    if (this.#mayBeAtTop && move.role === 'step' && shift[1]) this.#withdraw();
    this.#mayBeAtTop = hasGravity && !wasSteady && this.isSteady && !shift[1];
    const wasSliding = actor.steering.slides && !this.#isAtRest;
    this.#isAtRest = !shift[0] || (move.role === 'step' && frames >= SETTLING_FRAMES);

    // A jump that began in a slide would not go the same way again, nor one that an earlier move had charged.
    const isUnsure = hops ? !isWholePress(move) : wasSliding && hasGravity && !this.isSteady;
    const start = isUnsure ? undefined : { from, actions: [], frames: 0 };
    const earlier = wasSteady ? start : this.flight;
    const action = !wasSteady && !hasMoved ? holding([], CHECK_FRAMES) : move;
    this.flight =
      earlier && earlier.actions.length < MOST_MOVES_IN_THE_AIR
        ? { ...earlier, actions: [...earlier.actions, action], frames: earlier.frames + framesOf(action) }
        : undefined;
    this.#sinceRest = hasMoved ? this.#sinceRest + 1 : 0;

    if (hasMoved) {
      this.#prove(frames);
      if (this.#link && (this.isSteady || this.#sinceRest <= 3)) this.ground.note(this.#link);
      this.#link = undefined;
    }
    if (!this.isSteady || !this.flight || (wasSteady && !hasMoved)) return;
    const isStraight = wasSteady && !isElsewhere && shift.filter(Boolean).length === 1;
    const isWalk = isStraight && headings.some(({ axis }) => shift[axis]);
    const actions = isWalk ? undefined : this.flight.actions;
    const link = { ...this.flight, to: standing, actions, failures: 0, hasWorked: isWalk };
    // Without gravity, the next move may begin with a look at the ground.
    if (hasGravity || hops) this.#link = link;
    else this.ground.note(link);
    this.ground.noteArrival(standing, hasHurt);
  }

  /** On a lift it sinks or rises, but no faster each time. */
  #stands({ cell, speed, steering }: Actor, move: Move, [, sinking = 0]: Position): boolean {
    const before = this.#sinking;
    this.#sinking = move.role === 'step' && framesOf(move) === CHECK_FRAMES ? sinking : undefined;
    const isEven = Math.abs((this.#sinking ?? Number.NaN) - (before ?? Number.NaN)) < 2 * TOLERANCE * cell;
    // A jump may come down to its own height just as the move ends.
    const mayBeJump = framesOf(move) >= JUMP_FRAMES && !heldBy(move).every((one) => steering.headingOf(one));
    const mayBeOverTop = this.#wasRising && framesOf(move) > CHECK_FRAMES;
    this.#wasRising = sinking * steering.down < 0;
    return (
      (sinking === 0 && !mayBeJump && !mayBeOverTop) || (isEven && Math.abs(sinking) < speed * CHECK_FRAMES)
    );
  }

  #withdraw(): void {
    for (const place of this.#unproven.at(-1)?.places ?? []) place.isSteady = false;
    this.#link = undefined;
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

function isWholePress(move: Move): boolean {
  const [{ at = 0, frames = 0 } = {}, another] = holdsOf(move) ?? [];
  return !another && frames > 0 && at + frames < framesOf(move);
}
