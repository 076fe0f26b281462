// Plays single moves: those that have driven a counter on, and those that are untried as the game stands now.

import { crc32 } from 'node:zlib';
import type { GameTool } from '../../bridge/bridge.ts';
import type { Size } from '../../bridge/play/driver.ts';
import { USUAL_FRAMES } from '../../bridge/play/input/arguments.ts';
import type { Playing } from '../attempt.ts';
import type { Action } from '../move.ts';
import { assertSomethingToCall, drawAction } from '../repertoire.ts';
import { movesFor } from '../seen-values.ts';
import { stateOf, USUAL_SIZE } from '../sight.ts';
import type { Job } from '../strategy.ts';
import { framesOf } from '../timed.ts';
import { type Control, heldBy } from './controls.ts';
import type { Knowledge } from './knowledge.ts';
import { Pursuit } from './pursuit.ts';
import { SUBJECT } from './region.ts';
import { type Option, SingleMoves, type Weighed } from './single-moves.ts';
import type { Calls, Made, Walker } from './walker.ts';

const OWN_TOOLS = { share: 0.12, candidates: 16 };
/** Each launch has one: how far it strays from the best move that it knows, and how much it tries new ones. */
const TEMPERS = [
  { spread: 0.05, curiosity: 0.12 },
  { spread: 0.07, curiosity: 0.4 },
  { spread: 0.1, curiosity: 1.2 },
  { spread: 0.2, curiosity: 1.2 },
  { spread: 0.3, curiosity: 18 },
];
/** Once there has been an actor, single moves mostly serve to get back to it. */
const CURIOSITY = { withActor: 0.2, whenStuck: 0.3, mostStuck: 20 };
const LEAST_FRESHNESS = 0.005;
/** How much a known move loses by each try in vain, and a new one by what it is expected to cost. */
const [DOUBT_IN_VAIN, FEAR] = [1.5, 1.5];
/** In frames of depth: from here on, a move can lose something. */
const AT_STAKE = 20;
const NEGLIGIBLE = 1e-4;

export const isPlayersTool = ({ role, name }: GameTool): boolean =>
  role !== undefined && !name.startsWith('window/');

export class SinglePlay {
  readonly pursuit: Pursuit;
  readonly #temper: (typeof TEMPERS)[number];
  #lastAnswered: Option | undefined;
  /** How often each move has been made in vain since the game last answered. */
  readonly #inVain = new Map<string, number>();

  constructor(
    private readonly game: Playing,
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    subject: string | undefined,
  ) {
    this.pursuit = new Pursuit(knowledge, walker.tracker, job.random, subject);
    this.#temper = job.random.pick(subject === SUBJECT.screen ? TEMPERS.slice(-1) : TEMPERS);
  }

  async *playOn(tools: GameTool[], controls: Control[], roles: Set<GameTool['role']>): Calls<Made[]> {
    const { walker, job, knowledge, pursuit } = this;
    if (job.take(1) === 0) return [];
    pursuit.prepare();
    const { screen, tracker, look } = walker;
    const [state, shown] = [pursuit.state(), tracker.route.screen];
    const [facts, places] = [pursuit.withAmount(state), [`${shown}`, `${shown} ${crc32(state.join())}`]];
    const [width, height] = look.size ?? [USUAL_SIZE.width, USUAL_SIZE.height];
    const moves = new SingleMoves({
      random: job.random,
      items: look.items,
      positions: tracker.state.positions,
      size: { width, height },
      controls,
      roles,
      answers: knowledge.answers,
      isPlaying: tracker.standing !== undefined && (screen?.answered ?? 0) >= 1,
    });

    const ownTools = tools.filter((tool) => !isPlayersTool(tool));
    const option =
      ownTools.length > 0 && job.random.chance(OWN_TOOLS.share)
        ? undefined
        : this.#choose(moves, state, facts);
    const action = option
      ? { ...option.action, purpose: option.purpose }
      : await this.#drawOwn(ownTools, { width, height }, places);
    const made = yield* walker.make(movesFor(action, knowledge.nextId));
    const last = made.at(-1);
    if (last?.move.tool !== action.tool) return made;

    const { move, effect, wasRefused } = last;
    const hasLeft = screen !== walker.screen;
    const hasAnswered = !wasRefused && (hasLeft || effect.changed.size > 0);
    knowledge.experience.learn(
      move,
      places,
      wasRefused ? 'refused' : effect.isNew ? 'new' : hasAnswered ? 'moved' : 'idle',
    );
    for (const control of heldBy(move)) {
      knowledge.controls.learn(control, shown, hasLeft || effect.hasLeapt);
      if ((hasLeft || effect.hasNewLines) && framesOf(move) <= USUAL_FRAMES)
        knowledge.controls.confirm(control);
    }
    if (!option) return made;
    knowledge.answers.learn(
      option.purpose,
      effect.hasNewLines ? 1 : Number(hasAnswered && !knowledge.habits.isVariant(option)) / 2,
    );
    knowledge.habits.learn(option, facts, shown, hasAnswered);
    pursuit.learn(state, option.purpose, effect);
    this.#learnRisk(option, hasAnswered);
    return made;
  }

  /** Nothing if the game's tools allow no move of a player's. */
  #choose(moves: SingleMoves, state: number[], facts: number[]): Option | undefined {
    const { habits, experience } = this.knowledge;
    const known = this.#known(moves, state);
    const curiosity =
      this.#temper.curiosity * (this.walker.tracker.hasSeenActor ? CURIOSITY.withActor : 1) +
      CURIOSITY.whenStuck * Math.min(CURIOSITY.mostStuck, this.#inVain.size);
    const untried = [...moves.guesses(), ...moves.obvious()].map(
      ({ option, weight, leastFreshness = LEAST_FRESHNESS }) => {
        const freshness = habits.freshnessOf(option, facts) + leastFreshness;
        const courage = Math.exp(FEAR * Math.min(0, this.pursuit.advantageOf(option.purpose, state)));
        const safety = known.length > 1 ? habits.safetyOf(option) : 1;
        return {
          option,
          weight:
            (curiosity * weight * freshness * courage * safety) /
            (1 + (this.#inVain.get(option.purpose) ?? 0)),
        };
      },
    );

    const place = String(this.walker.tracker.route.screen);
    const weightOf = ({ option: { action, purpose }, weight }: Weighed): number =>
      known.length > 0 && weight < NEGLIGIBLE ? 0 : weight * experience.safety({ ...action, purpose }, place);
    return this.job.random.weighted([...known, ...untried], weightOf)?.option;
  }

  /** The moves that the game has answered before, and that can be made here. The best weighs 1. */
  #known(moves: SingleMoves, state: number[]): Weighed[] {
    const { habits } = this.knowledge;
    const { screen } = this.walker.tracker.route;
    const scored = habits.list.flatMap(({ option: earlier, answers, tries, screens }) => {
      const option = (earlier.from !== undefined || screens.has(screen)) && moves.again(earlier);
      if (!option) return [];
      const doubt =
        DOUBT_IN_VAIN * (this.#inVain.get(option.purpose) ?? 0) -
        Math.log((habits.safetyOf(option) * answers) / (tries + 1));
      return { option, score: this.pursuit.advantageOf(option.purpose, state) / this.#temper.spread - doubt };
    });
    const best = Math.max(...scored.map(({ score }) => score));
    return scored.map(({ option, score }) => ({ option, weight: Math.exp(score - best) }));
  }

  async #drawOwn(tools: GameTool[], size: Size, [wide = '', narrow = '']: string[]): Promise<Action> {
    const { walker, game } = this;
    const { random } = this.job;
    const { experience } = this.knowledge;
    assertSomethingToCall(game.session, tools);
    walker.seen.setState(await stateOf(game.agent, game.session, game.signal));
    const candidates = Array.from({ length: OWN_TOOLS.candidates }, () =>
      drawAction(tools, { random, seen: walker.seen, size }),
    );
    return random.weighted(
      candidates,
      (action) => experience.promise(action, narrow) * experience.promise(action, wide) ** 0.25,
    );
  }

  #learnRisk(option: Option, hasAnswered: boolean): void {
    const { habits } = this.knowledge;
    const { depth, last } = this.walker.tracker.route;
    const before = last?.before.depth ?? 0;
    if (before > AT_STAKE && hasAnswered) habits.noteRisk(option, 'answers');
    // Giving up often shows only once the next game begins.
    if (before > AT_STAKE && depth < before / 2.5)
      for (const one of [option, this.#lastAnswered]) if (one) habits.noteRisk(one, 'setbacks');

    if (!hasAnswered)
      return void this.#inVain.set(option.purpose, (this.#inVain.get(option.purpose) ?? 0) + 1);
    this.#lastAnswered = option;
    this.#inVain.clear();
  }
}
