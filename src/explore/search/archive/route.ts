// The moves from a launch to a place. Routes that begin alike share their beginning.

import type { Footprints, Move } from '../../move.ts';
import { entriesOf, framesOf } from '../../timed.ts';

/** Costs are counted in frames and not by the clock, so that a seed makes the same choices on any machine. */
export const COST = { launch: 4000, call: 70 };

export interface Route {
  seed: number;
  /** Of playing it. */
  cost: number;
  /** The least that it is known to cost to get as far. */
  depth: number;
  /** The same wherever the game is in the same state, as far as that is known. */
  place: number;
  /** The number of the screen that was seen last. */
  screen: number;
  /** The share that the player has left, as far as that can be told. */
  health: number;
  /** Its last move undid most of what had been achieved. */
  isReset?: boolean;
  /** The same wherever an actor stands on exactly the same point. */
  position?: number;
  /** Its last move put the actor somewhere else, or began the game anew. */
  isThrownBack?: boolean;
  last?: { move: Move; before: Route };
}

export const costOf = (move: Move): number => framesOf(move) + (entriesOf(move) ? 0 : COST.call);

/** The routes that end with each of its moves, from the first. */
export function stagesOf(route: Route): Route[] {
  const stages: Route[] = [];
  for (let stage = route; stage.last; stage = stage.last.before) stages.push(stage);
  return stages.reverse();
}

export const lastMoveOf = (route: Route): Move => route.last?.move as Move;
export const movesOf = (route: Route): Move[] => stagesOf(route).map(lastMoveOf);

export const footprintsOf = (route: Route): Footprints =>
  new Map(
    stagesOf(route).map((stage) => [
      lastMoveOf(stage).id,
      {
        from: String(stage.last?.before.place),
        to: String(stage.place),
        leavesScreen: stage.screen !== stage.last?.before.screen,
      },
    ]),
  );
