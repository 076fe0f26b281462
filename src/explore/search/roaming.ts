// Plays stretches of held controls. An actor that can be steered is led over known ground to a target, and on from there.

import type { Action } from '../move.ts';
import type { Job } from '../strategy.ts';
import { DOUBT, type Standing } from './actors.ts';
import { pushKeyOf } from './cells.ts';
import { type Control, heldBy, holdOf } from './controls.ts';
import { distanceOf } from './game-state.ts';
import { type Link, linksOf, type Spot, type Way } from './ground.ts';
import { Journey } from './journey.ts';
import type { Knowledge } from './knowledge.ts';
import { Onward } from './onward.ts';
import type { Region } from './region.ts';
import { type Conditions, drawStretch } from './stretch.ts';
import { type Target, TargetChoice } from './targets.ts';
import type { Calls, Made, Walker } from './walker.ts';

const STRETCH_MOVES = { unknown: 12, free: 16, steered: 6 };
/** Random play finds what steering does not, such as a ladder. */
const RANDOM_SHARE = 0.06;
/** What has paid before would keep the actor from all else, so some launches leave it be. */
const GREEDY_SHARE = 2 / 3;
const MOST = { setbacks: 3, landings: 4, entries: 5 };

interface Plan {
  actions: Action[];
  journey?: Journey;
  /** At which they should end. */
  thing?: Target['thing'];
}

export class Roaming {
  readonly #isGreedy: boolean;
  /** The regions that it has not been sent into since the actor was last lost. */
  #entries: Region[];
  #target: Target | undefined;
  #setbacks = 0;
  #landings = 0;
  /** Links that have failed in this launch, as through a door that is locked now. */
  readonly #barred = new Set<Link>();

  constructor(
    private readonly job: Job,
    private readonly knowledge: Knowledge,
    private readonly walker: Walker,
    private readonly mayOverlap: boolean,
  ) {
    this.#isGreedy = job.random.chance(GREEDY_SHARE);
    this.#entries = knowledge.archive.enterable(MOST.entries);
  }

  async *playOn(controls: Control[], mayWait: boolean): Calls<Made[]> {
    const { walker, knowledge, job } = this;
    const { standing, route } = walker.tracker;
    const plan = this.#plan(this.#conditions(controls, mayWait));
    const actions = plan.actions.slice(0, job.take(plan.actions.length));
    const made = yield* walker.make(actions.map((action) => ({ ...action, id: knowledge.nextId() })));

    if (standing) this.#review(standing, plan, made);
    for (const { move, effect } of made)
      for (const control of heldBy(move)) knowledge.controls.learn(control, undefined, effect.hasLeapt);
    for (const control of new Set(made.flatMap(({ move }) => heldBy(move))))
      knowledge.experience.learn(holdOf(control), [String(route.screen)], 'moved');
    knowledge.actors.rescore();
    return made;
  }

  #conditions(controls: Control[], mayWait: boolean): Conditions {
    const { knowledge, mayOverlap } = this;
    const { standing, route } = this.walker.tracker;
    const weightOf = (control: Control): number => {
      const movesActor = standing?.actor
        .effectOf(control.name, control.likelihood < 0.1 ? 1.2 : DOUBT)
        .some(Boolean);
      if (movesActor) knowledge.controls.confirm(control.name);
      const weight = knowledge.controls.weightOf(control, route.screen, movesActor ?? false);
      return weight && weight * knowledge.experience.safety(holdOf(control.name), String(route.screen));
    };
    return {
      random: this.job.random,
      controls: new Map(controls.map((control) => [control.name, control])),
      weights: new Map(controls.map((control) => [control, weightOf(control)])),
      mayOverlap,
      mayWait,
    };
  }

  #plan(conditions: Conditions): Plan {
    const { random, mayOverlap, mayWait } = conditions;
    const { standing, trail } = this.walker.tracker;
    const headings = standing && mayOverlap && mayWait ? standing.actor.steering.headings : [];
    this.#landings = trail.isSteady ? 0 : this.#landings + 1;

    if (standing && headings.length > 0 && this.#landings <= MOST.landings) {
      if (!trail.isSteady)
        return { actions: new Onward(standing, conditions).landing(random.pick(headings)) };
      const plan = (this.#target || !random.chance(RANDOM_SHARE)) && this.#travel(standing, conditions);
      if (plan && plan.actions.length > 0) return plan;
    }
    const length = STRETCH_MOVES[!standing ? 'unknown' : headings.length > 0 ? 'steered' : 'free'];
    return { actions: drawStretch(length, conditions, standing?.actor) };
  }

  /** The next part of the way to the target, and after the last part what it does there. */
  #travel(standing: Standing, conditions: Conditions): Plan | undefined {
    const ways = this.knowledge.ground.waysFrom(standing, this.#barred);
    const target = this.#target && ways.has(this.#target.spot) ? this.#target : this.#choose(standing, ways);
    const way = target && ways.get(target.spot);
    const journey = way && new Journey(standing, linksOf(way), conditions.controls);
    this.#target = journey?.isWhole ? undefined : target;
    if (!target || !journey?.isWhole) return journey && { actions: journey.actions, journey };

    const { heading, thing, key } = target;
    const onward = new Onward({ ...standing, at: journey.end }, conditions);
    const pushes = this.walker.tracker.progress.leading[0]?.pushes.get(key) ?? 0;
    const further = heading
      ? onward.inHeading(heading, pushes)
      : onward.toThing(thing?.at ?? journey.end, pushes);
    return { actions: [...journey.actions, ...further], journey, thing };
  }

  #choose(standing: Standing, ways: Map<Spot, Way>): Target | undefined {
    const { tracker } = this.walker;
    const choice = new TargetChoice(ways, tracker, standing, this.job.random);
    choice.offerEdges();
    choice.offerThings(this.knowledge.things, this.#isGreedy);
    choice.offerEntries(this.#entries);
    const { best } = choice;
    this.#setbacks = 0;
    this.#entries = this.#entries.filter((region) => region !== best?.region);
    // It counts even if the actor never gets there.
    if (best) for (const region of tracker.progress.leading) region.push(best.key);
    return best;
  }

  #review(start: Standing, { journey, thing }: Plan, made: Made[]): void {
    const { archive, things } = this.knowledge;
    const { steering } = start.actor;
    const effects = made.map(({ effect }) => effect);
    if (effects.some(({ hasLeapt, at }) => hasLeapt || !at)) this.#entries = archive.enterable(MOST.entries);
    const hasGained = effects.slice(-4).some(({ changed }) => [...changed.values()].some(Boolean));
    const hasArrived =
      thing && effects.some(({ at }) => at && distanceOf(at, thing.at) < 2 * start.actor.cell);
    if (hasArrived) things.learn(thing.kind, effects.some(({ harm }) => harm > 0) ? -0.5 : Number(hasGained));
    // An actor that is dead says nothing of the ground.
    if (steering.hasGravity && !effects.some(({ hasMoved }) => hasMoved)) return;

    const failed = journey?.review(effects.map(({ at }) => at));
    if (failed && failed.failures > 1.5) this.#barred.add(failed);
    if (failed && ++this.#setbacks > MOST.setbacks) this.#target = undefined;
    if (!steering.hasGravity) this.#countPushes(start, made);
  }

  /** Any walk shows where the walls are. */
  #countPushes(start: Standing, made: Made[]): void {
    for (const [index, { move }] of made.entries()) {
      const at = index === 0 ? start.at : made[index - 1]?.effect.at;
      const headings = heldBy(move).flatMap((control) => start.actor.steering.headingOf(control) ?? []);
      for (const key of at ? headings.map((heading) => pushKeyOf({ ...start, at }, heading)) : [])
        for (const region of this.walker.tracker.progress.leading) region.push(key);
    }
  }
}
