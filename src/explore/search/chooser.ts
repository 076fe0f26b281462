// Plays on from a place. It takes one habit at a time, and makes the moves that lead to it and then the habit itself.

import type { GameTool } from '../../bridge/bridge.ts';
import type { Playing } from '../attempt.ts';
import type { Move } from '../move.ts';
import type { Job } from '../strategy.ts';
import { Roaming } from './actor/roaming.ts';
import type { Region } from './archive/region.ts';
import type { Route } from './archive/route.ts';
import { heldBy, holdOf } from './controls.ts';
import { drawErrands, errandsOf } from './habits/errands.ts';
import { type Habit, pathTo, type Site } from './habits/habits.ts';
import { Learner } from './habits/learner.ts';
import { Lookout, type Outlook } from './habits/lookout.ts';
import { attemptOf, type Option, PLAY } from './habits/option.ts';
import { type Choice, Picker } from './habits/picker.ts';
import { Orders } from './habits/pointer/orders.ts';
import { Pursuit } from './habits/pursuit.ts';
import type { Knowledge } from './knowledge.ts';
import { callOwnTool, isPlayersTool } from './own-tools.ts';
import type { Effect } from './state/effect.ts';
import type { Circumstance } from './tries.ts';
import type { Calls, Made, Walker } from './walker.ts';

const OWN_TOOLS_SHARE = 0.12;
/** Calls that come no nearer to a habit, choices while an errand is out of reach, and goals given up with no call. */
const MOST = { detours: 3, delays: 3, givenUp: 50 };

interface Goal extends Choice {
  isErrand: boolean;
  /** As it was chosen. */
  state: number[];
  effects: Effect[];
  /** The least that the rest of the way has cost. */
  cost: number;
  detours: number;
}

/** What came of one step towards a goal. With no moves, the goal was given up. */
interface Advance {
  made?: Made[];
  isDone: boolean;
}

export interface Mission {
  /** What the launch is sent to get further with. */
  region?: Region;
  /** It starts anew, and is to do again what was done on this route. */
  redo?: Route;
}

export class Chooser {
  readonly #roaming: Roaming;
  readonly #pursuit: Pursuit;
  readonly #picker: Picker;
  readonly #learner: Learner;
  readonly #lookout: Lookout;
  readonly #orders: Orders;
  #errands: Habit[];
  #delays = 0;
  #goal: Goal | undefined;
  #outlook: Outlook | undefined;

  constructor(
    private readonly game: Playing,
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    mayOverlap: boolean,
    { region, redo }: Mission,
  ) {
    const { random } = job;
    this.#roaming = new Roaming(job, knowledge, walker, mayOverlap);
    this.#pursuit = new Pursuit(knowledge, walker.tracker, random, region?.fact[0]);
    this.#picker = new Picker(knowledge, this.#pursuit, this.#roaming, random);
    this.#learner = new Learner(knowledge, walker.tracker.state);
    this.#lookout = new Lookout(knowledge, walker, this.#pursuit, random);
    this.#orders = new Orders(random);
    this.#errands = redo ? errandsOf(redo, region?.fact[0], knowledge, random) : [];
    if (redo && this.#errands.length === 0) this.#errands = drawErrands(knowledge, random);
  }

  /** It is on its way somewhere, though nothing is new yet. */
  get isGaining(): boolean {
    return this.#pursuit.isGaining || this.#errands.length > 0;
  }

  /** Makes a stretch of moves, or a single one. Nothing is made once the plan is used up. */
  async *playOn(tools: GameTool[]): Calls<Made[]> {
    const { job, knowledge } = this;
    this.#lookout.allow(new Set(tools.filter(isPlayersTool).map(({ role }) => role)));
    this.#outlook ??= this.#lookout.outlook();
    const ownTools = tools.filter((tool) => !isPlayersTool(tool));
    const wantsOwn = ownTools.length > 0 && !this.#goal && job.random.chance(OWN_TOOLS_SHARE);

    let made = wantsOwn ? undefined : yield* this.#playAsPlayer(this.#outlook);
    if (!made) {
      made =
        job.take(1) > 0 ? yield* callOwnTool(ownTools, this.game, knowledge, this.walker, job.random) : [];
      this.#outlook = undefined;
    }
    if (made.some(({ effect }) => effect.isReset)) {
      [this.#errands, this.#delays] = [drawErrands(knowledge, job.random), 0];
      if (this.#goal?.habit !== knowledge.habits.roaming) this.#goal = undefined;
    }
    return made;
  }

  /** For the move in which the game ended or hung. */
  learnEnd(move: Move, effect: 'ended' | 'hung'): void {
    for (const action of [move, ...heldBy(move).map(holdOf)])
      this.knowledge.experience.learn(action, [`${this.#outlook?.screen}`], effect);
  }

  /** Nothing if the game's tools allow no move of a player's. */
  async *#playAsPlayer(outlook: Outlook): Calls<Made[] | undefined> {
    if (outlook.isPlaying && this.#roaming.isFalling) return yield* this.#roam(outlook);
    for (let givenUp = 0; givenUp < MOST.givenUp; givenUp++) {
      const goal = this.#takeGoal(outlook);
      if (!goal) return undefined;
      const { habit } = goal;
      const option = goal.option ?? (habit?.option && outlook.options.again(habit.option));
      const { made, isDone } = option
        ? { made: yield* this.#single(option, outlook), isDone: true }
        : yield* this.#approach(goal, outlook);

      goal.effects.push(...(made ?? []).map(({ effect }) => effect));
      this.#goal = isDone ? undefined : goal;
      if (isDone && goal.effects.length > 0 && (habit || option))
        this.#pursuit.learn(habit, option, [goal.state, (this.#outlook ?? outlook).state], goal.effects);
      if (made) return made;
    }
    return [];
  }

  #takeGoal(outlook: Outlook): Goal | undefined {
    const goal = this.#goal;
    const isUnderWay = goal !== undefined || this.#errands.length > 0;
    const passing = isUnderWay && !outlook.isPlaying ? this.#picker.pickInPassing(outlook) : undefined;
    if (goal && !passing) return goal;
    if (goal?.isErrand && goal.habit) this.#errands.unshift(goal.habit);

    const errand = passing ? undefined : this.#takeErrand(outlook);
    const choice =
      passing ?? (errand ? { habit: errand } : (this.#takeOrder(outlook) ?? this.#picker.pick(outlook)));
    const isErrand = errand !== undefined && errand !== this.knowledge.habits.roaming;
    return choice && { ...choice, isErrand, state: outlook.state, effects: [], cost: Infinity, detours: 0 };
  }

  #takeOrder({ isPlaying, options }: Outlook): Choice | undefined {
    const option = isPlaying ? undefined : this.#orders.next(options);
    return option && { option, habit: this.knowledge.habits.find(option.purpose) };
  }

  #takeErrand(outlook: Outlook): Habit | undefined {
    for (let [habit] = this.#errands; habit; [habit] = this.#errands) {
      if (this.#picker.costOf(habit, outlook) !== undefined) {
        this.#delays = 0;
        return this.#errands.shift();
      }
      if (habit.site && !outlook.isPlaying && outlook.paths.has(PLAY)) return this.knowledge.habits.roaming;
      if (++this.#delays <= MOST.delays) return undefined;
      this.#errands.shift();
    }
    return undefined;
  }

  /** For a goal that is no single move from here. */
  async *#approach(goal: Goal, outlook: Outlook): Calls<Advance> {
    const { habit } = goal;
    if (!habit || (habit === this.knowledge.habits.roaming && outlook.isPlaying))
      return { made: yield* this.#roam(outlook), isDone: true };

    const cost = this.#picker.costOf(habit, outlook) ?? Infinity;
    goal.detours += Number(cost >= goal.cost);
    goal.cost = Math.min(goal.cost, cost);
    if (cost === Infinity || goal.detours > MOST.detours) return this.#giveUp(habit, outlook);
    if (habit.site && outlook.isPlaying) return yield* this.#goToSite(habit, habit.site, outlook);

    const { first, next } = pathTo(habit, outlook.paths) ?? {};
    const step = first?.option && outlook.options.again(first.option);
    return step
      ? { made: yield* this.#single(step, outlook, next), isDone: false }
      : this.#giveUp(habit, outlook);
  }

  #giveUp(habit: Habit, outlook: Outlook): Advance {
    this.#noteTry(habit, outlook, false);
    return { isDone: true };
  }

  #noteTry({ hash, purpose }: Habit, outlook: Outlook, hasAnswered: boolean): void {
    this.knowledge.tries.note(hash, this.#circumstancesOfTry(outlook));
    this.#lookout.noteOutcome(purpose, hasAnswered);
  }

  #circumstancesOfTry({ circumstances }: Outlook): Circumstance[] {
    return [...circumstances, ...this.#pursuit.wealth];
  }

  /** `awaited` is what it should bring up. */
  async *#single(option: Option, before: Outlook, awaited?: string): Calls<Made[]> {
    const { knowledge, walker } = this;
    if (this.job.take(1) === 0) return [];
    const circumstances = this.#circumstancesOfTry(before);
    const made = yield* walker.make([{ ...option.action, purpose: option.purpose, id: knowledge.nextId() }]);
    const [only] = made;
    if (!only) return made;

    this.#lookout.noteCall([only.effect], false, walker.tracker.route.screen !== before.screen);
    const after = this.#lookout.survey();
    const hasAnswered = this.#learner.fromSingle(option, only, { ...before, circumstances }, after);
    this.#lookout.noteOutcome(attemptOf(option), hasAnswered);
    this.#orders.note(only.effect, option);
    this.#outlook = this.#lookout.outlook(after, awaited);
    return made;
  }

  async *#roam(before: Outlook): Calls<Made[]> {
    const { screen, tracker } = this.walker;
    const { controls } = this.#lookout;
    const hadActor = tracker.standing !== undefined;
    const made = yield* this.#roaming.playOn(controls, before.mayWait, before.isPlaying);
    const effects = made.map(({ effect }) => effect);
    if (screen) this.knowledge.screens.noteStretch(screen, effects, hadActor, screen === this.walker.screen);
    this.#learner.fromStretch(made, before);
    this.#finishStretch(effects, before);
    return made;
  }

  async *#goToSite(habit: Habit, site: Site, before: Outlook): Calls<Advance> {
    const { answers, option } = habit;
    const { made, hasArrived } = yield* this.#roaming.goTo(site, this.#lookout.controls);
    if (made.length === 0) return this.#giveUp(habit, before);

    // At the site of a button, it has still to be clicked.
    const isDone = hasArrived && !option;
    this.#learner.fromStretch(made, before, isDone ? { habit, moves: site.actions.length } : undefined);
    habit.tries += Number(isDone);
    if (isDone) this.#noteTry(habit, before, habit.answers > answers);
    this.#finishStretch(
      made.map(({ effect }) => effect),
      before,
    );
    return { made, isDone };
  }

  #finishStretch(effects: Effect[], { screen }: Outlook): void {
    this.#lookout.noteCall(effects, true, this.walker.tracker.route.screen !== screen);
    this.#outlook = this.#lookout.outlook();
  }
}
