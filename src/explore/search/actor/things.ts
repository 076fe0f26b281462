import { LRUCache } from 'lru-cache';
import type { Effect } from '../state/effect.ts';
import { distanceOf, type Position } from '../state/game-state.ts';

const THING = { gain: 3, unknown: 4, leastShare: 0.3 };
const LEAPS_FOR_A_LANDING = 6;
/** Those that are made at the thing. */
const LAST_MOVES = 5;

export interface Thing {
  kind: string;
  at: Position;
}

/** For each kind of thing: how often the actor was sent to one, and what it gained by that. */
export class Things {
  readonly #kinds = new LRUCache<string, Record<'tries' | 'gains' | 'harms' | 'leaps' | 'landings', number>>({
    max: 1000,
    memoMethod: () => ({ tries: 0, gains: 0, harms: 0, leaps: 0, landings: 0 }),
  });

  /** For the moves that were to take the actor to a thing. `hasEnded` says that the game stopped in them. */
  review({ kind, at }: Thing, effects: Effect[], hasEnded: boolean): void {
    if (!effects.some(({ standing }) => standing && distanceOf(standing.at, at) < 2 * standing.actor.cell))
      return;
    const known = this.#kinds.memo(kind);
    known.tries++;
    if (hasEnded || effects.some(({ harm, isReset }) => harm > 0 || isReset)) known.harms++;
    else if (effects.slice(-LAST_MOVES).some(({ changed }) => [...changed.values()].some(Boolean)))
      known.gains++;
  }

  /** For a jump at a thing, which has landed on new ground or has not. */
  noteLeap({ kind }: Thing, isNewGround: boolean): void {
    const known = this.#kinds.memo(kind);
    known.leaps++;
    known.landings += Number(isNewGround);
  }

  /** From 1, for platforms and what lies on them, towards 0 for snow. */
  footingOf(kind: string): number {
    const { leaps, landings } = this.#kinds.memo(kind);
    return Math.min(1, (LEAPS_FOR_A_LANDING * (1 + landings)) / (1 + leaps)) ** 2;
  }

  /** The one key is worth as much as all the walls. */
  promiseOf(kind: string, crowd: number, isGreedy: boolean): number {
    const { tries, gains, harms } = this.#kinds.memo(kind);
    const earned = isGreedy ? (THING.gain * Math.max(0, gains - harms)) / (1 + tries / 2) : 0;
    return (
      earned +
      ((THING.unknown / crowd ** 0.8) * Math.max(THING.leastShare, 1 / (1 + tries / 4))) /
        (1 + (harms / (1 + gains)) ** 2)
    );
  }
}
