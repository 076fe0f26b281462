// Plays stretches of held controls. An actor is led over known ground to a target, and on from there.

import type { Job } from '../../strategy.ts';
import { type Control, directionOf, heldBy, holdOf } from '../controls.ts';
import type { Site } from '../habits/habits.ts';
import type { Knowledge } from '../knowledge.ts';
import type { Effect } from '../state/effect.ts';
import { type Position, shiftBetween } from '../state/game-state.ts';
import { isPlay } from '../state/screens.ts';
import { ALWAYS, type Circumstance } from '../tries.ts';
import type { Calls, Made, Walker } from '../walker.ts';
import type { Standing } from './actors.ts';
import { type Link, linksOf, type Spot, type Way } from './ground.ts';
import { Journey } from './journey.ts';
import type { Leap } from './leaps.ts';
import { Onward, type Plan } from './onward.ts';
import { DRIFT } from './steering.ts';
import { type Conditions, drawStretch, weighControls } from './stretch.ts';
import { pushKeyOf, type Target, TargetChoice } from './targets.ts';
import type { Thing } from './things.ts';

const STRETCH_MOVES = { unknown: 12, free: 16, steered: 6 };
/** Random play finds what steering does not. For an actor that cannot be steered yet, it finds how. */
const RANDOM_SHARE = { steered: 0.05, hopping: 0.005, whileLearning: 30 };
/** What has paid before would keep the actor from all else, so some launches leave it be. */
const GREEDY_SHARE = 2 / 3;
/** In a jump, beside its width. */
const HEIGHT_WORTH = 2;
const MOST = { setbacks: 3, landings: 3 };

interface Trip extends Plan {
  journey?: Journey;
  /** Set if the actions go all the way there, and on. */
  target?: Target;
}

export class Roaming {
  readonly #isGreedy: boolean;
  #target: Target | undefined;
  /** The one that the actor has not landed from yet. */
  #leap: { leap: Leap; from: Position; thing?: Thing } | undefined;
  #setbacks = 0;
  #landings = 0;
  /** Links that have failed as the game stands now, as through a door that is locked. */
  readonly #barred = new Set<Link>();
  #ways: { from: Standing; ways: Map<Spot, Way> } | undefined;

  constructor(
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    private readonly mayOverlap: boolean,
  ) {
    this.#isGreedy = job.random.chance(GREEDY_SHARE);
  }

  /** The actor is in the air, and must land before anything else is done. */
  get isFalling(): boolean {
    return !this.walker.tracker.trail.isSteady && this.#landings < MOST.landings;
  }

  /** In frames. Nothing if no way is known. */
  distanceTo({ from }: Site): number | undefined {
    return this.#wayTo(from)?.frames;
  }

  /** Without `isPlaying`, the moves are random even if there is an actor. */
  async *playOn(controls: Control[], mayWait: boolean, isPlaying: boolean): Calls<Made[]> {
    const { random } = this.job;
    const { standing } = this.walker.tracker;
    const conditions = {
      ...weighControls(controls, this.knowledge, this.walker.tracker, isPlaying),
      random,
      mayOverlap: this.mayOverlap,
      mayWait,
    };
    const trip =
      standing && isPlaying && this.mayOverlap && mayWait ? this.#lead(standing, conditions) : undefined;
    if (trip && trip.actions.length > 0) return yield* this.#make(trip);
    const length =
      STRETCH_MOVES[!standing ? 'unknown' : standing.actor.steering.headings[0] ? 'steered' : 'free'];
    return yield* this.#make({ actions: drawStretch(length, conditions, standing?.actor) });
  }

  /** Goes a part of the way to a site. After the last part, it makes the site's moves, and has arrived. */
  async *goTo(site: Site, controls: Control[]): Calls<{ made: Made[]; hasArrived: boolean }> {
    const { standing } = this.walker.tracker;
    const way = this.#wayTo(site.from);
    if (!standing || !way) return { made: [], hasArrived: false };
    const last = { ...site, to: site.from, frames: 0, failures: 0, hasWorked: false };
    const byName = new Map(controls.map((control) => [control.name, control]));
    const journey = new Journey(standing, linksOf(way), byName, last);
    const made = journey.actions.length > 0 ? yield* this.#make({ actions: journey.actions, journey }) : [];
    return { made, hasArrived: journey.isWhole && !journey.failed };
  }

  async *#make(trip: Trip): Calls<Made[]> {
    const { walker, knowledge, job } = this;
    const { standing, route, trail, circumstances } = walker.tracker;
    const actions = trip.actions.slice(0, job.take(trip.actions.length));
    const made = yield* walker.make(actions.map((action) => ({ ...action, id: knowledge.nextId() })));

    this.#landings = trail.isSteady ? 0 : this.#landings + 1;
    if (standing) this.#review(standing, trip, made);
    if (standing?.actor.steering.gait === 'walking') this.#countPushes(standing, made, circumstances);
    // Once the actor has stopped answering, a key that starts the game again is not to blame.
    for (const [index, { move, effect }] of made.entries())
      for (const control of made[index - 1]?.effect.hasMoved ? heldBy(move) : [])
        knowledge.controls.learn(control, undefined, effect.hasLeapt || effect.isReset);
    for (const control of new Set(made.flatMap(({ move }) => heldBy(move))))
      knowledge.experience.learn(holdOf(control), [String(route.screen)], 'moved');
    knowledge.actors.rescore(knowledge.controls.likely);
    return made;
  }

  /** Nothing if the next moves are to be random. */
  #lead(standing: Standing, conditions: Conditions): Trip | undefined {
    if (this.isFalling) return { actions: new Onward(standing, conditions, this.knowledge.leaps).landing() };
    if (!this.walker.tracker.trail.isSteady) return undefined;
    const isRandom = !this.#target && this.job.random.chance(this.#randomShare(standing));
    return isRandom ? undefined : this.#travel(standing, conditions);
  }

  #randomShare({ actor }: Standing): number {
    const { steered, hopping, whileLearning } = RANDOM_SHARE;
    if (actor.steering.headings.length > 0) return steered;
    return actor.hops ? hopping + (whileLearning / (1 + actor.moves)) ** 2 : 1;
  }

  #waysFrom(standing: Standing): Map<Spot, Way> {
    if (this.#ways?.from !== standing)
      this.#ways = { from: standing, ways: this.knowledge.ground.waysFrom(standing, this.#barred) };
    return this.#ways.ways;
  }

  #wayTo(end: Standing): Way | undefined {
    const { standing } = this.walker.tracker;
    return standing && this.mayOverlap
      ? this.#waysFrom(standing).get(this.knowledge.ground.spotAt(end))
      : undefined;
  }

  /** The next part of the way to the target, and after the last part what it does there. */
  #travel(standing: Standing, conditions: Conditions): Trip | undefined {
    const ways = this.#waysFrom(standing);
    const target =
      this.#target && ways.has(this.#target.spot) ? this.#target : this.#choose(standing, ways, conditions);
    const way = target && ways.get(target.spot);
    const links = way ? linksOf(way) : [];
    // An actor that runs by itself cannot step back for its jump.
    for (let early = target?.heading?.control === DRIFT ? this.job.random.below(4) : 0; early > 0; early--)
      if (!links.at(-1)?.actions) links.pop();
    const journey = way && new Journey(standing, links, conditions.controls);
    this.#target = journey?.isWhole ? undefined : target;
    if (!target || !journey?.isWhole) return journey && { actions: journey.actions, journey };

    const { heading, climb, thing, key } = target;
    const onward = new Onward({ ...standing, at: journey.end }, conditions, this.knowledge.leaps);
    const tries = this.knowledge.tries.count(key) - 1;
    const { actions, leap } = heading
      ? onward.inHeading(heading, tries)
      : climb
        ? onward.climbing(climb)
        : thing
          ? onward.toThing(thing.at, tries)
          : onward.hopping();
    return { actions: [...journey.actions, ...actions], journey, leap, target };
  }

  #choose(standing: Standing, ways: Map<Spot, Way>, { weights }: Conditions): Target | undefined {
    const { knowledge, walker } = this;
    const { steering } = standing.actor;
    const isClimb = ({ name, likelihood }: Control): boolean =>
      likelihood >= 0.5 &&
      directionOf(name)?.axis !== 0 &&
      !steering.headingOf(name) &&
      steering.liftOf(name) < 0.4;
    const choice = new TargetChoice(ways, knowledge, walker.tracker, standing, this.job.random);
    choice.offerEdges(
      steering.headings.length === 2
        ? [...weights].flatMap(([one, weight]) => (weight > 0 && isClimb(one) ? one : []))
        : [],
    );
    if (steering.headings.length > 0) choice.offerThings(this.#isGreedy);
    this.#setbacks = 0;
    const { best } = choice;
    if (!best) return undefined;
    // It counts even if the actor never gets there.
    knowledge.tries.note(best.key, walker.tracker.circumstances);
    knowledge.tries.note(best.spot.district, [ALWAYS]);
    return best;
  }

  #review(start: Standing, trip: Trip, made: Made[]): void {
    const { journey, target } = trip;
    const { things, ground, tries } = this.knowledge;
    const effects = made.map(({ effect }) => effect);
    if (effects.some(({ isReset, changed }) => isReset || changed.size > 0)) this.#barred.clear();
    for (const { standing, isSteady } of effects)
      if (standing && isSteady) tries.note(ground.spotAt(standing).district, [ALWAYS]);

    const { screen, tracker } = this.walker;
    const hasEnded = screen !== undefined && !isPlay(screen);
    if (hasEnded && effects.some(({ hasMoved }) => hasMoved) && tracker.standing)
      ground.noteEnd(tracker.standing);

    if (target?.thing) things.review(target.thing, effects, hasEnded);
    this.#reviewLeap(start, trip, effects, hasEnded);
    // An actor that is dead says nothing of the ground.
    if (start.actor.steering.gait === 'jumping' && !effects.some(({ hasMoved }) => hasMoved)) return;

    const failed = journey?.review(effects);
    if (journey && journey.actions.length > 1) ground.noteJourney(!failed);
    if (failed && failed.failures > 1.5) this.#barred.add(failed);
    if (failed && ++this.#setbacks > MOST.setbacks) this.#target = undefined;
    else if (failed) this.#target ??= target;
  }

  #reviewLeap(start: Standing, { journey, target, leap }: Trip, effects: Effect[], hasEnded: boolean): void {
    const { things, leaps } = this.knowledge;
    if (leap && journey) this.#leap = { leap, from: journey.end, thing: target?.thing };
    else if (journey && this.#landings === 0) this.#leap = undefined;
    const landing = effects.slice(journey?.actions.length).find(({ isNewGround }) => isNewGround)?.standing;
    if (this.#leap && landing && !hasEnded) {
      const [across = 0, down = 0] = shiftBetween(this.#leap.from, landing.at);
      leaps.keep(this.#leap.leap, Math.abs(across) - HEIGHT_WORTH * down * start.actor.steering.down);
    }
    if (this.#leap?.thing && this.#landings === 0) things.noteLeap(this.#leap.thing, landing !== undefined);
    if (this.#landings === 0) this.#leap = undefined;
  }

  /** Any walk shows where the walls are. */
  #countPushes(start: Standing, made: Made[], circumstances: Circumstance[]): void {
    const { ground, tries } = this.knowledge;
    for (const [index, { move }] of made.entries()) {
      const from = index === 0 ? start : made[index - 1]?.effect.standing;
      const headings = heldBy(move).flatMap((control) => start.actor.steering.headingOf(control) ?? []);
      if (from)
        for (const heading of headings) tries.note(pushKeyOf(ground.spotAt(from), heading), circumstances);
    }
  }
}
