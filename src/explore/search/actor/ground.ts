// The spots on which the actor has stood, and the moves that took it from one to another.

import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import TinyQueue from 'tinyqueue';
import type { Action } from '../../move.ts';
import { distanceOf } from '../state/game-state.ts';
import type { Standing } from './actors.ts';
import { beside, cellKeyOf, districtKeyOf } from './cells.ts';
import { DRIFT, type Heading } from './steering.ts';

const MOST_SPOTS = 10_000;
/** A link that has failed this often is used no more, until the actor passes it by chance. A door may be shut for long. */
const MOST_FAILURES = { unproven: 2, proven: 10 };
const DEADLY = 0.9;
const JOURNEYS_REMEMBERED = 50;
const MOST_REACHED = 1500;
/** In frames: for lining up with where a link begins, and for a spot that always hurts. */
const [LINK_COST, DANGER_COST] = [30, 400];
/** Floors that lie closer than a cell are told apart by so many parts of one. */
const LEVELS = 6;
/** An actor that cannot be steered cannot be lined up either, so its spots are this much finer than cells. */
const FINENESS = 16;
/** Where going on would lead. */
const CELLS_AHEAD = { walking: 2, jumping: 5 };

export interface Link {
  from: Standing;
  to: Standing;
  /** Absent for a plain walk, which may begin anywhere near. */
  actions?: Action[];
  frames: number;
  /** Those of the latest tries. */
  failures: number;
  hasWorked: boolean;
}

export interface Spot {
  /** The first time. */
  standing: Standing;
  links: Map<Spot, Link>;
  /** From 0 to 1: how often the actor has lately been hurt here. */
  danger: number;
  /** The hashes of their keys. */
  cell: number;
  district: number;
  /** For each heading's control, that of the district some way on. */
  ahead: Map<string, number>;
}

export interface Way {
  spot: Spot;
  frames: number;
  last?: { link: Link; before: Way };
}

const costOf = ({ frames, actions, failures }: Link): number =>
  (frames + (actions ? LINK_COST : 0)) * (1 + Math.min(3, failures)) ** 2;

const isDead = ({ failures, hasWorked }: Link): boolean =>
  failures >= MOST_FAILURES[hasWorked ? 'proven' : 'unproven'];

function keyOf(standing: Standing): string {
  const { actor, at } = standing;
  const { hasGravity, headings } = actor.steering;
  if (headings.length === 0)
    return `${cellKeyOf(standing)} ${at.map((value) => Math.round((FINENESS * value) / actor.cell))}`;
  return `${cellKeyOf(standing)} ${hasGravity ? Math.round((LEVELS * (at[1] ?? 0)) / actor.cell) : ''}`;
}

/** `hasWorked` says that the actor has just gone from one to the other. */
function walkBetween(one: Spot, other: Spot, hasWorked: boolean): void {
  for (const [start, end] of [
    [one, other],
    [other, one],
  ] as [Spot, Spot][]) {
    const [from, to] = [start.standing, end.standing];
    const link = { from, to, frames: distanceOf(from.at, to.at) / from.actor.speed, failures: 0, hasWorked };
    // An actor that runs by itself cannot go back.
    const { steering } = from.actor;
    if (steering.headingOf(DRIFT) && !steering.towards(0, (to.at[0] ?? 0) - (from.at[0] ?? 0))) continue;
    const known = start.links.get(end);
    if (known && !known.actions && hasWorked)
      Object.assign(known, { failures: Math.min(known.failures, 1), hasWorked });
    if (!known || (known.actions && costOf(link) < costOf(known))) start.links.set(end, link);
  }
}

export class Ground {
  /** The share of the latest journeys that went as planned. It is low where platforms move. */
  reliability = 1;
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

    const { cell, steering } = standing.actor;
    const spot = {
      standing,
      links: new Map(),
      danger: 0,
      ahead: new Map(),
      cell: crc32(steering.headings.length > 0 ? key : cellKeyOf(standing)),
      district: crc32(districtKeyOf(standing)),
    };
    this.#spots.set(key, spot);
    for (const heading of steering.headings) {
      const other = this.#spots.peek(keyOf(beside(standing, heading)));
      if (other && (!steering.hasGravity || distanceOf(standing.at, other.standing.at) <= 1.1 * cell))
        walkBetween(spot, other, false);
    }
    return spot;
  }

  noteJourney(hasSucceeded: boolean): void {
    this.reliability += (Number(hasSucceeded) - this.reliability) / JOURNEYS_REMEMBERED;
  }

  noteArrival(standing: Standing, hasHurt: boolean): void {
    const spot = this.spotAt(standing);
    spot.danger += (Number(hasHurt) - spot.danger) / 2;
  }

  /** For where the actor stood as the game stopped. */
  noteEnd(standing: Standing): void {
    this.spotAt(standing).danger = 1;
  }

  /** Takes in a way that the actor has gone. */
  note(link: Link): void {
    const { from, to, actions } = link;
    const steps = actions ? 1 : Math.ceil(distanceOf(from.at, to.at) / to.actor.cell);
    const between = Array.from({ length: steps - 1 }, (_, step) => ({
      ...to,
      at: from.at.map((value, axis) => value + (((to.at[axis] ?? 0) - value) * (step + 1)) / steps),
    }));
    const spots = [from, ...between, to].map((standing) => this.spotAt(standing));
    for (const [index, end] of spots.slice(1).entries()) {
      const start = spots[index] as Spot;
      if (start === end) continue;
      const known = start.links.get(end);
      if (!actions) walkBetween(start, end, true);
      else if (!known || isDead(known) || costOf(link) < costOf(known)) start.links.set(end, link);
      // What goes aslant can most often be walked back, along one axis and then the other.
      const { hasGravity, headings } = to.actor.steering;
      if (!hasGravity && headings.length > 0 && from.area === to.area && !end.links.has(start))
        end.links.set(start, { from: to, to: from, frames: 2 * link.frames, failures: 0, hasWorked: false });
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
      for (const [spot, link] of before.spot.links) {
        if (ways.has(spot) || barred.has(link) || isDead(link)) continue;
        const frames = before.frames + costOf(link) + DANGER_COST * spot.danger;
        queue.push({ spot, frames, last: { link, before } });
      }
    }
    return ways;
  }
}

export function districtAhead({ standing, ahead }: Spot, heading: Heading): number {
  const cells = CELLS_AHEAD[standing.actor.steering.gait];
  const district = ahead.get(heading.control) ?? crc32(districtKeyOf(beside(standing, heading, cells)));
  ahead.set(heading.control, district);
  return district;
}

/** What is known of going on from a spot in a heading. */
export function passageOf({ links }: Spot, { axis, way }: Heading): 'walk' | 'jump' | undefined {
  let passage: 'jump' | undefined;
  for (const [{ danger }, { actions, from, to, failures }] of links) {
    const [ahead, below] = [axis, 1].map((one) => (to.at[one] ?? 0) - (from.at[one] ?? 0)) as [
      number,
      number,
    ];
    const { cell } = from.actor;
    if (failures >= 2 || danger > DEADLY || way * ahead <= cell / 4) continue;
    if (!actions && way * ahead >= 0.9 * distanceOf(from.at, to.at)) return 'walk';
    if (actions && way * ahead > 1.5 * cell && below < cell) passage = 'jump';
  }
  return passage;
}

export function linksOf(way: Way): Link[] {
  const links: Link[] = [];
  for (let stage = way; stage.last; stage = stage.last.before) links.push(stage.last.link);
  return links.reverse();
}
