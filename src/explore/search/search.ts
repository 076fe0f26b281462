// The strategy for a game with frames: each launch returns to a place of the archive by replay, and plays on from there.

import type { Devices } from '../../bridge/play/input/project-keys.ts';
import { playMoves } from '../attempt.ts';
import type { Experience } from '../experience.ts';
import { type Random, SEEDS } from '../random.ts';
import type { Job, Means, Strategy } from '../strategy.ts';
import type { Corpus } from './corpus.ts';
import { Knowledge } from './knowledge.ts';
import { COST, costOf, footprintsOf, lastMoveOf, movesOf, type Route, withoutLoops } from './route.ts';
import { type Start, Visit } from './visit.ts';

/** Of the launches, so many begin at the game's own beginning. */
const FRESH_SHARE = 0.05;
/** Of the returns, at most so many try the route without its loops. */
const MOST_SHORTCUTS = 0.85;

export class Search implements Strategy {
  readonly knowledge: Knowledge;
  /** All that ran, and those that were no replay. */
  frames = 0;
  newFrames = 0;
  /** How many places of this run were not there when it returned to them. */
  lost = 0;
  mayJoin = false;
  readonly #shortcuts = { tried: 0, worked: 0 };

  constructor(
    private readonly means: Means,
    devices: Devices,
    private readonly keepsPictures: boolean,
    private readonly corpus?: Corpus,
  ) {
    this.knowledge = new Knowledge(devices);
  }

  get experience(): Experience {
    return this.knowledge.experience;
  }

  get places(): number {
    return this.knowledge.archive.count;
  }

  async play(job: Job): ReturnType<Strategy['play']> {
    const { stage } = job;
    const start = this.#chooseStart(job);
    const visit = new Visit(job, this.knowledge, this.means, start, this.keepsPictures);
    const launch = { seed: start.seed, patienceSeconds: this.means.patience.playing };
    const { tracker } = visit;
    const played = await playMoves(stage, launch, (game) => visit.play(game))
      .then((moves) => visit.finish(moves))
      .finally(() => {
        this.frames += tracker.frame;
        this.newFrames += tracker.frame - (visit.arrival?.frame ?? tracker.frame);
      });

    const { hasArrived } = visit;
    this.mayJoin = visit.mayJoin;
    if (start.stored && hasArrived !== undefined)
      this.corpus?.settle(start.stored, hasArrived ? visit.arrival?.route : undefined);
    if (hasArrived !== undefined) this.#settle(start, hasArrived, tracker.newRegions > 0);
    return {
      stage,
      launch: { ...launch, mayJoin: visit.mayJoin },
      played,
      footprints: footprintsOf(tracker.route),
      toGoal: tracker.toGoal && movesOf(tracker.toGoal),
    };
  }

  #chooseStart({ stage, random, round }: Job): Start {
    const fixed = stage.scenario.seed;
    // Every third launch goes on from what is known by then, so that a short run also gets further.
    const stored = round % 3 === 2 ? undefined : this.corpus?.next();
    if (stored) return { seed: fixed ?? stored.seed, stored };

    const place = random.chance(FRESH_SHARE) ? undefined : this.knowledge.archive.choose(random);
    if (!place) return { seed: fixed ?? random.below(SEEDS) };
    place.district.tries++;
    return {
      seed: place.route.seed,
      place,
      shortcut: place.uncuttable === place.route ? undefined : this.#shortcutTo(place.route, random),
    };
  }

  /** In a game of menus or tiles that nearly always works, and in one of exact jumps it seldom does. */
  #shortcutTo(route: Route, random: Random): Route[] | undefined {
    const { tried, worked } = this.#shortcuts;
    const stages = withoutLoops(route);
    const saved = route.cost - stages.reduce((sum, stage) => sum + costOf(lastMoveOf(stage)), 0);
    // What it saves, it saves in every later return too.
    const worth =
      ((worked + 1) / (tried + 2)) * Math.min(saved / (COST.launch / 4), (4 * saved) / route.cost, 3);
    return saved > 0 && random.chance(Math.min(MOST_SHORTCUTS, worth)) ? stages : undefined;
  }

  #settle({ place, shortcut }: Start, hasArrived: boolean, foundRegions: boolean): void {
    if (shortcut) this.#shortcuts.tried++;
    if (shortcut && hasArrived) this.#shortcuts.worked++;
    if (place && shortcut && !hasArrived) place.uncuttable = place.route;
    if (place && hasArrived) place.region.failures += foundRegions ? 0.3 : 1;
    if (place && !hasArrived && !shortcut) {
      this.knowledge.archive.drop(place);
      place.region.failures++;
      this.lost++;
    }
  }
}
