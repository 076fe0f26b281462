import type { Standing } from '../actor/actors.ts';
import type { Flight } from '../actor/trail.ts';

/** Of the actor. It leaps if it is put somewhere else in its room. */
export interface Motion {
  standing?: Standing;
  /** The one that the move was a part of. */
  flight?: Flight;
  isSteady: boolean;
  hasMoved: boolean;
  hasLeapt: boolean;
}

/** What one move did. */
export interface Effect extends Motion {
  isNew: boolean;
  isNewGround: boolean;
  hasNewLines: boolean;
  /** The variables that it changed, among those that count, each with what it rose by if it is a number. */
  changed: Map<string, number>;
  /** The share of the player's health that it cost. */
  harm: number;
  /** It undid most of what had been achieved. */
  isReset: boolean;
  /** Anything moved at all. */
  isLively: boolean;
}
