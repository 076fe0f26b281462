// Plays inputs on one timeline. It is cut into several plans only where a target must be found on the way.

import { GabsError } from '../../../base/errors.ts';
import { toJson } from '../../../base/json.ts';
import type { Call, InputDriver, Plan, Point, Ran, TimedEvent } from '../driver.ts';
import { type Aimed, aimAtPoint, aimAtThing, isNamed, type Target } from '../look/aim.ts';
import type { Screen } from '../look/screen.ts';
import type { Sight } from '../look/things.ts';
import { filmFrames } from '../pictures/film.ts';
import type { Player } from '../player.ts';
import type { Input } from './devices.ts';
import type { Gesture } from './gestures.ts';
import { thingOf } from './thing.ts';

const RUNNING_PATIENCE = 120;
const ORIGIN: Point = { x: 0, y: 0 };

export type TimedInput = Input & { at: number };

export interface Stretch extends Pick<Plan, 'until' | 'watch' | 'freeze' | 'window'> {
  /** Without it, the timeline ends with its last input. */
  frames?: number;
  film?: number;
}

export interface Played {
  /** One for each plan. */
  runs: Ran[];
  /** The screen after the first target was scrolled to. That scrolling would crowd out what the input did. */
  scrolled?: Sight;
  /** For each input that has a place: where it began, and where it ended. */
  aims: Map<Input, (Aimed | undefined)[]>;
}

/** An input's gesture before its places are known, which has the right length. */
export const outlineOf = ({ gesture, from, to }: Input, driver: InputDriver): Gesture =>
  gesture([from && ORIGIN, to && ORIGIN], driver, 0);

const isRelease = (event: TimedEvent): boolean => 'down' in event && !event.down;

/** The releases among these events whose press came before them. */
function owedReleases(events: TimedEvent[]): TimedEvent[] {
  const turned = new Set<string>();
  const isFirst = (event: TimedEvent): boolean =>
    !turned.has(thingOf(event)) && Boolean(turned.add(thingOf(event)));
  return events
    .filter(
      (event) => 'down' in event && (event.type !== 'touch' || !event.down || event.apart) && isFirst(event),
    )
    .filter(isRelease)
    .map((event) => ({
      ...event,
      at: 0,
      apart: undefined,
      ...(event.type === 'touch' && { x: undefined, y: undefined }),
    }));
}

export class Timeline {
  readonly #played: Played = { runs: [], aims: new Map() };
  /** Those that have not been performed, in order. */
  #events: TimedEvent[] = [];
  #now = 0;
  #end = 0;
  #film: number[] | undefined;
  #hurry = false;
  #isPaused = false;

  constructor(
    private readonly player: Player,
    private readonly stretch: Stretch,
    private readonly call: Call,
  ) {}

  async play(given: TimedInput[]): Promise<Played> {
    const { driver, screen, turns } = this.player;
    const { frames, film, until } = this.stretch;
    const inputs = given.toSorted((a, b) => a.at - b.at);
    const ends = inputs.map((input) => input.at + outlineOf(input, driver).frames);
    this.#end = frames ?? Math.max(0, ...ends);
    this.#film = film ? filmFrames(film, this.#end, until !== undefined) : undefined;

    const mustAim = ({ from, to }: Input): boolean =>
      Boolean(screen && from && (inputs.length === 1 || isNamed(from) || (to && isNamed(to))));
    const endTurn = this.#end > 0 || inputs.some(mustAim) ? await turns.enter(this.call.signal) : undefined;
    try {
      for (const input of inputs) {
        if (input.at > this.#end) break;
        if (screen && mustAim(input)) {
          if (input.at > this.#now) await this.#runTo(input.at, true);
          if (!this.#isMatched) await this.#aimAndAdd(screen, input);
          if (this.#isMatched) break;
        } else {
          const places = [input.from, input.to] as (Point | undefined)[];
          this.#played.aims.set(
            input,
            places.map((point) => point && { point }),
          );
          this.#add(input, places, input.at, 0);
        }
      }
      if (!this.#isMatched) await this.#runTo(this.#end, false);
      return this.#played;
    } finally {
      await this.#letGo().finally(endTurn);
    }
  }

  get #isMatched(): boolean {
    return this.#played.runs.at(-1)?.matched === true;
  }

  #add(input: Input, places: (Point | undefined)[], at: number, shorter: number): void {
    const { events, frames, hurry = false } = input.gesture(places, this.player.driver, shorter);
    const added = events.map((event) => ({ ...event, at: event.at + at }));
    for (const press of added.filter((event) => event.apart && !isRelease(event))) {
      // An earlier hold of the same thing ends in time for this press to be seen as another, and to be on time.
      const ending = this.#events.find(
        (event) => isRelease(event) && event.at >= press.at && thingOf(event) === thingOf(press),
      );
      const began = this.#events.findLast((event) => !isRelease(event) && thingOf(event) === thingOf(press));
      if (!ending) continue;
      const isAnalogue = press.type === 'axis' || (press.type === 'action' && press.strength < 1);
      if (isAnalogue) this.#events.splice(this.#events.indexOf(ending), 1);
      else ending.at = Math.min(press.at, Math.max(press.at - 1, (began?.at ?? 0) + 1, this.#now));
    }
    this.#events = [...this.#events, ...added].sort((a, b) => a.at - b.at);
    this.#hurry ||= hurry;
    if (this.stretch.frames === undefined) this.#end = Math.max(this.#end, at + frames);
  }

  async #runTo(end: number, pause: boolean): Promise<void> {
    const { until, watch, freeze, window } = this.stretch;
    const [start, frames] = [this.#now, Math.max(0, end - this.#now)];
    const due = this.#events.filter(({ at }) => at <= end);
    const plan: Plan = {
      events: due.map((event) => ({ ...event, at: Math.max(0, event.at - start) })),
      frames,
      hurry: this.#hurry,
      film: this.#film?.filter((frame) => frame > start && frame <= end).map((frame) => frame - start),
      ...{ until, watch, freeze, window, pause },
    };
    const ran = await this.#run(plan).catch((error: unknown) => {
      // Code that fails ends the plan anywhere in it. A plan that is refused, or runs on, leaves nothing down.
      const hasBegun =
        error instanceof GabsError && error.code === 'game_error' && (until ?? watch) !== undefined;
      this.#events = hasBegun ? this.#events.filter(isRelease) : this.#events.slice(start > 0 ? 0 : Infinity);
      throw error;
    });
    this.#events = this.#events.slice(ran.performed ?? due.length);
    this.#now = end;
    this.#played.runs.push(ran);
  }

  #run(plan: Plan, call = this.call): Promise<Ran> {
    this.#isPaused = plan.pause ?? false;
    return this.player.driver.run(plan, call);
  }

  /** To the journal these are idle frames, which a replay runs before the call. */
  #wait(frames: number): Promise<Ran> {
    return this.#run({ events: [], frames, pause: true }, { ...this.call, id: undefined });
  }

  /** Frames that are spent on waiting for a target are no part of the timeline. */
  async #find(screen: Screen, input: Input, near: Point | undefined): Promise<(Aimed | undefined)[]> {
    const { signal } = this.call;
    const { from, to, does, within } = input;
    const aim = (target: Target, how: object): Promise<Aimed | GabsError> =>
      isNamed(target)
        ? aimAtThing(screen, target, { signal, ...how })
        : aimAtPoint(screen, target as Point, signal);
    const isSought = isNamed(from as Target) || (to !== undefined && isNamed(to));
    if (isSought && !screen.driver.isAtRest && !this.#isPaused) await this.#wait(0);

    for (let waited = 0; ; waited++) {
      const first = to && isNamed(to) ? await aim(to, { isHoverOnly: true }) : undefined;
      const start =
        first instanceof GabsError
          ? first
          : await aim(from as Target, { near, isHoverOnly: does === 'hover' });
      // Finding the start may have scrolled the end away.
      const again = first && to && !(start instanceof GabsError);
      const end = again
        ? await aim(to, { isHoverOnly: true, mustNotScroll: true })
        : to && { point: to as Point };
      if (!(start instanceof GabsError || end instanceof GabsError)) return [start, end];

      if (waited >= (within ?? (screen.driver.isAtRest ? 0 : RUNNING_PATIENCE))) {
        await screen.driver.aim?.({ points: [] }, signal);
        throw start instanceof GabsError ? start : end;
      }
      await this.#wait(1);
    }
  }

  async #aimAndAdd(screen: Screen, input: Input): Promise<void> {
    const { player } = this;
    const from = input.from as Target;
    const held = input.does === 'release' && player.lastPress?.target === toJson(from) && player.lastPress;
    const { reveals } = screen;
    let aims = held ? [{ point: held.point }] : await this.#find(screen, input, undefined);
    const { point, needsHover, hit } = aims[0] as Aimed;
    if (screen.reveals > reveals && this.#played.runs.length === 0)
      this.#played.scrolled = await screen.current(this.call.signal);

    // A player's pointer is on a thing before it presses, and many games rely on that.
    const isPress = input.does === 'press' || (input.does === 'hold' && isNamed(from));
    const [x, y] =
      isPress && needsHover ? (await screen.current(this.call.signal)).pointer : [point.x, point.y];
    const mustHover = Math.hypot(x - point.x, y - point.y) > 1.5;
    if (mustHover) {
      this.#add(
        { gesture: () => ({ events: [{ type: 'move', ...point, at: 0 }], frames: 1 }) },
        [],
        this.#now,
        0,
      );
      await this.#runTo(this.#now + 1, true);
      if (this.#isMatched) return;
      // The same thing, even if it has changed its text under the pointer.
      const same = isNamed(from) && screen.driver.aim && hit ? { ref: hit.ref } : from;
      const again = await this.#find(screen, { ...input, from: same }, point).catch((error: unknown) => {
        if (screen.driver.aim || !(error instanceof GabsError) || error.details.reason !== 'not_found')
          throw error;
        return aims;
      });
      aims = again.map((aimed, index) => aimed && { ...aimed, lasting: aims[index]?.lasting });
    }

    const places = aims.map((aimed) => aimed?.point);
    this.#played.aims.set(input, aims);
    this.#add(input, places, this.#now, Number(mustHover));
    if (input.does === 'hold') player.lastPress = { target: toJson(from), point: places[0] as Point };
    else if (input.does !== 'hover') player.lastPress = undefined;
  }

  /** A timeline that ends early leaves nothing down, and the game does not wait for it. */
  async #letGo(): Promise<void> {
    const events =
      this.#played.runs.length > 0 || this.#events.every(isRelease) ? owedReleases(this.#events) : [];
    if (events.length === 0 && !this.#isPaused) return;
    // Also for a caller that has given up.
    const call = {
      id: events.length > 0 ? this.call.id : undefined,
      onSent() {},
      signal: AbortSignal.timeout(1000),
    };
    await this.player.driver.run({ events, frames: 0, window: this.stretch.window }, call).catch(() => {});
  }
}
