// Leads the actor along known links. Nothing is seen of it during a call, so it goes a part of the way at a time.

import type { Action } from '../../move.ts';
import type { Control } from '../controls.ts';
import type { Effect } from '../state/effect.ts';
import { distanceOf, type Position, shiftBetween } from '../state/game-state.ts';
import type { Standing } from './actors.ts';
import type { Link } from './ground.ts';

const MOST_MOVES = { walking: 12, tiles: 24 };
const LONGEST_WALK_CELLS = 4.5;
/** In cells. */
const ASTRAY = { exact: 0.75, sliding: 1.6 };

/** After how many moves a link should have been passed, and where. */
interface Leg {
  link: Link;
  moves: number;
  at: Position;
}

export class Journey {
  readonly actions: Action[] = [];
  /** Where the actor should be after them. */
  end: Position;
  /** Whether they go all the way. */
  readonly isWhole: boolean;
  /** The link at which it went astray, once that is known. */
  failed: Link | undefined;
  readonly #legs: Leg[] = [];

  /** The moves of `last` are made after all links, and may end anywhere. */
  constructor(
    private readonly start: Standing,
    links: Link[],
    controls: Map<string, Control>,
    last?: Link,
  ) {
    const { steering, tile } = start.actor;
    const all = last ? [...links, last] : links;
    this.end = start.at;
    let passed = 0;
    for (const link of all) {
      if (this.actions.length >= MOST_MOVES[tile ? 'tiles' : 'walking']) break;
      const next = all[++passed];
      if (!tile && next && this.#isOneWalk(link, next)) continue;
      const to = link.actions ? link.from : next?.actions ? next.from : link.to;
      this.actions.push(...steering.walk(this.end, to.at, controls, tile));
      if (link.actions) this.actions.push(...steering.settling(), ...link.actions);
      this.end = link.actions ? link.to.at : to.at;
      if (link !== last) this.#legs.push({ link, moves: this.actions.length, at: this.end });
      // Its errors would add up, and the next take-off may lie at the very edge.
      if (link.actions && steering.slides && steering.hasGravity) break;
    }
    this.isWhole = passed === all.length;
  }

  /** Takes what came of each move. Returns the link at which it went astray, if it did. */
  review(effects: Effect[]): Link | undefined {
    const standings = effects.map(({ standing }) => standing);
    const { cell, steering, tile } = this.start.actor;
    const slack = cell * ASTRAY[steering.slides && !tile ? 'sliding' : 'exact'];
    const isReached = ({ link, moves, at }: Leg): boolean => {
      const reached = [this.start, ...standings][moves];
      return reached?.area === link.to.area && distanceOf(reached.at, at) <= slack;
    };
    // It may lag behind for a while, and catch up.
    const passed = this.#legs.findLastIndex(isReached) + 1;
    // A point in the air may have been taken for ground, and can be reached again and again.
    for (const { link, moves } of this.#legs.slice(0, passed).filter(isReached))
      if (link.actions && effects[moves - 1]?.isSteady === false) link.failures++;
      else Object.assign(link, { failures: link.failures / 2, hasWorked: true });
    this.failed = this.#legs[passed]?.link;
    if (this.failed) this.failed.failures++;
    return this.failed;
  }

  #isOneWalk(...links: Link[]): boolean {
    const { cell } = this.start.actor;
    const isInLine = (to: Position): boolean =>
      shiftBetween(this.end, to).filter((part) => Math.abs(part) > cell / 8).length <= 1;
    return links.every(
      ({ actions, to: { at } }) =>
        !actions && isInLine(at) && distanceOf(this.end, at) < LONGEST_WALK_CELLS * cell,
    );
  }
}
