// The places that have been reached, each with the best route to it, as in Go-Explore (Ecoffet and others, 2021).
//
// A place is one fact, such as a variable's value, together with the actor's cell. Were it all facts at once,
// a few that mean nothing would multiply the places beyond use.

import { LRUCache } from 'lru-cache';
import type { Random } from '../../random.ts';
import { kindOf } from '../actor/actors.ts';
import { familyOf } from '../state/names.ts';
import { boundedDepth, type Fact, fitnessOf, type Place, Region } from './region.ts';
import { COST, type Route } from './route.ts';

const MOST_PLACES = 20_000;
/** In all routes. Over time each place comes to have one from another launch, so they share ever fewer. */
const MOST_MOVES = 30_000;
const MOST_OF_A_SUBJECT = 1000;
/** A region that is cut down to make room keeps so many places. */
const KEPT_WHEN_CUT = 10;
const FOOTING = { inTheAir: 0.002, unproven: 0.01 };
/** A cell of an earlier grid is never visited again, so it would seem ever rarer. */
const EARLIER_GRID = 0.0001;
/** Even a launch that found something has used a region up a little. */
const FAILURE_OF_A_FIND = 0.3;
const REACH_FADING = 0.98;

/** Where a launch stands after a move. */
export type Arrival = Pick<Place, 'cell' | 'grid' | 'route' | 'landmark' | 'isSteady'> & { district: string };

function weightOf({ region, route, district, isSteady, isProven }: Place): number {
  const footing = region.hasActor ? (isSteady ? 1 : FOOTING.inTheAir) * (isProven ? 1 : FOOTING.unproven) : 1;
  return (
    (fitnessOf(route) * footing) /
    ((1 + district.tries) * (2 + district.visits)) ** 1.5 /
    (1 + route.cost / COST.launch) ** 2
  );
}

function isBetter({ route, landmark, isSteady }: Omit<Arrival, 'district'>, place: Place): boolean {
  if (isSteady !== place.isSteady) return isSteady;
  const slack = landmark.actor && !place.isProven ? 2 : 1;
  return route.cost / fitnessOf(route) < (slack * place.route.cost) / fitnessOf(place.route);
}

const byWeight = (a: Region, b: Region): number => b.weight - a.weight;

export class Archive {
  /** How many places were given up because the archive was full. */
  forgotten = 0;
  /** `failures` are those of the latest launches that were sent to any of its regions. */
  readonly #subjects = new Map<string, { regions: Map<string, Region>; failures: number }>();
  /** The latest, for each actor. */
  readonly #grids = new LRUCache<string, string>({ max: 200 });
  #size = 0;

  get regions(): Region[] {
    return [...this.#subjects.values()].flatMap(({ regions }) => [...regions.values()]);
  }

  /** Places that one route leads to count as one. */
  get count(): number {
    const routes = new Set<Route>();
    for (const { places } of this.regions) for (const { route } of places.values()) routes.add(route);
    return routes.size;
  }

  regionOf(fact: Fact): Region {
    const [name, value] = fact;
    const subject = this.#subjects.get(name) ?? { regions: new Map<string, Region>(), failures: 0 };
    const { regions } = subject;
    const known = regions.get(value);
    if (known) return known;

    const [oldest] = regions.values();
    if (oldest && regions.size >= MOST_OF_A_SUBJECT) {
      this.#cut(oldest, 0);
      regions.delete(oldest.fact[1]);
    }
    const region = new Region(fact);
    regions.set(value, region);
    this.#subjects.set(name, subject);
    return region;
  }

  /** The place has this route afterwards if it is new, or if the route is better than the one that it had. */
  visit(region: Region, arrival: Arrival): Place {
    const { cell, grid, route, landmark, isSteady } = arrival;
    if (landmark.actor) this.#grids.set(kindOf(landmark.actor.name), grid);
    region.visits++;
    region.depth = Math.min(region.depth, route.depth);
    region.fitness = Math.max(region.fitness, fitnessOf(route));
    region.hasActor ||= landmark.actor !== undefined;

    const place = region.places.get(cell) ?? this.#add(region, arrival);
    place.grid = grid;
    place.visits++;
    place.standings += Number(isSteady);
    place.district.visits++;
    place.district.depth = Math.min(place.district.depth, route.depth);
    place.depth = Math.min(place.depth, route.depth);
    if (isBetter(arrival, place)) Object.assign(place, { route, landmark, isSteady, isProven: false });
    return place;
  }

  drop({ region, cell }: Place): void {
    if (region.places.delete(cell)) this.#size--;
  }

  dropSubject(name: string): void {
    for (const { places } of this.#subjects.get(name)?.regions.values() ?? []) {
      this.#size -= places.size;
      places.clear();
    }
    this.#subjects.delete(name);
  }

  /** For a launch that was sent to this region. */
  settle(region: Region, hasFound: boolean): void {
    const subject = this.#subjects.get(region.fact[0]);
    region.failures += hasFound ? FAILURE_OF_A_FIND : 1;
    if (subject) subject.failures = hasFound ? subject.failures / 2 : subject.failures + 1;
  }

  /** Once the routes have too many moves, the least promising regions keep only their best place. */
  boundRoutes(): void {
    const kept = new Set<Route>();
    for (const { places } of this.regions.sort(byWeight)) {
      for (const [rank, place] of [...places.values()].sort((a, b) => weightOf(b) - weightOf(a)).entries()) {
        if (rank > 0 && kept.size >= MOST_MOVES && !kept.has(place.route)) {
          this.drop(place);
          this.forgotten++;
        } else
          for (let stage = place.route; stage.last && !kept.has(stage); stage = stage.last.before)
            kept.add(stage);
      }
    }
  }

  /** A subject counts for as much as its best region, however many it has. */
  weightOf(name: string): number {
    const { regions, failures = 0 } = this.#subjects.get(name) ?? {};
    let most = 0;
    for (const { weight } of regions?.values() ?? []) most = Math.max(most, weight);
    return most / Math.sqrt(1 + failures);
  }

  /** A family of subjects in turn counts for as much as its best. */
  choose(random: Random): Place | undefined {
    const families = new Map<string, { name: string; weight: number }[]>();
    for (const name of this.#subjects.keys())
      families.set(familyOf(name), [
        ...(families.get(familyOf(name)) ?? []),
        { name, weight: this.weightOf(name) ** 2 },
      ]);

    const family = random.weighted([...families.values()], (all) =>
      Math.max(...all.map(({ weight }) => weight)),
    );
    const subject = family && this.#subjects.get(random.weighted(family, ({ weight }) => weight).name);
    const region = subject && random.weighted([...subject.regions.values()], ({ weight }) => weight ** 3);
    return (
      region &&
      random.weighted(
        [...region.places.values()],
        (place) => this.#weightNow(place) * boundedDepth(place.district.depth) ** (region.hasGravity ? 3 : 1),
      )
    );
  }

  /** The most promising place of each region, the most promising region first. */
  best(): Place[] {
    return this.regions
      .filter(({ places }) => places.size > 0)
      .sort(byWeight)
      .map(({ places }) => [...places.values()].reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a)));
  }

  #weightNow(place: Place): number {
    const { actor } = place.landmark;
    return (
      weightOf(place) * (actor && this.#grids.peek(kindOf(actor.name)) !== place.grid ? EARLIER_GRID : 1)
    );
  }

  #add(region: Region, arrival: Arrival): Place {
    const { cell, route, isSteady } = arrival;
    if (this.#size >= MOST_PLACES) this.#makeRoom();
    const district = region.districts.get(arrival.district) ?? { visits: 0, tries: 0, depth: route.depth };
    const place = {
      ...arrival,
      region,
      district,
      visits: 0,
      standings: 0,
      depth: route.depth,
      isProven: false,
    };
    region.districts.set(arrival.district, district);
    region.places.set(cell, place);
    if (isSteady) region.reach = Math.max(REACH_FADING * region.reach, route.depth);
    this.#size++;
    return place;
  }

  #makeRoom(): void {
    for (const kept of [KEPT_WHEN_CUT, 0])
      for (const region of this.regions.sort(byWeight).reverse())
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
