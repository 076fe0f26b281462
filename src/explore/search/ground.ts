// The spots on which the actor has stood, and the moves that took it from one to another.

import { LRUCache } from 'lru-cache';
import TinyQueue from 'tinyqueue';
import type { Action } from '../move.ts';
import type { Standing } from './actors.ts';
import { beside, cellKeyOf } from './cells.ts';
import { distanceOf, type Position } from './game-state.ts';
import type { Heading } from './steering.ts';

const MOST_SPOTS = 10_000;
/** A link that has failed this often is used no more, until the actor passes it by chance. */
const MOST_FAILURES = 3;
const MOST_REACHED = 1500;
/** In frames: for lining up with where a link begins. */
const LINK_COST = 12;
/** Floors that lie closer than a cell are told apart by so many parts of one. */
const LEVELS = 6;

export interface Link {
  from: Position;
  to: Position;
  /** Absent for a plain walk, which may begin anywhere near. */
  actions?: Action[];
  frames: number;
  /** Those of the latest tries. */
  failures: number;
}

export interface Spot {
  /** The first time. */
  standing: Standing;
  links: Map<Spot, Link>;
}

export interface Way {
  spot: Spot;
  frames: number;
  last?: { link: Link; before: Way };
}

const costOf = ({ frames, actions, failures }: Link): number =>
  (frames + (actions ? LINK_COST : 0)) * (1 + failures) ** 2;

function keyOf(standing: Standing): string {
  const { actor, at } = standing;
  const level = actor.steering.hasGravity ? Math.round((LEVELS * (at[1] ?? 0)) / actor.cell) : '';
  return `${cellKeyOf(standing)} ${level}`;
}

/** `isProven` says that the actor has just gone this way. */
function walkBetween(one: Spot, other: Spot, isProven: boolean): void {
  for (const [start, end] of [
    [one, other],
    [other, one],
  ] as [Spot, Spot][]) {
    const [{ at: from, actor }, { at: to }] = [start.standing, end.standing];
    const link = { from, to, frames: distanceOf(from, to) / actor.speed, failures: 0 };
    const known = start.links.get(end);
    if (known && !known.actions && isProven) known.failures = Math.min(known.failures, 1);
    if (!known || (known.actions && costOf(link) < costOf(known))) start.links.set(end, link);
  }
}

export class Ground {
  readonly #spots = new LRUCache<string, Spot>({
    max: MOST_SPOTS,
    // Or it would keep alive all that it leads to.
    dispose: ({ links }) => links.clear(),
  });

  /** A new one can presumably be walked to from those beside it. */
  spotAt(standing: Standing): Spot {
    const key = keyOf(standing);
    const known = this.#spots.get(key);
    if (known) return known;

    const spot = { standing, links: new Map() };
    this.#spots.set(key, spot);
    const { cell, steering } = standing.actor;
    for (const heading of steering.headings) {
      const other = this.#spots.peek(keyOf(beside(standing, heading)));
      if (other && (!steering.hasGravity || distanceOf(standing.at, other.standing.at) <= 1.1 * cell))
        walkBetween(spot, other, false);
    }
    return spot;
  }

  /** Takes in a way that the actor has gone. */
  note(standing: Standing, link: Link): void {
    const { from, to, actions } = link;
    const steps = actions ? 1 : Math.ceil(distanceOf(from, to) / standing.actor.cell);
    const spots = Array.from({ length: steps + 1 }, (_, step) =>
      this.spotAt({
        ...standing,
        at: from.map((value, axis) => value + (((to[axis] ?? 0) - value) * step) / steps),
      }),
    );
    for (const [index, end] of spots.slice(1).entries()) {
      const start = spots[index] as Spot;
      if (start === end) continue;
      const known = start.links.get(end);
      if (!actions) walkBetween(start, end, true);
      else if (!known || costOf(link) < costOf(known)) start.links.set(end, link);
      // What goes aslant can most often be walked back, along one axis and then the other.
      if (!standing.actor.steering.hasGravity && !end.links.has(start))
        end.links.set(start, { from: to, to: from, frames: 2 * link.frames, failures: 0 });
    }
  }

  /** The quickest way to each spot that can be reached from here, the nearest first. */
  waysFrom(standing: Standing, barred: Set<Link>): Map<Spot, Way> {
    const ways = new Map<Spot, Way>();
    const queue = new TinyQueue<Way>(
      [{ spot: this.spotAt(standing), frames: 0 }],
      (a, b) => a.frames - b.frames,
    );
    for (let before = queue.pop(); before && ways.size < MOST_REACHED; before = queue.pop()) {
      if (ways.has(before.spot)) continue;
      ways.set(before.spot, before);
      for (const [spot, link] of before.spot.links)
        if (!ways.has(spot) && !barred.has(link) && link.failures < MOST_FAILURES)
          queue.push({ spot, frames: before.frames + costOf(link), last: { link, before } });
    }
    return ways;
  }
}

export function canWalk({ links }: Spot, { axis, way }: Heading): boolean {
  for (const { actions, from, to, failures } of links.values())
    if (!actions && failures < 2 && Math.sign((to[axis] ?? 0) - (from[axis] ?? 0)) === way) return true;
  return false;
}

export function linksOf(way: Way): Link[] {
  const links: Link[] = [];
  for (let stage = way; stage.last; stage = stage.last.before) links.push(stage.last.link);
  return links.reverse();
}
