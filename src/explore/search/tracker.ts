// Follows one launch: where it stands after each move, and which of that is new to the archive.

import type { JournalLine } from '../../replay/journal.ts';
import { type Move, purposeOf } from '../move.ts';
import type { Probed, Probes } from '../probes.ts';
import { holdsOf } from '../timed.ts';
import { cellKeyOf, type Sample, type Standing } from './actors.ts';
import { type Fact, type Landmark, type Place, type Region, SUBJECT } from './archive.ts';
import { heldBy } from './controls.ts';
import { type Changes, GameState } from './game-state.ts';
import type { Knowledge } from './knowledge.ts';
import { type Effect, Losses } from './losses.ts';
import { distanceOf } from './paths.ts';
import { costOf, type Route, stagesOf } from './route.ts';
import { bucketOf, type Runs } from './variables.ts';

/** What was seen after a move, besides the journal. */
export interface Sighted {
  screen?: number;
  /** The screen that followed this move on another route. */
  likelyScreen?: number;
  probed?: Probed;
  hasNewLines?: boolean;
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

export class Tracker {
  readonly state = new GameState();
  standing: Standing | undefined;
  /** Those that it is in now. */
  regions = new Set<Region>();
  /** The same wherever the variables that count have much the same values. */
  context = 0;
  toGoal: Route | undefined;
  frame = 0;
  newRegions = 0;
  readonly #runs: Runs = new Map();
  readonly #depths = new Map<number, number>();
  readonly #greatest = new Map<string, number>();
  readonly losses = new Losses();
  #sample: Sample | undefined;
  #recordedFrame = 0;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly probes: Probes,
    public route: Route,
  ) {}

  get landmark(): Landmark {
    const { standing, state } = this;
    const actor = standing && { name: standing.name, at: standing.at, within: standing.actor.cell };
    return { scene: state.scene, actor };
  }

  /** Of the regions that it is in, the one that is most worth going through. */
  get rarest(): Region | undefined {
    return [...this.regions].filter(({ places }) => places.size > 1).sort((a, b) => b.weight - a.weight)[0];
  }

  read(line: JournalLine): void {
    this.state.apply(line);
    this.frame = line.frame;
  }

  /** For a replay, of which only the end is of interest. */
  arrive(route: Route): void {
    const { state, knowledge } = this;
    state.takeChanges();
    this.route = route;
    for (const { place, depth } of stagesOf(route)) this.#depths.set(place, depth);
    this.#recordedFrame = this.frame;
    this.standing = knowledge.actors.standing(state);
    const facts = [...this.#facts(), [SUBJECT.screen, String(route.screen)] as Fact];
    this.regions = new Set(facts.map((fact) => knowledge.archive.regionOf(fact)));
  }

  /** After the lines of this move have been read. With no move, it is the launch's beginning. */
  record(move: Move | undefined, { screen, likelyScreen, probed = {}, hasNewLines }: Sighted): Effect {
    const { state, knowledge, route: before } = this;
    const { actors, variables, archive } = knowledge;
    const frames: [number, number] = [this.#recordedFrame, this.frame];
    const length = Math.max(1, this.frame - this.#recordedFrame);
    const changes = state.takeChanges();
    const holds = move && holdsOf(move);
    this.#recordedFrame = this.frame;

    this.#sample = move && holds && actors.learn(state, changes, heldBy(move), length, this.#sample);
    const standing = actors.standing(state);
    this.standing = standing;
    if (standing) variables.ignore(standing.name);
    const input = !holds ? 'other' : holds.length > 0 ? 'held' : 'idle';
    const changed = variables.learn(changes, state, this.#runs, {
      frames,
      input,
      what: move ? `${purposeOf(move)} ${heldBy(move)}` : '',
    });

    const { isGoal, guide } = this.probes.read(probed);
    const shown = screen ?? likelyScreen ?? before.screen;
    const cell = standing ? cellKeyOf(standing) : `screen ${shown}`;
    const facts = this.#facts();
    const exact = facts.map(([subject]) => state.values.get(subject));
    this.context = hashOf(facts.join());
    const cost = move ? costOf(move) : 0;
    // Until the actor is known, any of the things that move may be it.
    const where =
      standing?.at.map((value) => value.toPrecision(4)) ??
      (input === 'held' && changes.moved.size > 0 && move?.id);
    const place = hashOf([shown, state.scene, where, guide, exact].join());
    this.route = {
      seed: before.seed,
      cost: before.cost + cost,
      place,
      depth: Math.min(before.depth + cost, this.#depths.get(place) ?? Number.POSITIVE_INFINITY),
      screen: shown,
      health: variables.healthIn(state),
      last: move && { move, before },
    };
    this.#depths.set(place, this.route.depth);
    if (isGoal) this.toGoal ??= this.route;

    if (guide !== undefined) facts.push([SUBJECT.guide, guide]);
    if (screen !== undefined) facts.push([SUBJECT.screen, String(screen)]);
    // Nobody looked during the stretch, and the game did not leave its screen.
    if (screen === before.screen) this.regions.add(archive.regionOf([SUBJECT.screen, String(screen)]));
    if (hasNewLines && move) facts.push([SUBJECT.lines, String(move.id)]);
    const { newRegions } = this;
    const places = this.#visit(
      facts.map((fact) => archive.regionOf(fact)),
      cell,
    );
    const isNew = places.some(({ visits, region }) => visits === 1 && !region.isCommon);

    const from = standing && changes.moved.get(standing.name);
    const distance = standing && from ? distanceOf(from, standing.at) : 0;
    const hasLeapt = standing?.actor.isLeap(distance, length) === true && this.newRegions === newRegions;
    if (standing && from && input === 'held') knowledge.paths.note(state.scene, standing, from);
    const isLively = changes.moved.size > 0;
    const effect = {
      isNew,
      hasNewLines: hasNewLines === true,
      changed,
      hasGained: changed.filter((name) => this.#isRecord(name, changes)).length > 0,
      hasMoved: distance > 0,
      hasLeapt,
      isLively,
    };
    if (standing)
      this.losses.note(
        places.filter(({ route }) => route === this.route),
        this.frame,
        effect,
        input === 'held',
      );
    return effect;
  }

  #isRecord(name: string, { variables }: Changes): boolean {
    const [before, now] = [variables.get(name), this.state.values.get(name)];
    if (typeof before !== 'number' || typeof now !== 'number') return false;
    const greatest = Math.max(before, this.#greatest.get(name) ?? before);
    this.#greatest.set(name, Math.max(greatest, now));
    return now > greatest;
  }

  #facts(): Fact[] {
    const { values, scene } = this.state;
    const facts: Fact[] = [[SUBJECT.any, scene]];
    for (const name of this.knowledge.variables.names)
      if (values.has(name)) facts.push([name, bucketOf(values.get(name))]);
    return facts;
  }

  #visit(regions: Region[], cell: string): Place[] {
    const { route, landmark } = this;
    for (const region of regions) {
      if (region.visits === 0) this.newRegions++;
      if (!this.regions.has(region)) region.stays++;
    }
    this.regions = new Set(regions);
    return regions.map((region) => this.knowledge.archive.visit(region, cell, route, landmark));
  }
}
