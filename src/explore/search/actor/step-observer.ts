// Tells an actor's steering what each step of one launch shows of it.

import type { Move } from '../../move.ts';
import { framesOf, holdsOf } from '../../timed.ts';
import { directionOf, heldBy } from '../controls.ts';
import type { Position } from '../state/game-state.ts';
import type { Actor } from './actor.ts';
import { DRIFT, TAP_FRAMES } from './steering.ts';

/** A move that lasts this long and ends at its own height may have been a whole jump. */
export const JUMP_FRAMES = 20;
/** A shorter walk shows mostly how the actor slides. */
const TELLING_FRAMES = 12;

export interface Observed {
  move: Move;
  shift: Position;
  frames: number;
  /** Before the move. */
  wasSteady: boolean;
  /** It was not hurt, and stayed in its room. */
  isTelling: boolean;
}

const isSideways = (control: string, { steering }: Actor): boolean =>
  (steering.headingOf(control) ?? directionOf(control))?.axis === 0;

function noteWalk({ steering, tile }: Actor, { move, shift, frames, wasSteady }: Observed): void {
  const [held, holds = [], length] = [heldBy(move), holdsOf(move), framesOf(move)];
  if (held.length === 0 && wasSteady && !shift[1]) steering.noteWalk(DRIFT, shift, frames);

  const [whole, another] = held.filter((_, index) => holds[index]?.frames === length);
  const least =
    steering.headings.length > 0 && !tile ? TELLING_FRAMES * (steering.slides ? 2 : 1) : TAP_FRAMES;
  const [most = 0, next = 0] = shift.map(Math.abs).sort((a, b) => b - a);
  const isStraight = next <= most / 4 || shift.length === 3;
  const isAlone =
    !another && held.every((one) => one === whole || !(steering.headingOf(one) ?? directionOf(one)));
  if (!whole || !isAlone || !isStraight || length < least) return;
  steering.noteWalk(whole, shift, length);
  const steps = tile ? Math.round(Math.hypot(...shift) / tile) : 0;
  if (steps > 1) steering.noteSteps(steps, length);
}

function noteLift({ steering }: Actor, { move, shift, frames, wasSteady }: Observed): void {
  const rise = -(shift[1] ?? 0) * (steering.down || (shift.length === 3 ? -1 : 1));
  const [other, third] = heldBy(move).filter((one) => steering.headingOf(one)?.axis !== 0);
  // After a longer time, a jump may be over.
  if (wasSteady && other && !third && (rise > 0 || frames <= JUMP_FRAMES)) steering.noteLift(other, rise > 0);
}

function endsSteering(move: Move, { steering }: Actor): boolean {
  const held = heldBy(move);
  return (holdsOf(move) ?? []).some(
    ({ at = 0, frames = 0 }, index) =>
      at + frames === framesOf(move) && steering.headingOf(held[index] ?? '')?.axis === 0,
  );
}

export class StepObserver {
  /** How fast it went up or down in the last move. Without limit if a control may have pushed it. */
  #sinking = 0;
  /** It stood still, and nothing was held that could send it off when let go. */
  #wasIdle = false;
  /** It was going sideways as a control for that was let go. */
  #wasSteered = false;

  note(actor: Actor, observed: Observed): void {
    const { steering, cell, tile } = actor;
    const { move, shift, frames, isTelling } = observed;
    const [held, [across = 0, height = 0], hasMoved] = [heldBy(move), shift, shift.some(Boolean)];
    const isUnpushed = held.every((one) => isSideways(one, actor));
    // What glides on slows down, and what falls speeds up.
    const hasFallen = !tile && Math.abs(height) > Math.max(cell / 4, 1.1 * this.#sinking * frames);
    if (isTelling) {
      noteWalk(actor, observed);
      if (isUnpushed) steering.noteDrift(hasFallen ? Math.sign(height) : 0);
      noteLift(actor, observed);
    }
    if (this.#wasSteered && move.role === 'step' && frames >= TAP_FRAMES)
      steering.noteStop(Math.abs(across) > cell / 8);
    if (this.#wasIdle && held[0] && !held[1]) steering.noteStart(held[0], hasMoved);

    this.#sinking = isUnpushed ? Math.abs(height) / frames : Number.POSITIVE_INFINITY;
    this.#wasIdle = !hasMoved && held.every((one) => directionOf(one));
    this.#wasSteered = across !== 0 && endsSteering(move, actor);
  }
}
