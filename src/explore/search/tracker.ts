// Follows one launch, and passes on what each move has changed to all that learns from it.

import { crc32 } from 'node:zlib';
import type { JournalLine } from '../../replay/journal.ts';
import { type Move, purposeOf } from '../move.ts';
import type { Probed, Probes } from '../probes.ts';
import { holdsOf } from '../timed.ts';
import type { Sample, Standing } from './actors.ts';
import { cellKeyOf, districtKeyOf } from './cells.ts';
import { heldBy } from './controls.ts';
import { type Changes, GameState, type Position, shiftBetween } from './game-state.ts';
import type { Knowledge } from './knowledge.ts';
import { type Facts, Progress } from './progress.ts';
import { type Fact, type Place, SUBJECT } from './region.ts';
import { costOf, type Route } from './route.ts';
import { Trail } from './trail.ts';
import { bucketOf, type Runs } from './variables.ts';

/** What was seen after a move, besides the journal. */
export interface Sighted {
  screen?: number;
  probed?: Probed;
  hasNewLines?: boolean;
}

/** Of the actor. It leaps if it is put somewhere else. */
interface Motion {
  at?: Position;
  hasMoved: boolean;
  hasLeapt: boolean;
}

/** What one move did. */
export interface Effect extends Motion {
  isNew: boolean;
  hasNewLines: boolean;
  /** The variables that it changed, among those that count, each with what it rose by if it is a number. */
  changed: Map<string, number>;
  /** The share of the player's health that it cost. */
  harm: number;
  /** Anything moved at all. */
  isLively: boolean;
}

export class Tracker {
  readonly state = new GameState();
  readonly trail: Trail;
  readonly progress: Progress;
  standing: Standing | undefined;
  /** It has moved in this launch. */
  hasSeenActor = false;
  /** The things that moved during the last move. */
  moving: ReadonlyMap<string, Position> = new Map();
  toGoal: Route | undefined;
  frame = 0;
  readonly #runs: Runs = new Map();
  #sample: Sample | undefined;
  #recordedFrame = 0;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly probes: Probes,
    public route: Route,
  ) {
    this.trail = new Trail(knowledge.ground);
    this.progress = new Progress(knowledge.archive);
  }

  read(line: JournalLine): void {
    this.state.apply(line);
    this.frame = line.frame;
  }

  /** For a replay, of which only the end is of interest. */
  arrive({ route, isSteady }: Pick<Place, 'route' | 'isSteady'>): void {
    this.state.takeChanges();
    this.route = route;
    this.#recordedFrame = this.frame;
    this.standing = this.#findActor();
    this.trail.isSteady = isSteady;
    this.progress.enter(this.#facts(route.screen), this.standing !== undefined);
  }

  /** After the lines of this move have been read. With no move, it is the launch's beginning. */
  record(move: Move | undefined, sighted: Sighted): Effect {
    const changes = this.state.takeChanges();
    const frames: [number, number] = [this.#recordedFrame, this.frame];
    const length = Math.max(1, frames[1] - frames[0]);
    this.#recordedFrame = this.frame;
    this.moving = changes.moved;
    this.#sample =
      move &&
      holdsOf(move) &&
      this.knowledge.actors.learn(this.state, changes, heldBy(move), length, this.#sample);

    const changed = this.#learnVariables(move, changes, frames);
    const health = this.knowledge.variables.healthIn(this.state);
    const harm = Math.max(0, this.route.health - health);
    const motion = this.#followActor(move, length, harm > 0);
    const isNew = this.#advance(move, sighted, health, motion.hasMoved && !motion.hasLeapt && harm === 0);
    const hasNewLines = sighted.hasNewLines === true;
    return { ...motion, isNew, hasNewLines, changed, harm, isLively: changes.moved.size > 0 };
  }

  #learnVariables(move: Move | undefined, changes: Changes, frames: [number, number]): Effect['changed'] {
    const { state } = this;
    const holds = move && holdsOf(move);
    const input = holds?.length === 0 ? 'idle' : holds && this.standing ? 'held' : 'other';
    const what = move ? `${purposeOf(move)} ${heldBy(move)}` : '';
    const names = this.knowledge.variables.learn(changes, state, this.#runs, { frames, input, what });
    return new Map(
      names.map((name) => [name, Number(state.values.get(name)) - Number(changes.variables.get(name)) || 0]),
    );
  }

  #findActor(): Standing | undefined {
    const { state, knowledge } = this;
    const levels = [...state.levels].filter((name) => !knowledge.variables.isNoise(name));
    return knowledge.actors.standing(
      state,
      [state.scene, ...levels.map((name) => state.values.get(name))].join(),
    );
  }

  #followActor(move: Move | undefined, frames: number, hasHurt: boolean): Motion {
    const [before, standing] = [this.standing, this.#findActor()];
    this.standing = standing;
    if (!standing) {
      this.trail.lose();
      return { hasMoved: false, hasLeapt: false };
    }
    const { actor, name, at, area } = standing;
    const from = this.moving.get(name) ?? at;
    const hasLeapt = actor.isLeap(shiftBetween(from, at), frames);
    this.hasSeenActor ||= from !== at;
    this.knowledge.variables.ignore(name);
    if (hasLeapt || before?.name !== name || before.area !== area) this.trail.lose();
    else if (move && holdsOf(move)) this.trail.note(standing, { move, from, frames, hasHurt });
    return { at, hasMoved: from !== at, hasLeapt };
  }

  /** Adds the move to the route, and its end to the archive. Returns whether that was news. */
  #advance(
    move: Move | undefined,
    { screen, probed = {}, hasNewLines }: Sighted,
    health: number,
    hasWalked: boolean,
  ): boolean {
    const { state, standing, trail, progress, route: before } = this;
    const { isGoal, guide } = this.probes.read(probed);
    const shown = screen ?? before.screen;
    const cell = standing ? cellKeyOf(standing) : `screen ${shown}`;
    const facts = this.#facts(screen, guide);
    if (hasNewLines && move) facts.seen.push([SUBJECT.lines, String(move.id)]);

    // Until the actor is known, any of the things that move may be it.
    const where =
      standing?.at.map((value) => value.toPrecision(4)) ??
      (move && holdsOf(move)?.length && this.moving.size && move.id);
    const exact = facts.lasting.map(([subject, value]) => state.values.get(subject) ?? value);
    const cost = move ? costOf(move) : 0;
    const route: Route = {
      seed: before.seed,
      cost: before.cost + cost,
      depth: progress.depthAfter(before.depth, cost, facts, cell),
      place: crc32([shown, where, exact].join()),
      screen: shown,
      health,
      last: move && { move, before },
    };
    this.route = route;
    if (isGoal) this.toGoal ??= route;

    const actor = standing && { name: standing.name, at: standing.at, within: standing.actor.cell };
    const district = standing ? districtKeyOf(standing) : cell;
    const arrival = {
      cell,
      district,
      route,
      landmark: { scene: state.scene, actor },
      isSteady: trail.isSteady,
    };
    const { places, isNew } = progress.visit(facts, arrival, hasWalked ? standing : undefined);
    if (standing) trail.awaitProof(places.filter((place) => place.route === route));
    return isNew;
  }

  #facts(screen: number | undefined, guide?: string): Facts {
    const { values, scene } = this.state;
    const lasting: Fact[] = [[SUBJECT.any, scene]];
    for (const name of this.knowledge.variables.names)
      if (values.has(name)) lasting.push([name, bucketOf(name, values.get(name))]);
    if (guide !== undefined) lasting.push([SUBJECT.guide, guide]);
    return { lasting, seen: screen === undefined ? [] : [[SUBJECT.screen, String(screen)]] };
  }
}
