// One launch of a search: the way to its start, and the play from there for as long as that brings news.

import type { GameTool } from '../../bridge/bridge.ts';
import { isAllowed } from '../../session/policy.ts';
import { reachWindow } from '../../session/reach.ts';
import type { PlayedMoves, Playing } from '../attempt.ts';
import type { Move } from '../move.ts';
import { assertSomethingToCall, toolsToTry } from '../repertoire.ts';
import type { Job, Means } from '../strategy.ts';
import { holdsOf, SEQUENCE_TOOL } from '../timed.ts';
import type { StoredPlace } from './archive/corpus.ts';
import { expectationOf, isMet } from './archive/expectation.ts';
import type { Shortening } from './archive/loops.ts';
import type { Place } from './archive/region.ts';
import { COST, type Route } from './archive/route.ts';
import { Chooser, type Mission } from './chooser.ts';
import type { Knowledge } from './knowledge.ts';
import { keepPicture } from './pictures.ts';
import { Tracker } from './state/tracker.ts';
import { type Calls, Walker } from './walker.ts';

/**
 * In launches' costs: how long the play goes on with no news, to which the way there adds, and how long at most. With
 * no actor, each move is a call of its own. Once the player is thrown back, that way was for nothing, and patience
 * runs out so many times as fast.
 */
const PLAY = {
  walking: { patience: 1.3, longest: 4, afterLoss: 2 },
  jumping: { patience: 1, longest: 4, afterLoss: 1.3 },
  none: { patience: 2, longest: 6, afterLoss: 1.5 },
};
/** The first launch may play so long, and each later one so much longer. A short run then sees more than one thing. */
const EARLY_PLAY = 0.5;
const WHILE_GAINING = 0.2;
/** The less an actor can be led back, the sooner a replay pays. */
const LEAST_RELIABILITY = 0.6;
const SHORT_WAY = 600;

export interface Start extends Mission {
  seed: number;
  place?: Place;
  /** Another way to that place, which is yet to be proved. */
  shortening?: Shortening;
  stored?: StoredPlace;
}

export class Visit {
  readonly tracker: Tracker;
  mayJoin = false;
  /** Whether the way led to the place. Nothing if there was none, or it could not be tried. */
  hasArrived: boolean | undefined;
  arrival: { frame: number; route: Route } | undefined;
  #mayOverlap = false;
  #walker: Walker | undefined;
  #chooser: Chooser | undefined;

  constructor(
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly means: Means,
    private readonly start: Start,
    private readonly keepsPictures: boolean,
  ) {
    this.tracker = new Tracker(knowledge, means.probes, {
      seed: start.seed,
      cost: 0,
      depth: 0,
      place: 0,
      screen: -1,
      health: 1,
    });
  }

  async *play(game: Playing): Calls<void> {
    const { job, knowledge, means, tracker } = this;
    const { session, signal } = game;
    // A game may add tools as it goes. A goal that its own tools reach says nothing of what a player can.
    const tools = (): GameTool[] => toolsToTry(session, means.globs, means.probes.codes.goal !== undefined);
    if (means.globs.length > 0) await reachWindow(session, signal);
    assertSomethingToCall(session, tools());

    this.#mayOverlap = isAllowed(session.game(), session.catalog, SEQUENCE_TOOL);
    // Invariants are checked between calls, and one that fails only for a moment must be seen too.
    this.mayJoin = this.#mayOverlap && job.stage.scenario.invariants.length === 0;
    const walker = new Walker(game, knowledge, means, tracker, this.mayJoin);
    this.#walker = walker;
    yield* this.#goToStart(walker, tools());
    this.arrival = { frame: tracker.frame, route: tracker.route };

    this.#chooser = new Chooser(game, job, knowledge, walker, this.#mayOverlap, this.start);
    const way = walker.spent;
    const most = EARLY_PLAY * (1 + job.round);
    let idle = 0;
    while (!walker.isOver && !tracker.toGoal && tools().length > 0) {
      if (this.keepsPictures && walker.screen) await keepPicture(walker.screen, game);
      const { patience, longest, afterLoss } = PLAY[knowledge.actors.gait];
      const { spent } = walker;
      if (idle > patience * (COST.launch + way) || spent - way > Math.min(longest, most) * COST.launch)
        return;
      const made = yield* this.#chooser.playOn(tools());
      if (made.length === 0) return;
      const isLost = way > SHORT_WAY && tracker.progress.isThrownBack;
      const pace = isLost
        ? afterLoss / Math.max(LEAST_RELIABILITY, knowledge.ground.reliability) ** 4
        : this.#chooser.isGaining
          ? WHILE_GAINING
          : 1;
      idle = made.some(({ effect }) => effect.isNew) ? 0 : idle + pace * (walker.spent - spent);
    }
  }

  /** Takes out the moves that a launch was sent and did not live to make. */
  finish(played: PlayedMoves): PlayedMoves {
    const moves = played.moves.slice(0, played.moves.length - (this.#walker?.unreached() ?? 0));
    const last = moves.at(-1);
    if (last && played.wasCutShort)
      this.#chooser?.learnEnd(last, played.symptoms.at(-1)?.kind === 'hang' ? 'hung' : 'ended');
    const symptoms = played.symptoms.map((symptom) => ({
      ...symptom,
      moves: Math.min(symptom.moves, moves.length),
    }));
    return { ...played, moves, symptoms };
  }

  async *#goToStart(walker: Walker, tools: GameTool[]): Calls<void> {
    const { place, stored, shortening } = this.start;
    const expected = stored?.expects ?? (place && expectationOf(place, this.knowledge.screens.list));
    const moves = shortening?.moves ?? (stored && this.#movesOf(stored, tools));
    if (place) this.hasArrived = false;

    if (place?.route.last && !shortening) yield* walker.returnTo(place);
    else await walker.begin();
    if (moves) {
      this.hasArrived = false;
      yield* walker.make(moves);
      this.knowledge.actors.rescore(this.knowledge.controls.likely);
    }
    if (expected && this.hasArrived === false)
      this.hasArrived = !place?.route.last && !stored ? true : isMet(expected, walker);
  }

  /** Nothing if one of them may not be made in this run. A file is no reason to call what the explorer would not. */
  #movesOf({ moves: stored }: StoredPlace, tools: GameTool[]): Move[] | undefined {
    const moves = stored.map(({ tool, arguments: args, endsCall }): Move => {
      const role = tool === SEQUENCE_TOOL ? 'sequence' : tools.find(({ name }) => name === tool)?.role;
      return { id: this.knowledge.nextId(), tool, role, args, endsCall };
    });
    const isPlain = (move: Move): boolean =>
      !['until', 'watch'].some((code) => code in move.args) &&
      (move.role !== 'sequence' ||
        (Array.isArray(move.args.inputs) && holdsOf(move)?.every((hold) => !hold.tool) === true));
    const names = new Set([
      ...tools.map(({ name }) => name),
      'games_state',
      ...(this.#mayOverlap ? [SEQUENCE_TOOL] : []),
    ]);
    return moves.every((move) => names.has(move.tool) && isPlain(move)) ? moves : undefined;
  }
}
