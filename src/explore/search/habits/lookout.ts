// What can be done from where one launch stands, and what has lately been tried there for nothing.

import type { ToolRole } from '../../../bridge/bridge.ts';
import { takesInput } from '../../../bridge/play/look/things.ts';
import type { Random } from '../../random.ts';
import type { Control } from '../controls.ts';
import type { Knowledge } from '../knowledge.ts';
import type { Effect } from '../state/effect.ts';
import { isToll } from '../state/names.ts';
import { isPlay } from '../state/screens.ts';
import type { Walker } from '../walker.ts';
import type { Path } from './habits.ts';
import type { Situation } from './learner.ts';
import { PLAY } from './option.ts';
import { Options } from './options.ts';
import type { Pursuit } from './pursuit.ts';

/** After so many stretches in a row that did not move it, the actor is taken not to answer. */
const MOST_STALLS = 3;
/** What is left of a launch's caution after each move that achieves nothing, but for the first few. */
const CAUTION = { fading: 0.85, grace: 4 };
const IN_VAIN = { fading: 0.6, least: 0.2 };
/** What was missing is looked for again after so many such moves. */
const MISSING_MOVES = 8;
const LEAST_CALM = 0.5;

export interface Outlook extends Situation {
  options: Options;
  paths: Map<string, Path>;
  /** Frames may be let pass, as leading an actor needs. */
  mayWait: boolean;
  /** As the payoffs know it. */
  state: number[];
  /** From 1 towards 0, the longer nothing has come of the moves. */
  caution: number;
  /** How often each purpose has lately been tried for nothing. */
  inVain: ReadonlyMap<string, number>;
  /** That of a random stretch of held controls, for when no actor is known to answer. */
  stretchWeight: number;
}

export class Lookout {
  /** Those of a player's tools that may be called now, and the controls that they hold. */
  roles = new Set<ToolRole | undefined>();
  controls: Control[] = [];
  readonly #inVain = new Map<string, number>();
  /** What has not come up where it used to, as a thing that has been taken. */
  readonly #missing = new Set<string>();
  #stalls = 0;
  #idleMoves = 0;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    private readonly pursuit: Pursuit,
    private readonly random: Random,
  ) {}

  allow(roles: Set<ToolRole | undefined>): void {
    this.roles = roles;
    this.controls = this.knowledge.controls.list.filter(({ role }) => roles.has(role));
  }

  noteCall(effects: Effect[], isStretch: boolean, hasLeftScreen: boolean): void {
    const { variables } = this.knowledge;
    const changes = effects.flatMap(({ changed }) => [...changed]);
    const hasMoved = isStretch && effects.some((effect) => effect.hasMoved);
    if (hasMoved || hasLeftScreen || (!isStretch && changes.length > 0)) this.#stalls = 0;
    else if (isStretch) this.#stalls++;

    const isReset = effects.some((effect) => effect.isReset);
    const hasCounted = changes.some(([name, rise]) => rise !== 0 && !isToll(name));
    this.#idleMoves = hasMoved || hasCounted || effects.some(({ isNew }) => isNew) ? 0 : this.#idleMoves + 1;
    const hasProgressed = changes.some(([name]) => variables.calmOf(name) > LEAST_CALM);
    if (isReset || hasProgressed || this.#idleMoves % MISSING_MOVES === MISSING_MOVES - 1)
      this.#missing.clear();
    if (isReset) this.#inVain.clear();
  }

  noteOutcome(purpose: string, hasAnswered: boolean): void {
    if (!hasAnswered) return void this.#inVain.set(purpose, (this.#inVain.get(purpose) ?? 0) + 1);
    for (const [other, count] of this.#inVain)
      if (count < IN_VAIN.least || other === purpose) this.#inVain.delete(other);
      else this.#inVain.set(other, IN_VAIN.fading * count);
  }

  /** After a call, what is there. It is all that learning from the call needs. */
  survey(): Situation & Pick<Outlook, 'options'> {
    const { knowledge, walker, controls } = this;
    const { screen, tracker, look } = walker;
    const { standing, state, route, circumstances, hasStake } = tracker;
    const mayAnswer = controls.length > 0 && this.#stalls < MOST_STALLS && (!screen || isPlay(screen));
    const isPlaying = standing !== undefined && mayAnswer;
    const rows = [...knowledge.habits.cursors].map((name) => state.values.get(name));
    const options = new Options({
      random: this.random,
      items: look.items,
      shapes: look.shapes ?? [],
      positions: isPlaying ? new Map() : state.positions,
      points: isPlaying ? [] : [...knowledge.habits.points.values()],
      size: walker.size,
      controls,
      roles: this.roles,
      answers: knowledge.answers,
      dragOdds: knowledge.dragOdds,
      inVain: this.#inVain,
      isPlaying,
      mark: isPlaying ? PLAY : ['screen', route.screen, ...rows].join(' '),
      devices: knowledge.devices,
      isMoving: tracker.isMoving,
    });
    return { screen: route.screen, present: options.present, circumstances, isPlaying, hasStake, options };
  }

  /** `awaited` is what the last move should have brought up. */
  outlook(survey = this.survey(), awaited?: string): Outlook {
    const { present, isPlaying } = survey;
    if (awaited && awaited !== PLAY && !present.has(awaited)) this.#missing.add(awaited);
    const caution = CAUTION.fading ** Math.max(0, this.#idleMoves - CAUTION.grace);
    return {
      ...survey,
      paths: this.knowledge.habits.pathsFrom(present, this.#missing, caution),
      state: this.pursuit.state([...present]),
      caution,
      mayWait: this.roles.has('step'),
      inVain: this.#inVain,
      stretchWeight: isPlaying || this.controls.length === 0 ? 0 : this.#stretchWeight(),
    };
  }

  #stretchWeight(): number {
    const { screens, controls, dragOdds, devices } = this.knowledge;
    const { screen, look } = this.walker;
    const hasKeys = controls.mayPlay && !dragOdds.isProven;
    const weight = screen ? screens.stretchWeightOf(screen, hasKeys, look.items.some(takesInput)) : 1;
    return hasKeys || devices.keyboard || devices.pad ? weight : weight / 10;
  }
}
