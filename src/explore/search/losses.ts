// Marks the places from which the actor was lost, as in a fall. They are seldom visited, and would seem the best.

import type { Place } from './archive.ts';

const FRAMES_BEFORE = 60;
const STILL_MOVES = 3;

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
  /** Anything moved at all. */
  isLively: boolean;
}

export class Losses {
  /** How often the actor has been lost in this launch. */
  count = 0;
  #recent: { places: Place[]; frame: number }[] = [];
  /** Since a variable changed, the actor has not moved. */
  #suspect: { places: Place[]; stillMoves: number } | undefined;

  /** For the place that a launch has returned to. */
  beginAt(place: Place, frame: number): void {
    this.#recent = [{ places: [place], frame }];
  }

  /** `places` are those that have got their route from this move. */
  note(places: Place[], frame: number, { hasMoved, hasLeapt, changed }: Effect, isHeld: boolean): void {
    const earlier = this.#recent.filter((one) => frame - one.frame <= FRAMES_BEFORE);
    const before = earlier.flatMap((one) => one.places);
    this.#recent = [...earlier, { places, frame }];

    if (hasMoved) this.#suspect = undefined;
    if (changed.length > 0) this.#suspect ??= { places: before, stillMoves: 0 };
    const suspect = this.#suspect;
    if (suspect && isHeld && !hasMoved) suspect.stillMoves++;
    const isOut = suspect !== undefined && suspect.stillMoves >= STILL_MOVES;
    if (suspect) suspect.places.push(...places);
    const lost = hasLeapt ? before : isOut ? suspect.places.splice(0) : [];
    for (const place of lost) place.isDoomed = true;
    this.count += Number(hasLeapt || isOut);
  }
}
