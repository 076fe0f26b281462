// The places that have been reached, each with the best route to it, as in Go-Explore (Ecoffet and others, 2021).
//
// A place is one fact, such as a variable's value, together with the actor's cell. Were it all facts at once,
// a few that mean nothing would multiply the places beyond use.

import type { Random } from '../random.ts';
import type { Position } from './game-state.ts';
import { COST, type Route } from './route.ts';
import { familyOf, isHealth } from './variables.ts';

const MOST_PLACES = 20_000;
const MOST_OF_A_SUBJECT = 1000;
/** A region that is cut down to make room keeps so many places. */
const KEPT_WHEN_CUT = 10;
/** A state that lasts for fewer moves than this is more likely a passing effect than progress. */
const LASTING_MOVES = 20;
const DISTRICT_CELLS = 4;
const GROUND_SHARE = 0.45;
const COMMON_STAYS = 2;
const SCORE = /score|points|combo/i;
const DOOMED = 0.005;
/** In frames. A launch from the beginning soon gets to what is shallow, with no help. */
const [SHALLOW, DEEP] = [60, 20_000];

/** Subjects of facts that are no variables of the game. */
export const SUBJECT = { any: 'the game', screen: 'the screen', lines: 'new lines', guide: 'the guide' };

export type Fact = [subject: string, value: string];

/** What tells that a route still leads where it did. */
export interface Landmark {
  scene: string;
  actor?: { name: string; at: Position; within: number };
}

/** Some cells of a region that lie together. A cell alone may be rare by mere chance. */
interface District {
  visits: number;
  tries: number;
}

export interface Place {
  region: Region;
  cell: string;
  route: Route;
  landmark: Landmark;
  visits: number;
  district: District;
  /** The actor was lost soon after, as in a fall. */
  isDoomed: boolean;
  /** The route that did not lead here once its loops were cut out. */
  uncuttable?: Route;
}

/** A player who is nearly dead will not get far. */
const fitnessOf = ({ health }: Route): number => (0.1 + 0.9 * health) ** 2;

const districtAt = (at: Position, cell: number): string =>
  at.map((value) => Math.floor(value / cell / DISTRICT_CELLS)).join();

/** All places that share a fact. */
export class Region {
  readonly places = new Map<string, Place>();
  readonly districts = new Map<string, District>();
  /** In moves, and in unbroken stays. */
  visits = 0;
  stays = 0;
  /** How many launches were sent here and found nothing. */
  failures = 0;
  /** Of the shallowest route here. */
  depth = Number.POSITIVE_INFINITY;

  constructor(readonly fact: Fact) {}

  /** A new cell of it is no reason to play on. */
  get isCommon(): boolean {
    return this.stays > COMMON_STAYS && this.fact[0] !== SUBJECT.any;
  }

  visitsNear(at: Position, cell: number): number {
    return this.districts.get(districtAt(at, cell))?.visits ?? 0;
  }

  /** A flag is most often progress. Health never is, and a score only where nothing else shows any. */
  #kindWeight(): number {
    const [subject, value] = this.fact;
    const [first] = this.places.values();
    if (isHealth(subject) || (SCORE.test(subject) && first?.landmark.actor)) return 0.1;
    return value === 'true' || value === 'false' ? 3 : 1;
  }

  #hope(): number {
    let most = 0.02;
    for (const { isDoomed, route } of this.places.values())
      most = Math.max(most, fitnessOf(route) * (isDoomed ? 0.1 : 1));
    return most;
  }

  /** What lies deep, is hard to get to, lasts, and has seldom been tried, is most likely to lead on. */
  get weight(): number {
    const [subject] = this.fact;
    if (this.places.size === 0) return 0;
    const deep = Math.min(this.depth + SHALLOW, DEEP) ** 0.75;
    const hope = this.#hope();
    if (subject === SUBJECT.lines) return (0.03 * deep * hope) / (1 + this.failures) ** 2;
    const stays = Math.max(1, this.stays);
    const isSure = subject === SUBJECT.guide || subject === SUBJECT.screen;
    const lasting = isSure ? 1 / (1 + this.failures) : Math.min(1, this.visits / stays / LASTING_MOVES);
    return (
      (deep * lasting * hope * this.#kindWeight()) /
      stays /
      (1 + this.failures) /
      Math.sqrt(1 + this.visits / 200)
    );
  }
}

const weightOf = ({ route, region, district, isDoomed }: Place): number =>
  (fitnessOf(route) * (isDoomed ? DOOMED : 1)) /
  ((1 + district.tries) * (2 + district.visits)) ** 2 /
  (1 + (route.cost - region.depth) / COST.launch);

export class Archive {
  /** How many places were given up because the archive was full. */
  forgotten = 0;
  readonly #subjects = new Map<string, Map<string, Region>>();
  #size = 0;

  get regions(): Region[] {
    return [...this.#subjects.values()].flatMap((regions) => [...regions.values()]);
  }

  /** Places that one route leads to count as one. */
  get count(): number {
    const routes = new Set<Route>();
    for (const { places } of this.regions) for (const { route } of places.values()) routes.add(route);
    return routes.size;
  }

  regionOf(fact: Fact): Region {
    const [subject, value] = fact;
    const regions = this.#subjects.get(subject) ?? new Map<string, Region>();
    const known = regions.get(value);
    if (known) return known;

    const [oldest] = regions.values();
    if (oldest && regions.size >= MOST_OF_A_SUBJECT) {
      this.#cut(oldest, 0);
      regions.delete(oldest.fact[1]);
    }
    const region = new Region(fact);
    this.#subjects.set(subject, regions.set(value, region));
    return region;
  }

  /** The place has this route afterwards if it is new, or if the route is better than the one that it had. */
  visit(region: Region, cell: string, route: Route, landmark: Landmark): Place {
    region.visits++;
    region.depth = Math.min(region.depth, route.depth);
    let place = region.places.get(cell);
    if (!place) {
      if (this.#size >= MOST_PLACES) this.#makeRoom();
      const name = landmark.actor ? districtAt(landmark.actor.at, landmark.actor.within) : cell;
      const district = region.districts.get(name) ?? { visits: 0, tries: 0 };
      region.districts.set(name, district);
      place = { region, cell, route, landmark, visits: 0, district, isDoomed: false };
      region.places.set(cell, place);
      this.#size++;
    }
    place.visits++;
    place.district.visits++;
    if (
      route.cost / fitnessOf(route) <
      (place.route.cost / fitnessOf(place.route)) * (place.isDoomed ? 2 : 1)
    )
      Object.assign(place, { route, landmark, isDoomed: false });
    return place;
  }

  drop({ region, cell }: Place): void {
    if (region.places.delete(cell)) this.#size--;
  }

  dropSubject(subject: string): void {
    for (const { places } of this.#subjects.get(subject)?.values() ?? []) {
      this.#size -= places.size;
      places.clear();
    }
    this.#subjects.delete(subject);
  }

  /** A family of subjects counts for as much as its best region, however many it has. */
  choose(random: Random): Place | undefined {
    const scenes = [...(this.#subjects.get(SUBJECT.any)?.values() ?? [])];
    const ground = scenes.flatMap(({ places }) =>
      [...places.values()].filter(({ landmark }) => landmark.actor),
    );
    // The edge of the known ground may lie in no region but the widest.
    if (ground.length > 0 && random.chance(GROUND_SHARE))
      return random.weighted(
        ground,
        (place) => weightOf(place) * Math.sqrt(Math.min(place.route.depth + SHALLOW, COST.launch)),
      );

    const families = new Map<string, Region[]>();
    for (const [subject, regions] of this.#subjects)
      families.set(familyOf(subject), [...(families.get(familyOf(subject)) ?? []), ...regions.values()]);

    const best = (regions: Region[]): number =>
      regions.reduce((most, { weight }) => Math.max(most, weight), 0) *
      (regions[0]?.fact[0] === SUBJECT.guide ? 4 : 1);
    const family = random.weighted([...families.values()], best);
    const region = family && random.weighted(family, ({ weight }) => weight ** 2);
    return region && random.weighted([...region.places.values()], weightOf);
  }

  /** The most promising place of each region, the most promising region first. */
  best(): Place[] {
    return this.regions
      .filter(({ places }) => places.size > 0)
      .sort((a, b) => b.weight - a.weight)
      .map(({ places }) => [...places.values()].reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a)));
  }

  #makeRoom(): void {
    for (const kept of [KEPT_WHEN_CUT, 0])
      for (const region of this.regions.sort((a, b) => a.weight - b.weight))
        if (this.#size > 0.9 * MOST_PLACES) this.#cut(region, kept);
  }

  #cut({ places, districts }: Region, kept: number): void {
    districts.clear();
    for (const place of [...places.values()].sort((a, b) => weightOf(b) - weightOf(a)).slice(kept)) {
      this.drop(place);
      this.forgotten++;
    }
  }
}
