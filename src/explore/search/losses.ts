// Marks the places from which the actor was lost, as in a fall. They are seldom visited, and would seem the best.

import type { Place } from './archive.ts';

const FRAMES_BEFORE = 50;
const STILL_MOVES = 4;

/** What one move did. */
export interface Effect {
  isNew: boolean;
  hasNewLines: boolean;
  /** The variables that it changed, among those that count. */
  changed: string[];
  /** One of them is greater than it has been in this launch, or than it was when the launch got to its start. */
  hasGained: boolean;
  /** Of the actor. It leaps if it is put somewhere else, with nothing new to show for that. */
  hasMoved: boolean;
  hasLeapt: boolean;
  /** Something changed that might be an answer. */
  isLively: boolean;
}

export class Losses {
  #recent: { places: Place[]; frame: number }[] = [];
  /** Since a variable changed, the actor has not moved. */
  #suspect: { places: Place[]; stillMoves: number } | undefined;

  /** `places` are those that have got their route from this move. */
  note(places: Place[], frame: number, { hasMoved, hasLeapt, changed }: Effect, isHeld: boolean): void {
    const last = this.#recent.at(-1);
    const earlier = this.#recent.filter((one) => one === last || frame - one.frame <= FRAMES_BEFORE);
    const before = earlier.flatMap((one) => one.places);
    this.#recent = [...earlier, { places, frame }];

    if (hasMoved) this.#suspect = undefined;
    if (changed.length > 0) this.#suspect ??= { places: before, stillMoves: 0 };
    const suspect = this.#suspect;
    if (suspect && isHeld && !hasMoved) suspect.stillMoves++;
    const lost = hasLeapt ? before : suspect?.stillMoves === STILL_MOVES ? suspect.places : [];
    for (const place of lost) place.isDoomed = true;
  }
}
