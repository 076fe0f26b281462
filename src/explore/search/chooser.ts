// Plays on from a place, and shares each screen's time between stretches of held controls and single moves.

import type { GameTool } from '../../bridge/bridge.ts';
import { takesInput } from '../../bridge/play/look/things.ts';
import type { Playing } from '../attempt.ts';
import type { Move } from '../move.ts';
import type { Job } from '../strategy.ts';
import { type Control, heldBy, holdOf } from './controls.ts';
import type { Knowledge } from './knowledge.ts';
import { Roaming } from './roaming.ts';
import { COST } from './route.ts';
import { isPlayersTool, SinglePlay } from './single-play.ts';
import type { Calls, Made, Walker } from './walker.ts';

/** What was spent long ago is no debt. */
const FADING = 0.98;
const HALF_A_STRETCH = 100;
const STRETCH_SHARE = { least: 0.01, most: 0.95, mostBesideButtons: 0.6 };

const hasKnownKeys = (controls: Control[]): boolean => controls.some(({ likelihood }) => likelihood >= 1);

export class Chooser {
  readonly #roaming: Roaming;
  readonly #single: SinglePlay;
  /** The screen on which the moves that are under way were chosen. */
  #place = '';

  constructor(
    game: Playing,
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    mayOverlap: boolean,
    subject: string | undefined,
  ) {
    this.#roaming = new Roaming(job, knowledge, walker, mayOverlap);
    this.#single = new SinglePlay(game, job, knowledge, walker, subject);
  }

  get isGaining(): boolean {
    return this.#single.pursuit.isGaining;
  }

  /** Makes a stretch of moves, or a single one. Nothing is made once the plan is used up. */
  async *playOn(tools: GameTool[]): Calls<Made[]> {
    const { walker } = this;
    const { screen, tracker, spent } = walker;
    const roles = new Set(tools.filter(isPlayersTool).map(({ role }) => role));
    const controls = this.knowledge.controls.list.filter(({ role }) => roles.has(role));
    const hadActor = tracker.standing !== undefined;
    this.#place = String(tracker.route.screen);

    const isStretch = this.#isStretchDue(controls);
    const made = yield* isStretch
      ? this.#roaming.playOn(controls, roles.has('step'))
      : this.#single.playOn(tools, controls, roles);
    if (!screen) return made;

    screen.costs[isStretch ? 'stretch' : 'single'] += walker.spent - spent;
    for (const kind of ['stretch', 'single'] as const) screen.costs[kind] *= FADING;
    if (!isStretch) return made;
    const isGuessing = !hasKnownKeys(controls);
    // Among things that move, an actor should soon be found.
    const hope = hadActor ? 0 : 0.9 * 0.97 ** screen.stretches;
    const answerOf = ({ effect: { hasMoved, isLively, changed } }: Made): number =>
      hasMoved ? 1 : isGuessing ? 0 : Math.max(isLively ? hope : 0, changed.size > 0 ? 0.03 : 0);
    screen.stretches++;
    screen.answered += Math.max(0, ...made.map(answerOf));
    return made;
  }

  /** For the move in which the game ended or hung. */
  learnEnd(move: Move, effect: 'ended' | 'hung'): void {
    for (const action of [move, ...heldBy(move).map(holdOf)])
      this.knowledge.experience.learn(action, [this.#place], effect);
  }

  /** Stretches get the more of a screen's time, the more often the game has answered them there. */
  #isStretchDue(controls: Control[]): boolean {
    const { screen, look, tracker } = this.walker;
    if (controls.length === 0) return false;
    if (!screen) return this.job.random.chance(0.5);

    const hasButtons = look.items.some(takesInput);
    const isForKeys = hasKnownKeys(controls) && !hasButtons;
    const answers = (screen.answered + (isForKeys ? 1 : 0.3)) / (screen.stretches + 1.5);
    const share = Math.min(
      hasButtons ? STRETCH_SHARE.mostBesideButtons : STRETCH_SHARE.most,
      Math.max(STRETCH_SHARE.least, answers * (tracker.standing ? 1.5 : 0.8)),
    );
    const { stretch, single } = screen.costs;
    return (stretch + HALF_A_STRETCH) * (1 - share) <= (single + COST.call) * share;
  }
}
