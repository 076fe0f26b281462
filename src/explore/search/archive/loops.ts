// Takes the loops out of a route, such as the lives that were lost on the way. Only a launch can tell whether the
// rest still leads to the same place, since the game's chance and its moving things may fall differently.

import type { Move } from '../../move.ts';
import type { Random } from '../../random.ts';
import { costOf, lastMoveOf, type Route, stagesOf } from './route.ts';

/** In frames, and as a share of the route. */
const LEAST_SAVING = { frames: 400, share: 0.25 };
const TRIES_REMEMBERED = 4;
const LEAST_CHANCE = 0.08;

/** A loop ends where it began, and one of these holds. */
const KINDS = ['unchanged', 'thrownBack', 'either'] as const;
type Kind = (typeof KINDS)[number];

export interface Shortening {
  kind: Kind;
  moves: Move[];
}

function withoutLoops(route: Route, kind: Kind): Move[] {
  const path: Route[] = [];
  /** The first stage of the path at each position, and in each state. */
  const [positions, states] = [new Map<number | undefined, number>(), new Map<number, number>()];
  let thrownBackAt = -1;
  for (const stage of stagesOf(route)) {
    if (stage.isThrownBack) thrownBackAt = path.length;
    const [atPosition = path.length, inState = path.length] = [
      positions.get(stage.position),
      states.get(stage.place),
    ];
    const start = Math.min(
      kind !== 'unchanged' && atPosition < thrownBackAt ? atPosition : path.length,
      kind === 'thrownBack' ? path.length : inState,
    );
    if (start === path.length) {
      path.push(stage);
      if (stage.position === undefined) continue;
      positions.set(stage.position, atPosition);
      states.set(stage.place, inState);
      continue;
    }
    for (const { position, place } of path.splice(start + 1)) {
      if (Number(positions.get(position)) > start) positions.delete(position);
      if (Number(states.get(place)) > start) states.delete(place);
    }
    thrownBackAt = Math.min(thrownBackAt, start);
  }
  return path.map(lastMoveOf);
}

export class Loops {
  /** For each kind, the share of its latest shortenings that arrived. */
  readonly #success: Record<Kind, number> = { unchanged: 0.7, thrownBack: 0.9, either: 0.8 };
  readonly #tried = new WeakMap<Route, Kind[]>();

  /** Nothing if the route is to be taken as it is. */
  shorten(route: Route, random: Random): Shortening | undefined {
    const tried = this.#tried.get(route) ?? [];
    const most = route.cost - Math.max(LEAST_SAVING.frames, LEAST_SAVING.share * route.cost);
    const offers = KINDS.filter((kind) => !tried.includes(kind))
      .map((kind) => ({ kind, moves: withoutLoops(route, kind) }))
      .map((offer) => ({ ...offer, cost: offer.moves.reduce((sum, move) => sum + costOf(move), 0) }))
      // A game's own tool may take a value from a move that has gone.
      .filter(({ moves, cost }) => cost <= most && moves.every(({ role }) => role));
    const offer = random.weighted(offers, ({ kind, cost }) => this.#success[kind] ** 3 * (route.cost - cost));
    if (!offer || !random.chance(Math.max(LEAST_CHANCE, 1.5 * this.#success[offer.kind]))) return undefined;
    this.#tried.set(route, [...tried, offer.kind]);
    return offer;
  }

  settle({ kind }: Shortening, hasArrived: boolean): void {
    this.#success[kind] += (Number(hasArrived) - this.#success[kind]) / TRIES_REMEMBERED;
  }
}
