// Where one launch stands in the archive, and whether it is getting anywhere.

import type { Standing } from './actors.ts';
import type { Archive, Arrival } from './archive.ts';
import { type Fact, type Place, type Region, SUBJECT } from './region.ts';

const MOST_LEADING = 3;
/** In frames. From no deeper than this, a fall to the beginning is no loss. */
const SHALLOW = 100;

/** What holds after a move. */
export interface Facts {
  /** The scene first. */
  lasting: Fact[];
  /** Those that were only seen now, and may hold on unseen. */
  seen: Fact[];
}

export class Progress {
  /** How many regions, and cells of the ground, it was the first to reach before it was thrown back. */
  finds = 0;
  isThrownBack = false;
  /** The scene's region, and the most promising of the others that the actor is in. */
  leading: Region[] = [];
  #regions = new Set<Region>();
  #screen: Region | undefined;

  constructor(private readonly archive: Archive) {}

  isIn(region: Region): boolean {
    return this.#regions.has(region);
  }

  /** A state is no deeper than the deepest of its places. */
  depthAfter(before: number, cost: number, { lasting }: Facts, cell: string): number {
    let known = 0;
    for (const fact of lasting)
      known = Math.max(
        known,
        this.archive.regionOf(fact).places.get(cell)?.depth ?? Number.POSITIVE_INFINITY,
      );
    this.isThrownBack ||= before > SHALLOW && known < before / 3;
    return Math.min(before + cost, known);
  }

  /** Returns the regions that it was not in before. */
  enter({ lasting, seen }: Facts, hasActor: boolean): Region[] {
    const [scene, ...variables] = lasting.map((fact) => this.archive.regionOf(fact)) as [Region, ...Region[]];
    const others = seen.map((fact) => this.archive.regionOf(fact));
    const regions = [scene, ...variables, ...others];
    const entered = regions.filter((region) => !this.#regions.has(region) && region !== this.#screen);
    this.#regions = new Set(regions);
    this.#screen = others.find(({ fact: [subject] }) => subject === SUBJECT.screen) ?? this.#screen;

    const weighed = hasActor ? variables.map((region) => ({ region, weight: region.presentWeight })) : [];
    const best = weighed.sort((a, b) => b.weight - a.weight).slice(0, MOST_LEADING);
    this.leading = [scene, ...best.map(({ region }) => region)];
    return entered;
  }

  /** `walkedTo` is set if the actor has got here by itself, and unhurt. */
  visit(facts: Facts, arrival: Arrival, walkedTo: Standing | undefined): { places: Place[]; isNew: boolean } {
    const { landmark, isSteady } = arrival;
    const entered = this.enter(facts, landmark.actor !== undefined);
    for (const region of entered) {
      region.stays++;
      if (region.fact[0] !== SUBJECT.lines) region.entry ??= walkedTo;
    }
    const places = [...this.#regions].map((region) => this.archive.visit(region, arrival));
    const firsts = places.filter(({ visits }) => visits === 1).map(({ region }) => region);
    const [scene] = this.leading;
    const newRegions = firsts.filter(({ visits }) => visits === 1).length;
    if (walkedTo && scene) scene.hasGravity = walkedTo.actor.steering.hasGravity;
    if (walkedTo && newRegions > 0) scene?.forgetPushesNear(walkedTo);

    const finds = newRegions + Number(isSteady && firsts[0] === scene);
    if (this.isThrownBack) return { places, isNew: finds > 0 };
    this.finds += finds;
    return {
      places,
      isNew: finds > 0 || (isSteady && firsts.some((region) => this.leading.includes(region))),
    };
  }
}
