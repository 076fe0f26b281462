// Where the actor goes next: to the edge of the ground that it knows, or to a thing of the game's.

import { crc32 } from 'node:zlib';
import type { Random } from '../../random.ts';
import type { Control } from '../controls.ts';
import type { Knowledge } from '../knowledge.ts';
import { distanceOf } from '../state/game-state.ts';
import { crowdsOf, familyOf } from '../state/names.ts';
import type { Tracker } from '../state/tracker.ts';
import { type Circumstance, slotOf } from '../tries.ts';
import type { Standing } from './actors.ts';
import { cellKeyOf } from './cells.ts';
import { districtAhead, passageOf, type Spot, type Way } from './ground.ts';
import type { Heading } from './steering.ts';
import type { Thing } from './things.ts';

const MOST_THINGS = 24;
/** A way off the known ground costs so many times its length. */
const UNKNOWN_WAY = 2;
/** The reach of a jump, in cells. */
const JUMP = { least: 1.5, most: 7, height: 5 };
/** Beside an edge with nothing known beyond it. */
const WORTH = { crossed: 0.1, near: 0.3, climb: 0.15, ledge: 3 };

/**
 * A wall is known after one try, so an actor that walks every way looks at what is near. A jump takes many tries, so
 * one under gravity keeps to the ground on which it has least been.
 */
const TASTES = {
  walking: { nearFrames: 60, walked: 0.02, power: 2, crowd: 60, crowding: 0.5, thing: 3 },
  jumping: { nearFrames: 1500, walked: 0.03, power: 0.8, crowd: 5, crowding: 1.5, thing: 0.2 },
};

export interface Target {
  spot: Spot;
  /** Among the tries. */
  key: number;
  /** From the spot it goes on in this heading, with this control or to this thing, or else anyhow. */
  heading?: Heading;
  climb?: Control;
  thing?: Thing;
}

/** For a try to get on from a spot in a heading. */
export const pushKeyOf = ({ cell }: Spot, { axis, way }: Pick<Heading, 'axis' | 'way'>): number =>
  slotOf(cell, 3 * axis + way + 2, 32);

/** One choice, among all that is offered to it. */
export class TargetChoice {
  best: Target | undefined;
  #score = 0;
  readonly #taste: (typeof TASTES)['walking'];
  readonly #circumstances: Circumstance[];

  constructor(
    private readonly ways: Map<Spot, Way>,
    private readonly knowledge: Knowledge,
    private readonly tracker: Tracker,
    private readonly standing: Standing,
    private readonly random: Random,
  ) {
    this.#taste = TASTES[standing.actor.steering.gait];
    this.#circumstances = tracker.circumstances;
  }

  /** `climbs` are controls to be tried on every spot, as at a ladder or a door. */
  offerEdges(climbs: Control[]): void {
    const { headings, hasGravity } = this.standing.actor.steering;
    for (const { spot, frames } of this.ways.values()) {
      if (this.#isHopeless(1, frames)) return;
      const room = this.#roomAt(spot);
      const offer = (worth: number, target: Omit<Target, 'spot'>, power?: number): void => {
        if (!this.#isHopeless(worth * room, frames))
          this.#offer(worth * room * this.#freshness(target.key, power), frames, { ...target, spot });
      };

      if (headings.length === 0) offer(1, { key: spot.cell });
      for (const heading of headings) {
        const passage = passageOf(spot, heading);
        const worth = passage === 'walk' ? this.#taste.walked : passage && hasGravity ? WORTH.crossed : 1;
        offer(worth * this.#roomAhead(spot, heading), { heading, key: pushKeyOf(spot, heading) });
      }
      for (const climb of climbs) offer(WORTH.climb, { climb, key: crc32(climb.name, spot.cell) }, 3);
    }
  }

  offerThings(isGreedy: boolean): void {
    const { standing, tracker, random } = this;
    const all = [...tracker.state.positions].filter(
      ([name, at]) =>
        at.length === standing.at.length &&
        at.some(Boolean) &&
        !this.knowledge.rooms.has(name) &&
        distanceOf(at, standing.at) > standing.actor.cell / 2,
    );
    const crowds = crowdsOf(all.map(([name]) => name));
    const crowdOf = (name: string): number => crowds.get(familyOf(name)) ?? 1;
    const some =
      all.length > MOST_THINGS ? all.filter(([name]) => random.chance(MOST_THINGS / 2 / crowdOf(name))) : all;
    for (const [name, at] of some.slice(0, 2 * MOST_THINGS)) {
      // What runs about is one thing wherever it is.
      const isMoving = tracker.isMoving(name);
      const kind = `${isMoving ? 'moving' : 'still'} ${familyOf(name)}`;
      const worth = this.#taste.thing * this.knowledge.things.promiseOf(kind, crowdOf(name), isGreedy);
      this.#offerThing(worth, { kind, at }, isMoving ? kind : cellKeyOf({ ...standing, at }));
    }
  }

  #offerThing(promise: number, thing: Thing, name: string): void {
    const { speed, cell, steering } = this.standing.actor;
    if (this.#isHopeless(steering.hasGravity ? Math.max(promise, WORTH.ledge) : promise, 0)) return;
    let [nearest, least, closest]: [Way | undefined, number, number] = [undefined, 1e9, 1e9];
    for (const way of this.ways.values()) {
      const { at, area } = way.spot.standing;
      if (area !== this.standing.area) continue;
      const distance = distanceOf(at, thing.at);
      // A jump is made from as near as can be.
      const whole = way.frames * (steering.hasGravity ? 0.02 : 1) + (UNKNOWN_WAY * distance) / speed;
      if (whole < least) [nearest, least] = [way, whole];
      closest = Math.min(closest, distance);
    }
    if (!nearest) return;

    const { spot, frames } = nearest;
    const [across, up] = [0, 1].map((axis) =>
      Math.abs((thing.at[axis] ?? 0) - (spot.standing.at[axis] ?? 0)),
    );
    // What stands within a jump of known ground, and away from it, may be the next ledge.
    const isLedge =
      steering.hasGravity &&
      closest > JUMP.least * cell &&
      Number(across) < JUMP.most * cell &&
      Number(up) < JUMP.height * cell;
    // From nearer ground it is a new try.
    const key = crc32(`${name} from ${Math.round(Math.log2(1 + closest / cell))}`);
    const worth =
      Math.max(promise, isLedge ? WORTH.ledge * this.knowledge.things.footingOf(thing.kind) : 0) *
      this.#freshness(key);
    const whole = frames + (UNKNOWN_WAY * distanceOf(spot.standing.at, thing.at)) / speed;
    this.#offer(worth * (steering.hasGravity ? this.#roomAt(spot) : 1), whole, { spot, key, thing });
  }

  #freshness(key: number, power = this.#taste.power): number {
    return this.knowledge.tries.freshness(key, this.#circumstances, power);
  }

  /** From 1, where the actor has never been, towards 0. It does not set out from where it dies. */
  #roomAt({ district, danger }: Spot): number {
    const { crowd, crowding } = this.#taste;
    return (1 + this.knowledge.tries.count(district) / crowd) ** -crowding * (1.01 - danger);
  }

  /** It need not stand on every cell between those that it knows, nor jump back to where it came from. */
  #roomAhead(spot: Spot, heading: Heading): number {
    if (this.standing.actor.tile) return 1;
    return this.knowledge.tries.count(districtAhead(spot, heading)) > 0 ? WORTH.near : 1;
  }

  #isHopeless(worth: number, frames: number): boolean {
    return (2 * worth) / (frames + this.#taste.nearFrames) <= this.#score;
  }

  #offer(worth: number, frames: number, target: Target): void {
    const score = worth / (frames + this.#taste.nearFrames);
    const drawn = score > this.#score ? (score * (3 + this.random.below(8))) / 10 : 0;
    if (drawn > this.#score) [this.best, this.#score] = [target, drawn];
  }
}
