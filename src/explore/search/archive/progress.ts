// Where one launch stands in the archive, and whether it is getting anywhere.

import { isToll } from '../state/names.ts';
import type { Archive, Arrival } from './archive.ts';
import { type Fact, type Place, type Region, SUBJECT } from './region.ts';

/** In frames. From no deeper than this, a fall to the beginning is no loss. */
const SHALLOW = 100;

/** What holds after a move. */
export interface Facts {
  /** The scene first. */
  lasting: Fact[];
  /** Those that were only seen now, and may hold on unseen. */
  seen: Fact[];
}

export interface News {
  places: Place[];
  /** A fact has held for the first time, or a key is here for the first time. */
  isNewFact: boolean;
  /** The actor stands where it never has. */
  isNewGround: boolean;
}

export class Progress {
  /** How many regions, and cells of the ground, it was the first to reach. */
  finds = 0;
  isThrownBack = false;
  #regions: Region[] = [];
  #stays = new Set<Region>();
  #screen: Region | undefined;

  constructor(private readonly archive: Archive) {}

  /** Returns those of its regions that it was not in before. */
  enter({ lasting, seen }: Facts): Region[] {
    const regions = [...lasting, ...seen].map((fact) => this.archive.regionOf(fact));
    const entered = regions.filter((region) => !this.#stays.has(region) && region !== this.#screen);
    this.#regions = regions;
    this.#stays = new Set(regions);
    this.#screen = regions.findLast(({ fact: [subject] }) => subject === SUBJECT.screen) ?? this.#screen;
    return entered;
  }

  /** After `enter`. A state is no deeper than the deepest of its places. */
  depthAfter(before: number, cost: number, { lasting }: Facts, cell: string): number {
    let known = 0;
    for (const { places } of this.#regions.slice(0, lasting.length))
      known = Math.max(known, places.get(cell)?.depth ?? Number.POSITIVE_INFINITY);
    this.isThrownBack ||= before > SHALLOW && known < before / 3;
    return Math.min(before + cost, known);
  }

  /** After `enter`, with what that returned. */
  visit(entered: Region[], arrival: Arrival, hasGravity: boolean): News {
    for (const scene of this.#regions.slice(0, 1)) scene.hasGravity ||= hasGravity;
    for (const region of entered) region.stays++;
    const places = this.#regions.map((region) => this.archive.visit(region, arrival));
    const facts = places.filter(({ region }) => region.visits === 1 && !isToll(region.fact[0])).length;
    const isNewGround = arrival.isSteady && places[0]?.standings === 1;
    const isNewWithKey =
      arrival.isSteady && places.some(({ region, standings }) => region.mayOpen && standings === 1);
    this.finds += facts + Number(isNewGround || isNewWithKey);
    return { places, isNewFact: facts > 0 || isNewWithKey, isNewGround };
  }
}
