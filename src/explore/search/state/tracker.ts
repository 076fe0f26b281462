// Follows one launch, and passes on what each move has changed to all that learns from it.

import { crc32 } from 'node:zlib';
import type { JournalLine } from '../../../replay/journal.ts';
import { type Move, purposeOf } from '../../move.ts';
import type { Probed, Probes } from '../../probes.ts';
import { holdsOf } from '../../timed.ts';
import type { Sample, Standing } from '../actor/actors.ts';
import { cellKeyOf, districtKeyOf } from '../actor/cells.ts';
import { Trail } from '../actor/trail.ts';
import { type Facts, type News, Progress } from '../archive/progress.ts';
import { type Fact, type Place, SUBJECT } from '../archive/region.ts';
import { costOf, type Route } from '../archive/route.ts';
import { heldBy, isRestart } from '../controls.ts';
import type { Knowledge } from '../knowledge.ts';
import type { Circumstance } from '../tries.ts';
import { Achievements } from './achievements.ts';
import type { Effect, Motion } from './effect.ts';
import { type Changes, GameState, shiftBetween } from './game-state.ts';
import { meaningOf } from './names.ts';
import type { Runs } from './noise.ts';
import { echoesOf } from './pointer-echo.ts';

/** A miss or a strike counts as this share of the player's health. */
const FAULT_HARM = 0.25;
/** In frames of depth: from here on, an actor's way is something to lose. */
const AT_STAKE = 100;
/** In variables. R may also reload, or rotate. */
const LEAST_DEALT = 3;
const MOST_THINGS = 2000;

/** What was seen after a move, besides the journal. */
export interface Sighted {
  screen?: number;
  probed?: Probed;
  hasNewLines?: boolean;
}

const riseOf = (from: unknown, to: unknown): number =>
  typeof from === 'number' && typeof to === 'number' ? to - from : 0;

/** A game that shuffles is never again as it began, so only the move's name tells of the restart. */
const dealsAnew = (move: Move, changed: Effect['changed']): boolean =>
  changed.size >= LEAST_DEALT &&
  [...heldBy(move), ...purposeOf(move).split('\0').slice(1, 2)].some(isRestart);

export class Tracker {
  readonly state = new GameState();
  readonly trail: Trail;
  readonly progress: Progress;
  standing: Standing | undefined;
  toGoal: Route | undefined;
  frame = 0;
  readonly #runs: Runs = new Map();
  #sample: Sample | undefined;
  #recordedFrame = 0;
  #isLively = false;
  readonly #achievements: Achievements;
  /** For each thing, in how many moves it has moved. */
  readonly #stirs = new Map<string, number>();
  #guide: string | undefined;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly probes: Probes,
    public route: Route,
  ) {
    this.trail = new Trail(knowledge.ground);
    this.progress = new Progress(knowledge.archive);
    this.#achievements = new Achievements(this.state, knowledge);
  }

  get circumstances(): Circumstance[] {
    return this.#achievements.circumstances(this.#guide);
  }

  /** A restart would show as one. */
  get hasStake(): boolean {
    return (this.standing !== undefined && this.route.depth > AT_STAKE) || this.#achievements.hasStake;
  }

  /** A thing that has moved only once or twice has more likely taken another's place in a list. */
  readonly isMoving = (name: string): boolean => (this.#stirs.get(name) ?? 0) > 2;

  read(line: JournalLine): void {
    this.state.apply(line);
    this.frame = line.frame;
  }

  /** For a replay, of which only the end is of interest. */
  arrive({ route, isSteady }: Pick<Place, 'route' | 'isSteady'>): void {
    this.state.takeChanges();
    this.route = route;
    this.#recordedFrame = this.frame;
    this.#achievements.arrive();
    this.standing = this.#findActor();
    this.trail.isSteady = isSteady;
    this.progress.enter(this.#facts(route.screen));
  }

  /** After the lines of this move have been read. With no move, it is the launch's beginning. */
  record(move: Move | undefined, sighted: Sighted): Effect {
    const { variables, actors } = this.knowledge;
    const changes = this.state.takeChanges();
    const frames: [number, number] = [this.#recordedFrame, this.frame];
    const length = Math.max(1, frames[1] - frames[0]);
    this.#recordedFrame = this.frame;
    if (this.#stirs.size > MOST_THINGS) this.#stirs.clear();
    for (const name of changes.moved.keys()) this.#stirs.set(name, (this.#stirs.get(name) ?? 0) + 1);
    this.#isLively = changes.moved.size > 0;

    const changed = this.#learnVariables(move, changes, frames);
    const health = variables.healthIn(this.state);
    const hasErred = [...changed].some(([name, rise]) => rise > 0 && meaningOf(name) === 'fault');
    const harm = Math.max(hasErred ? FAULT_HARM : 0, this.route.health - health);
    const isReset = this.#achievements.update() || (move !== undefined && dealsAnew(move, changed));
    // A restart moves everything, whatever was pressed.
    this.#sample =
      move && holdsOf(move) && !isReset
        ? actors.learn(this.state, changes, heldBy(move), length, this.#sample)
        : undefined;

    const hadActor = this.standing !== undefined;
    const motion = this.#followActor(move, changes, length, { harm, isReset });
    const isThrownBack = isReset || motion.hasLeapt || !hadActor;
    const { isNewFact, isNewGround } = this.#advance(move, sighted, { health, isReset, isThrownBack });
    const [isNew, hasNewLines] = [isNewFact || isNewGround, sighted.hasNewLines === true];
    return {
      ...motion,
      isNew,
      isNewGround,
      hasNewLines,
      changed,
      harm,
      isReset,
      isLively: changes.moved.size > 0,
    };
  }

  #learnVariables(move: Move | undefined, changes: Changes, frames: [number, number]): Effect['changed'] {
    const { state } = this;
    const holds = move && holdsOf(move);
    const input = holds?.length === 0 ? 'idle' : holds && this.standing ? 'held' : 'other';
    const what = move ? `${purposeOf(move)} ${heldBy(move)}` : '';
    const { variables } = this.knowledge;
    for (const name of move ? echoesOf([...changes.variables.keys()], state, move) : [])
      variables.ignore(name, 'sure');
    const names = variables.learn(changes, state, this.#runs, { frames, input, what });
    return new Map(names.map((name) => [name, riseOf(changes.variables.get(name), state.values.get(name))]));
  }

  #findActor(): Standing | undefined {
    const { actors, rooms } = this.knowledge;
    return actors.standing(this.state, rooms.areaIn(this.state));
  }

  #followActor(
    move: Move | undefined,
    changes: Changes,
    frames: number,
    { harm, isReset }: Pick<Effect, 'harm' | 'isReset'>,
  ): Motion {
    const { trail, knowledge, state, standing: from } = this;
    const found = this.#findActor();
    const shift = from && found?.actor === from.actor ? shiftBetween(from.at, found.at) : undefined;
    const isFar = shift !== undefined && from?.actor.isLeap(shift, frames) === true;
    const isWalk = move !== undefined && holdsOf(move) !== undefined && !isReset;
    const hasWrapped = isFar && isWalk && harm === 0 && from?.actor.hasWrapped(shift, heldBy(move));
    knowledge.rooms.learn(
      changes,
      state,
      hasWrapped ? 'wrapped' : shift && !isFar && isWalk ? 'walked' : undefined,
    );

    const standing = found && { ...found, area: knowledge.rooms.areaIn(state) };
    const isElsewhere = standing?.area !== from?.area;
    const hasLeapt = isFar && (!isElsewhere || harm > 0 || isReset);
    const hasMoved = shift ? shift.some(Boolean) : changes.moved.has(standing?.name ?? '');
    this.standing = standing;
    if (standing) knowledge.variables.ignore(standing.name, 'seeming');
    if (standing && from && shift && isWalk && !hasLeapt)
      trail.note(standing, { move, from, frames, hasHurt: harm > 0 });
    else if (!shift || hasMoved || isElsewhere) trail.lose(standing);
    return {
      standing,
      flight: isWalk ? trail.flight : undefined,
      isSteady: trail.isSteady,
      hasMoved,
      hasLeapt,
    };
  }

  /** Adds the move to the route, and its end to the archive. */
  #advance(
    move: Move | undefined,
    { screen, probed = {}, hasNewLines }: Sighted,
    outcome: Pick<Route, 'health' | 'isReset' | 'isThrownBack'>,
  ): News {
    const { state, standing, trail, progress, route: before } = this;
    const { isGoal, guide } = this.probes.read(probed);
    const shown = screen ?? before.screen;
    const cell = standing ? cellKeyOf(standing) : `screen ${shown}`;
    this.#guide = guide;
    const facts = this.#facts(screen);
    if (hasNewLines && move) facts.seen.push([SUBJECT.lines, String(move.id)]);
    const entered = progress.enter(facts);

    // Until the actor is known, any of the things that move may be it.
    const where =
      standing?.at.map((value) => value.toPrecision(4)) ??
      (move && holdsOf(move)?.length && this.#isLively && move.id);
    const exact = facts.lasting.map(([subject, value]) => state.values.get(subject) ?? value);
    const cost = move ? costOf(move) : 0;
    const route: Route = {
      seed: before.seed,
      cost: before.cost + cost,
      depth: progress.depthAfter(outcome.isReset ? 0 : before.depth, cost, facts, cell),
      place: crc32([shown, where, exact].join()),
      position: standing && crc32([shown, standing.area, where].join()),
      screen: shown,
      ...outcome,
      last: move && { move, before },
    };
    this.route = route;
    if (isGoal) this.toGoal ??= route;

    const actor = standing && { name: standing.name, at: standing.at, within: standing.actor.cell };
    const district = standing ? districtKeyOf(standing) : cell;
    const grid = `${standing?.actor.cell} ${standing?.actor.steering.gait} ${this.knowledge.rooms.names}`;
    const landmark = { scene: state.scene, actor };
    const news = progress.visit(
      entered,
      { cell, grid, district, route, landmark, isSteady: trail.isSteady },
      standing?.actor.steering.gait === 'jumping',
    );
    if (standing) trail.awaitProof(news.places.filter((place) => place.route === route));
    return news;
  }

  #facts(screen: number | undefined): Facts {
    const lasting: Fact[] = [[SUBJECT.any, this.state.scene], ...this.#achievements.facts];
    if (this.#guide !== undefined) lasting.push([SUBJECT.guide, this.#guide]);
    return { lasting, seen: screen === undefined ? [] : [[SUBJECT.screen, String(screen)]] };
  }
}
