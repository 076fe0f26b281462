// Learns from the moves of one launch which of them the game answers, and what they lead to.

import { crc32 } from 'node:zlib';
import { USUAL_FRAMES } from '../../../bridge/play/input/arguments.ts';
import { framesOf, isPress } from '../../timed.ts';
import { directionOf, heldBy, IN_PLAY } from '../controls.ts';
import type { Knowledge } from '../knowledge.ts';
import type { Effect } from '../state/effect.ts';
import { distanceOf, type GameState } from '../state/game-state.ts';
import { familyOf, isToll } from '../state/names.ts';
import type { Circumstance } from '../tries.ts';
import type { Made } from '../walker.ts';
import type { Habit, Site } from './habits.ts';
import type { Option } from './option.ts';
import { endsOf, type Pointed } from './pointer/pointed.ts';

/** In cells: deeds that begin closer together than this are one. */
const ONE_SITE = 1.5;
const MOST_OPENERS = 500;
const MOST_ROWS = 24;

/** How the game stands, before a move or after it. */
export interface Situation {
  screen: number;
  present: Set<string>;
  circumstances: Circumstance[];
  isPlaying: boolean;
  /** Something has been achieved that a restart would undo. */
  hasStake: boolean;
}

interface Outcome {
  hasAnswered: boolean;
  /** The screen. */
  hasLeft: boolean;
  changed: string[];
}

const lengthOf = ({ actions }: Site): number => actions.reduce((sum, action) => sum + framesOf(action), 0);

export class Learner {
  /** For each thing that is there, the move that brought it up. Giving up often shows only once the next game begins. */
  readonly #openers = new Map<string, Habit>();
  #wasLively = false;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly state: GameState,
  ) {}

  /** Returns whether the game answered it. */
  fromSingle(option: Option, made: Made, before: Situation, after: Situation): boolean {
    const { habits, answers, tries, variables, experience } = this.knowledge;
    const { effect, wasRefused } = made;
    const hasLeft = after.screen !== before.screen;
    const hasOpened =
      (option.isPlain || option.needs.length > 1) &&
      [...after.present].some((need) => !before.present.has(need) && !need.startsWith('actor'));
    const changed = [...effect.changed.keys()].filter((name) => !variables.saysNothing(name));
    const outcome = [...new Set(changed.map(familyOf))].sort().join() || `screen ${after.screen}`;
    const known = habits.find(option.purpose);
    const isCarried = option.pointed?.to && (made.hasGrabbed || option.pointed.from.role === 'draggable');
    const isRepeat =
      !option.isPlain && !isCarried && !effect.hasNewLines && this.#isDonePlainly(outcome, before);
    const hasAnswered = !wasRefused && !isRepeat && (hasLeft || hasOpened || changed.length > 0);

    answers.learn(option.kinds, hasAnswered);
    if (option.pointed) this.#learnPointer(option.pointed, made, { hasAnswered, hasLeft, changed });
    experience.learn(
      made.move,
      [`${before.screen}`],
      wasRefused ? 'refused' : hasAnswered ? 'moved' : 'idle',
    );
    for (const name of new Set([option.id, option.purpose])) tries.note(crc32(name), before.circumstances);
    this.#learnControls(made, before, hasLeft);
    this.#wasLively = effect.isLively || hasLeft;
    if (known && isRepeat) habits.forget(known);
    const habit = hasAnswered ? habits.of(option.purpose, option) : known;
    if (!habit) return false;

    habit.tries++;
    habit.noteOpened(before.present, after.present);
    if (!hasAnswered) return false;
    habit.noteOutcome(outcome);
    if (before.isPlaying && effect.standing && !effect.hasMoved && !effect.isReset)
      habit.site = { from: effect.standing, actions: [] };
    this.#noteAnswer(habit, made);
    habit.stakes += Number(before.hasStake);
    const isLoss = effect.isReset || effect.hasLeapt;
    const opener = isLoss ? this.#openers.get(habit.needs[0] ?? '') : undefined;
    habit.losses += Number(isLoss);
    if (opener && opener !== habit) opener.laterLosses++;
    if (isLoss || this.#openers.size > MOST_OPENERS) this.#openers.clear();
    for (const need of after.present)
      if (!before.present.has(need) && !isLoss) this.#openers.set(need, habit);
    return true;
  }

  /** Remembers where the actor has changed something. `meant` is the habit that the last moves were made for. */
  fromStretch(made: Made[], before: Situation, meant?: { habit: Habit; moves: number }): void {
    this.#openers.clear();
    this.#wasLively = made.every(({ effect }) => effect.isLively);
    for (const [index, one] of made.entries()) {
      const { flight, changed, harm, isReset } = one.effect;
      const isDeed = [...changed.keys()].some((name) => !this.knowledge.variables.saysNothing(name));
      if (!flight || !isDeed || harm > 0 || isReset) continue;
      const isMeant = meant && index >= made.length - meant.moves;
      const habit = isMeant ? meant.habit : this.#habitAt(flight, one);
      if (!isMeant) {
        habit.tries++;
        this.knowledge.tries.note(habit.hash, before.circumstances);
      }
      this.#noteAnswer(habit, one);
    }
  }

  #learnPointer(pointed: Pointed, { move, effect, hasGrabbed = false }: Made, outcome: Outcome): void {
    const { habits, dragOdds } = this.knowledge;
    const { hasAnswered, hasLeft, changed } = outcome;
    // One text that changes is most often a refusal, or the place where a thing was let go.
    const isRemark =
      changed.length <= 1 && changed.every((name) => typeof this.state.values.get(name) === 'string');
    if (isPress(move))
      dragOdds.learn(pointed, hasGrabbed, hasAnswered && effect.harm === 0 && (hasLeft || !isRemark));
    for (const aim of hasAnswered && !hasLeft ? endsOf(pointed) : [])
      if (aim.role === 'anywhere') habits.points.set(aim.label, aim);
  }

  #habitAt(site: Site, { move, effect }: Made): Habit {
    const { habits } = this.knowledge;
    const { actor, area, at } = site.from;
    const taps = heldBy(move).filter((control) => !actor.steering.headingOf(control));
    const end = effect.standing?.at ?? at;
    const name = `${taps.sort()} in ${area} at `;
    const isSame = ({ purpose, point }: Habit): boolean =>
      point !== undefined &&
      purpose.startsWith(name) &&
      distanceOf(point, end) < (actor.tile ? 0.5 : ONE_SITE) * actor.cell;
    const habit = habits.of(habits.list.find(isSame)?.purpose ?? `${name}${end}`);
    habit.point ??= end;
    if (!habit.site || lengthOf(site) < lengthOf(habit.site) || habit.answers < habit.tries / 4)
      habit.site = site;
    return habit;
  }

  #noteAnswer(habit: Habit, { move, effect }: Made): void {
    const { cursors, deeds } = this.knowledge.habits;
    habit.answers++;
    for (const [name, rise] of effect.changed)
      habit.hasPaid ||= rise !== 0 && !cursors.has(name) && !isToll(name) && !effect.isReset;
    if (effect.harm === 0 && !effect.isReset) deeds.set(move, { habit, changed: [...effect.changed.keys()] });
  }

  /** A double click on a button is only a click once more, and so is a drag that begins or ends on one. */
  #isDonePlainly(outcome: string, { present }: Situation): boolean {
    return this.knowledge.habits.list.some(
      (habit) =>
        habit.option?.isPlain &&
        habit.outcomes.has(outcome) &&
        habit.needs.every((need) => present.has(need)),
    );
  }

  #learnControls({ move, effect }: Made, { screen, isPlaying }: Situation, hasLeft: boolean): void {
    const { controls } = this.knowledge;
    for (const control of heldBy(move)) {
      controls.learn(control, isPlaying ? IN_PLAY : screen, hasLeft || effect.hasLeapt || effect.isReset);
      // Where things go on by themselves, new lines come with any key.
      const isAnswer = hasLeft || (!this.#wasLively && (effect.isLively || effect.changed.size > 0));
      if (effect.hasNewLines && isAnswer && framesOf(move) <= USUAL_FRAMES) controls.confirm(control);
      if (directionOf(control) && !isPlaying && !hasLeft) this.#learnCursor(effect);
    }
  }

  #learnCursor({ changed }: Effect): void {
    const { habits, variables } = this.knowledge;
    const [[name, rise] = ['', 0], another] = changed;
    if (another || Math.abs(rise) !== 1 || variables.valuesOf(name) > MOST_ROWS) return;
    habits.noteCursor(name, variables.changesOf(name));
  }
}
