// The strategy for a game with frames: each launch returns to a place of the archive by replay, and plays on from there.

import { toJson } from '../../base/json.ts';
import type { Devices } from '../../bridge/play/input/project-keys.ts';
import type { ReadyScenario } from '../../steps/ready-scenario.ts';
import { withoutSnapshots } from '../../steps/scenario.ts';
import { playMoves } from '../attempt.ts';
import type { Experience } from '../experience.ts';
import { SEEDS } from '../random.ts';
import type { Job, Means, Strategy } from '../strategy.ts';
import type { Corpus } from './archive/corpus.ts';
import { COST, footprintsOf, movesOf } from './archive/route.ts';
import { Knowledge } from './knowledge.ts';
import { type Start, Visit } from './visit.ts';

/** Of the launches, so many begin at the game's own beginning. */
const FRESH_SHARE = 0.05;
const LAUNCHES_BETWEEN_BOUNDS = 20;
/** Of the returns by a long route, at most so many begin anew. An actor soon finds its way back. */
const MOST_RESTARTS = { actor: 0.8, none: 0.5 };

const takesPictures = ({ steps, invariants }: ReadyScenario): boolean =>
  /capture|screenshot|film/.test(toJson([withoutSnapshots(steps), invariants]));

export class Search implements Strategy {
  readonly knowledge: Knowledge;
  /** All that ran, and those that were no replay. */
  frames = 0;
  newFrames = 0;
  /** How many places of this run were not there when it returned to them. */
  lost = 0;
  mayJoin = false;
  #isUnseen: boolean | undefined;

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
    this.#isUnseen ??=
      !this.keepsPictures && !this.knowledge.devices.pixels && !takesPictures(stage.scenario);
    const options = {
      ...stage.options,
      sessionOptions: { ...stage.options.sessionOptions, isUnseen: this.#isUnseen },
    };
    const played = await playMoves({ ...stage, options }, launch, (game) => visit.play(game))
      .then((moves) => visit.finish(moves))
      .finally(() => {
        this.frames += tracker.frame;
        this.newFrames += tracker.frame - (visit.arrival?.frame ?? tracker.frame);
      });

    if (job.round % LAUNCHES_BETWEEN_BOUNDS === 0) this.knowledge.archive.boundRoutes();
    const { hasArrived } = visit;
    this.mayJoin = visit.mayJoin;
    if (start.stored && hasArrived !== undefined)
      this.corpus?.settle(start.stored, hasArrived ? visit.arrival?.route : undefined);
    if (start.region) this.knowledge.archive.settle(start.region, tracker.progress.finds > 0);
    if (start.shortening) this.knowledge.loops.settle(start.shortening, hasArrived === true);
    else if (start.place && hasArrived === false) {
      this.knowledge.archive.drop(start.place);
      this.lost++;
    }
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
    const shortening = this.knowledge.loops.shorten(place.route, random);
    if (shortening) return { seed: place.route.seed, place, region: place.region, shortening };
    // From the beginning, what has been learnt may find a way that has none of this one's detours.
    const detours = place.route.cost - 2 * place.depth;
    const waste = detours / (place.landmark.actor ? COST.launch : place.route.cost);
    if (
      random.chance(
        Math.min(MOST_RESTARTS[place.landmark.actor ? 'actor' : 'none'], waste) *
          this.knowledge.ground.reliability ** 3,
      )
    )
      return { seed: fixed ?? random.below(SEEDS), region: place.region, redo: place.route };
    return { seed: place.route.seed, place, region: place.region };
  }
}
