// Where the actor goes next: to the edge of the ground that it knows, or to a thing of the game's.

import type { Random } from '../random.ts';
import type { Standing } from './actors.ts';
import { beside, cellKeyOf, districtKeyOf, pushKeyOf } from './cells.ts';
import { distanceOf, type Position, shiftBetween } from './game-state.ts';
import { canWalk, type Spot, type Way } from './ground.ts';
import type { Place, Region } from './region.ts';
import type { Heading } from './steering.ts';
import type { Things } from './things.ts';
import type { Tracker } from './tracker.ts';
import { crowdsOf, familyOf } from './variables.ts';

const MOST_THINGS = 24;
/** All other regions together count for this much beside the scene's, once they weigh well more than `SLIGHT`. */
const [OTHER_REGIONS, SLIGHT] = [0.8, 20];
/** A way off the known ground costs so many times its length. */
const UNKNOWN_WAY = 2;
/** The reach of a jump in cells, and what an edge is worth that has known ground within it. */
const JUMP = { least: 1.5, most: 7, height: 3, known: 0.1 };
/** The way up a tower leads back over the floor below, so some choices do not ask what lies beyond an edge. */
const ANY_EDGE_SHARE = 0.35;
/** Beside an edge with nothing known beyond it. */
const LEDGE = 3;

/**
 * A wall is known after one try, so an actor that walks every way looks at what is near. A jump takes many tries, so
 * one under gravity keeps to the ground on which it has least been.
 */
const TASTES = {
  walking: { nearFrames: 60, shut: 0.02, pushes: 2, crowd: 30, crowding: 1, thing: 1, entry: 8 },
  jumping: { nearFrames: 1500, shut: 0.03, pushes: 0.8, crowd: 5, crowding: 1.5, thing: 0.4, entry: 2 },
};

export interface Target {
  spot: Spot;
  /** Among a region's pushes. */
  key: string;
  /** From the spot it goes on in this heading, or to this thing. */
  heading?: Heading;
  thing?: { kind: string; at: Position };
  /** The region that it should then be in. */
  region?: Region;
}

interface Keys {
  district: string;
  /** For each heading's control: the cell that lies that way, and the push towards it. */
  sides: Map<string, { cell: string; push: string }>;
}

/** They are costly to make, and each choice looks at hundreds of spots. */
const knownKeys = new WeakMap<Spot, Keys>();

function keysOf(spot: Spot): Keys {
  const { standing } = spot;
  const keys = knownKeys.get(spot) ?? { district: districtKeyOf(standing), sides: new Map() };
  knownKeys.set(spot, keys);
  for (const heading of standing.actor.steering.headings)
    if (!keys.sides.has(heading.control))
      keys.sides.set(heading.control, {
        cell: cellKeyOf(beside(standing, heading)),
        push: pushKeyOf(standing, heading),
      });
  return keys;
}

/** One choice, among all that is offered to it. */
export class TargetChoice {
  best: Target | undefined;
  #score = 0;
  readonly #taste: (typeof TASTES)['walking'];
  /** How much it matters that something is untried in each region. */
  readonly #shares: [Region, number][];
  readonly #othersWeight: number;
  /** For each region, where the actor has stood. */
  readonly #floors = new Map<Region, Position[]>();

  constructor(
    private readonly ways: Map<Spot, Way>,
    private readonly tracker: Tracker,
    private readonly standing: Standing,
    private readonly random: Random,
  ) {
    const { leading } = tracker.progress;
    this.#taste = TASTES[standing.actor.steering.hasGravity ? 'jumping' : 'walking'];
    this.#othersWeight = leading.slice(1).reduce((sum, { presentWeight }) => sum + presentWeight, SLIGHT);
    this.#shares = leading.map((one, index) => [
      one,
      index === 0 ? 1 : (OTHER_REGIONS * one.presentWeight) / this.#othersWeight,
    ]);
  }

  offerEdges(): void {
    const { headings, hasGravity } = this.standing.actor.steering;
    const taste = this.#taste;
    const isAnyEdge = hasGravity && this.random.chance(ANY_EDGE_SHARE);
    for (const { spot, frames } of this.ways.values()) {
      if (this.#isHopeless(1, frames)) return;
      const { district, sides } = keysOf(spot);
      for (const heading of headings) {
        const { cell = '', push: key = '' } = sides.get(heading.control) ?? {};
        const isEdge = hasGravity && !canWalk(spot, heading);
        let worth = 0;
        for (const [region, share] of this.#shares) {
          const isOpen = isEdge || !region.places.get(cell)?.isSteady;
          const openness = !isOpen
            ? taste.shut
            : isEdge && !isAnyEdge
              ? this.#opennessOfEdge(region, spot, heading)
              : 1;
          worth +=
            (share * openness) /
            (1 + (region.pushes.get(key) ?? 0)) ** taste.pushes /
            this.#crowding(region, district);
        }
        this.#offer(worth, frames, { spot, heading, key });
      }
    }
  }

  offerThings(things: Things, isGreedy: boolean): void {
    const { standing, tracker, random } = this;
    const all = [...tracker.state.positions].filter(
      ([, at]) => at.length === standing.at.length && distanceOf(at, standing.at) > standing.actor.cell / 2,
    );
    const crowds = crowdsOf(all.map(([name]) => name));
    const crowdOf = (name: string): number => crowds.get(familyOf(name)) ?? 1;
    const some =
      all.length > MOST_THINGS ? all.filter(([name]) => random.chance(MOST_THINGS / 3 / crowdOf(name))) : all;
    for (const [name, at] of some.slice(0, MOST_THINGS)) {
      // What runs about is one thing wherever it is.
      const isMoving = tracker.moving.has(name);
      const kind = `${isMoving ? 'moving' : 'still'} ${familyOf(name)}`;
      const worth = Math.max(
        this.#taste.thing * things.promiseOf(kind, crowdOf(name), isGreedy),
        isMoving ? 0 : this.#asLedge(at),
      );
      this.#offerThing(worth, { kind, at }, isMoving ? kind : cellKeyOf({ ...standing, at }));
    }
  }

  /** Such as where the key lay, after the game has begun again. */
  offerEntries(regions: Region[]): void {
    const { progress } = this.tracker;
    for (const region of regions) {
      const { entry, weight, fact } = region;
      if (
        entry?.area !== this.standing.area ||
        progress.isIn(region) ||
        weight <= (progress.leading[1]?.weight ?? 0)
      )
        continue;
      this.#offerThing(
        (this.#taste.entry * weight) / (weight + this.#othersWeight),
        { kind: 'entry', at: entry.at },
        fact.join(),
        region,
      );
    }
  }

  #offerThing(worth: number, thing: NonNullable<Target['thing']>, name: string, region?: Region): void {
    const { speed, cell, steering } = this.standing.actor;
    if (this.#isHopeless(worth, 0)) return;
    let [nearest, least]: [Spot | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (const { spot, frames } of this.ways.values()) {
      const whole = frames + (UNKNOWN_WAY * distanceOf(spot.standing.at, thing.at)) / speed;
      if (whole < least) [nearest, least] = [spot, whole];
    }
    if (!nearest) return;

    // From nearer ground it is a new try.
    const key = `${name} from ${Math.round(Math.log2(1 + distanceOf(nearest.standing.at, thing.at) / cell))}`;
    const freshness = region
      ? 1
      : this.#shares.reduce(
          (sum, [{ pushes }, share]) => sum + share / (1 + (pushes.get(key) ?? 0)) ** this.#taste.pushes,
          0,
        );
    const crowding = steering.hasGravity
      ? this.#crowding(this.tracker.progress.leading[0], keysOf(nearest).district)
      : 1;
    this.#offer((worth * freshness) / crowding, least, { spot: nearest, key, thing, region });
  }

  /** What stands within a jump of known ground, and away from it, may be the next ledge. */
  #asLedge(at: Position): number {
    const { actor } = this.standing;
    const [scene] = this.tracker.progress.leading;
    if (!actor.steering.hasGravity || !scene) return 0;
    const shifts = this.#floorsOf(scene).map((floor) =>
      shiftBetween(floor, at).map((part) => Math.abs(part) / actor.cell),
    );
    const isWithin = (width: number, height: number): boolean =>
      shifts.some(([x = 0, y = 0, z = 0]) => Math.max(x, z) < width && y < height);
    return isWithin(JUMP.most, JUMP.height) && !isWithin(JUMP.least, 1) ? LEDGE : 0;
  }

  #floorsOf(region: Region): Position[] {
    const isHere = ({ cell, isSteady }: Place): boolean => isSteady && cell.startsWith(this.standing.area);
    const floors =
      this.#floors.get(region) ??
      [...region.places.values()].filter(isHere).map(({ landmark }) => landmark.actor?.at ?? []);
    this.#floors.set(region, floors);
    return floors;
  }

  /** A jump from here would most likely end on ground that is known, if there is any within its reach. */
  #opennessOfEdge(region: Region, { standing: { at, actor } }: Spot, { axis, way }: Heading): number {
    const isInReach = (other: Position): boolean => {
      const ahead = (way * ((other[axis] ?? 0) - (at[axis] ?? 0))) / actor.cell;
      return (
        ahead > JUMP.least &&
        ahead < JUMP.most &&
        Math.abs((other[1] ?? 0) - (at[1] ?? 0)) < JUMP.height * actor.cell
      );
    };
    return this.#floorsOf(region).some(isInReach) ? JUMP.known : 1;
  }

  #crowding(region: Region | undefined, district: string): number {
    return (1 + (region?.districts.get(district)?.visits ?? 0) / this.#taste.crowd) ** this.#taste.crowding;
  }

  #isHopeless(worth: number, frames: number): boolean {
    return ((1 + OTHER_REGIONS) * worth) / (frames + this.#taste.nearFrames) <= this.#score;
  }

  #offer(worth: number, frames: number, target: Target): void {
    const score = worth / (frames + this.#taste.nearFrames);
    const drawn = score > this.#score ? (score * (3 + this.random.below(8))) / 10 : 0;
    if (drawn > this.#score) [this.best, this.#score] = [target, drawn];
  }
}
