// Leads the actor along known links. Nothing is seen of it during a call, so it goes a part of the way at a time.

import type { Action } from '../move.ts';
import type { Standing } from './actors.ts';
import type { Control } from './controls.ts';
import { distanceOf, type Position, shiftBetween } from './game-state.ts';
import type { Link } from './ground.ts';

const MOST_MOVES = { walking: 10, tiles: 24 };
const LONGEST_WALK_CELLS = 4.5;
/** In cells. */
const ASTRAY = 0.75;

export class Journey {
  readonly actions: Action[] = [];
  /** Where the actor should be after them. */
  end: Position;
  /** Whether they go all the way. */
  readonly isWhole: boolean;
  /** After how many moves each link should have been passed, and where. */
  readonly #legs: { link: Link; moves: number; at: Position }[] = [];

  constructor(
    private readonly start: Standing,
    links: Link[],
    controls: Map<string, Control>,
  ) {
    const { steering, tile } = start.actor;
    this.end = start.at;
    let passed = 0;
    for (const link of links) {
      if (this.actions.length >= MOST_MOVES[tile ? 'tiles' : 'walking']) break;
      const next = links[++passed];
      if (!tile && next && this.#isOneWalk(link, next)) continue;
      const to = link.actions ? link.from : next?.actions ? next.from : link.to;
      this.actions.push(...steering.walk(this.end, to, controls, tile), ...(link.actions ?? []));
      this.end = link.actions ? link.to : to;
      this.#legs.push({ link, moves: this.actions.length, at: this.end });
    }
    this.isWhole = passed === links.length;
  }

  /** Takes where the actor stood after each move. Returns the link at which it went astray, if it did. */
  review(positions: (Position | undefined)[]): Link | undefined {
    for (const { link, moves, at } of this.#legs) {
      const reached = [this.start.at, ...positions][moves];
      if (!reached || distanceOf(reached, at) > ASTRAY * this.start.actor.cell) {
        link.failures++;
        return link;
      }
      link.failures /= 2;
    }
    return undefined;
  }

  #isOneWalk(...links: Link[]): boolean {
    const { cell } = this.start.actor;
    const isInLine = (to: Position): boolean =>
      shiftBetween(this.end, to).filter((part) => Math.abs(part) > cell / 8).length <= 1;
    return links.every(
      ({ actions, to }) => !actions && isInLine(to) && distanceOf(this.end, to) < LONGEST_WALK_CELLS * cell,
    );
  }
}
