// Plays on from a place: chooses the next moves, and learns from what they did.

import type { GameTool } from '../../bridge/bridge.ts';
import { USUAL_FRAMES } from '../../bridge/play/input/arguments.ts';
import { takesInput } from '../../bridge/play/look/things.ts';
import type { Playing } from '../attempt.ts';
import type { Action, Move } from '../move.ts';
import { drawAction } from '../repertoire.ts';
import { movesFor } from '../seen-values.ts';
import { stateOf, USUAL_SIZE } from '../sight.ts';
import type { Job } from '../strategy.ts';
import { framesOf } from '../timed.ts';
import { DOUBT } from './actors.ts';
import { SUBJECT } from './archive.ts';
import { type Control, heldBy } from './controls.ts';
import { Journey, steeringOf } from './journey.ts';
import type { Knowledge } from './knowledge.ts';
import { COST } from './route.ts';
import { drawSingleMoves } from './single-moves.ts';
import { drawStretch } from './stretch.ts';
import { Targets } from './targets.ts';
import type { Calls, Made, Walker } from './walker.ts';

const CANDIDATES = 16;
const STRETCH_MOVES = { free: 24, aimed: 10, unknown: 8 };
const BURSTS = [1, 2, 3, 4];
const WORTH = { screen: 0.4, change: 0.25 };
/** What was spent long ago is no debt. */
const FADING = 0.98;
/** As a region's that lies a few seconds deep, and has been entered once. */
const SCENE_WEIGHT = 100;
const HALF_A_STRETCH = 100;
const SHARE = {
  stretch: { least: 0.02, most: 0.93 },
  ownTool: 0.12,
  journey: 0.45,
  /** Earning, and much else, is the same move many times. By the gains that it has made in a row. */
  repeat: [0.08, 0.5, 0.85],
};

const isPlayersTool = ({ role, name }: GameTool): boolean =>
  role !== undefined && !name.startsWith('window/');
const hasKnownKeys = (controls: Control[]): boolean => controls.some(({ likelihood }) => likelihood >= 1);
const holdOf = (control: string): Action => ({ tool: control, args: {} });

export class Chooser {
  readonly #targets: Targets;
  #journey: Journey | undefined;
  /** The last single move, and how often in a row it has gained something. */
  #repeat: { move: Move; gains: number } | undefined;
  /** Where the moves that are under way were chosen. */
  #places: string[] = [];

  constructor(
    private readonly game: Playing,
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    private readonly mayOverlap: boolean,
  ) {
    this.#targets = new Targets(job.random, walker.tracker);
  }

  /** Makes a stretch of moves, or a single one. Nothing is made once the plan is used up. */
  async *playOn(tools: GameTool[]): Calls<Made[]> {
    const { walker, knowledge } = this;
    const { screen, tracker } = walker;
    const roles = new Set(tools.filter(isPlayersTool).map(({ role }) => role));
    const controls = knowledge.controls.list.filter(({ role }) => roles.has(role));
    this.#places = [`${tracker.route.screen}`, `${tracker.route.screen} ${tracker.context}`];

    const [kind, before] = [
      this.#isStretchDue(controls) ? ('stretch' as const) : ('single' as const),
      walker.spent,
    ];
    const made = yield* kind === 'stretch'
      ? this.#playStretch(controls, roles.has('step'))
      : this.#playSingle(tools, controls, roles);
    if (screen) {
      screen.costs[kind] += walker.spent - before;
      for (const one of ['stretch', 'single'] as const) screen.costs[one] *= FADING;
    }
    return made;
  }

  /** Stretches get the more of a screen's time, the more often the game has answered them there. */
  #isStretchDue(controls: Control[]): boolean {
    const { screen, look, tracker } = this.walker;
    if (controls.length === 0 || this.#repeat?.gains) return false;
    if (!screen) return this.job.random.chance(0.5);

    const isForKeys = hasKnownKeys(controls) && !look.items.some(takesInput);
    const answers = (screen.answered + (isForKeys ? 1 : 0.3)) / (screen.stretches + 1.5);
    const share = Math.min(
      SHARE.stretch.most,
      Math.max(SHARE.stretch.least, answers * (tracker.standing ? 1.5 : 0.8)),
    );
    const { stretch, single } = screen.costs;
    return (stretch + HALF_A_STRETCH) * (1 - share) <= (single + COST.call) * share;
  }

  async *#playSingle(tools: GameTool[], controls: Control[], roles: Set<GameTool['role']>): Calls<Made[]> {
    const { walker, job, knowledge } = this;
    const { screen } = walker;
    const again = this.#again();
    const count = job.take(again && Number(this.#repeat?.gains) > 1 ? job.random.pick(BURSTS) : 1);
    if (count === 0) return [];
    const action = again ?? (await this.#drawSingle(tools, controls, roles));
    const made = yield* walker.make(
      Array.from({ length: count }, () => movesFor(action, knowledge.nextId)).flat(),
    );
    for (const one of made.filter(({ move }) => move.tool === action.tool))
      this.#learnSingle(one, one === made.at(-1) && screen !== walker.screen, screen?.number);
    return made;
  }

  /** For the move in which the game ended or hung. */
  learnEnd(move: Move, effect: 'ended' | 'hung'): void {
    for (const action of [move, ...heldBy(move).map(holdOf)])
      this.knowledge.experience.learn(action, this.#places, effect);
  }

  async *#playStretch(controls: Control[], mayWait: boolean): Calls<Made[]> {
    const { walker, knowledge } = this;
    const { random, take } = this.job;
    const { screen, tracker } = walker;
    const { standing } = tracker;
    const [place = ''] = this.#places;
    const weightOf = (control: Control): number => {
      const movesActor = standing?.actor
        .effectOf(control.name, control.likelihood < 0.1 ? 1.2 : DOUBT)
        .some(Boolean);
      const weight = knowledge.controls.weightOf(control, tracker.route.screen, movesActor ?? false);
      return weight * knowledge.experience.safety(holdOf(control.name), place);
    };

    const legs = this.#travel(controls);
    const target = legs.length > 0 ? undefined : this.#targets.next();
    const length = take(legs.length || STRETCH_MOVES[target ? 'aimed' : standing ? 'free' : 'unknown']);
    const actions =
      legs.length > 0
        ? legs.slice(0, length)
        : drawStretch(length, {
            random,
            controls,
            weights: new Map(controls.map((control) => [control, weightOf(control)])),
            mayOverlap: this.mayOverlap,
            mayWait,
            standing,
            target,
          });
    const made = yield* walker.make(actions.map((action) => ({ ...action, id: knowledge.nextId() })));

    for (const { move, effect } of made)
      for (const control of heldBy(move)) {
        knowledge.controls.learn(control, undefined, effect.hasLeapt);
        knowledge.experience.learn(holdOf(control), [place], 'moved');
      }
    knowledge.actors.rescore();
    this.#repeat = undefined;
    if (screen) {
      screen.stretches++;
      const isGuessing = !hasKnownKeys(controls);
      const answerOf = ({ effect: { hasMoved, isLively, changed } }: Made): number =>
        hasMoved ? 1 : isGuessing ? 0 : isLively && !standing ? 0.9 : changed.length > 0 ? 0.3 : 0;
      screen.answered += Math.max(0, ...made.map(answerOf));
    }
    return made;
  }

  /** The next moves of a journey, if one is under way or begins now. */
  #travel(controls: Control[]): Action[] {
    const { random } = this.job;
    const { standing, state, rarest } = this.walker.tracker;
    const steering = standing && this.mayOverlap && steeringOf(standing, controls);
    if (!steering || !rarest || !(this.#journey || random.chance(SHARE.journey))) return [];

    const { paths, archive } = this.knowledge;
    // What is new only beside some variable must not keep it from ground that is new altogether.
    const scene = archive.regionOf([SUBJECT.any, state.scene]);
    this.#journey ??= new Journey(
      paths,
      random.weighted([scene, rarest], (one) => (one === scene ? SCENE_WEIGHT : one.weight)),
    );
    const legs = this.#journey.next(state.scene, standing, steering, random);
    if (legs.length > 0) return legs;
    this.#journey = undefined;
    this.#targets.beginAnew();
    return [];
  }

  #again(): Action | undefined {
    const { move, gains = 0 } = this.#repeat ?? {};
    const share = SHARE.repeat[Math.min(gains, 2)] as number;
    const safety = move ? this.knowledge.experience.safety(move, this.#places[0] ?? '') : 0;
    return this.job.random.chance(share * safety) ? move : undefined;
  }

  async #drawSingle(tools: GameTool[], controls: Control[], roles: Set<GameTool['role']>): Promise<Action> {
    const { walker, game } = this;
    const [width, height] = walker.look.size ?? [USUAL_SIZE.width, USUAL_SIZE.height];
    const size = { width, height };
    const { random } = this.job;
    const { experience } = this.knowledge;
    const { positions } = walker.tracker.state;
    const others = tools.filter((tool) => !isPlayersTool(tool));
    const [wide = '', narrow = ''] = this.#places;

    let candidates = drawSingleMoves(CANDIDATES, {
      random,
      items: walker.look.items,
      positions,
      size,
      controls,
      roles,
      answers: this.knowledge.answers,
      isPlaying: walker.tracker.standing !== undefined && (walker.screen?.answered ?? 0) >= 1,
    });
    if (candidates.length === 0 || (others.length > 0 && random.chance(SHARE.ownTool))) {
      walker.seen.setState(await stateOf(game.agent, game.session, game.signal));
      candidates = Array.from({ length: CANDIDATES }, () =>
        drawAction(others, { random, seen: walker.seen, size }),
      );
    }
    return random.weighted(
      candidates,
      (action) => experience.promise(action, narrow) * experience.promise(action, wide) ** 0.25,
    );
  }

  #learnSingle({ move, effect, wasRefused }: Made, hasLeftScreen: boolean, screen: number | undefined): void {
    const { experience, controls } = this.knowledge;
    const { changed, isNew, hasLeapt, hasNewLines, hasGained } = effect;
    const hasAnswered = hasLeftScreen || changed.length > 0;
    experience.learn(
      move,
      this.#places,
      wasRefused ? 'refused' : isNew ? 'new' : hasAnswered ? 'moved' : 'idle',
    );

    // What merely changes something, such as ending a turn, must not crowd out what gets somewhere.
    const worth =
      hasGained || hasNewLines ? 1 : hasLeftScreen ? WORTH.screen : hasAnswered ? WORTH.change : 0;
    this.knowledge.answers.learn(move, wasRefused ? 0 : worth);
    for (const control of heldBy(move)) {
      controls.learn(control, screen, hasLeftScreen || hasLeapt);
      if ((hasLeftScreen || hasNewLines) && framesOf(move) <= USUAL_FRAMES) controls.confirm(control);
    }
    const gains =
      hasGained && !hasLeftScreen ? 1 + (this.#repeat?.move.args === move.args ? this.#repeat.gains : 0) : 0;
    this.#repeat = wasRefused ? undefined : { move, gains };
  }
}
