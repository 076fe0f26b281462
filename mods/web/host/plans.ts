// driver/run: gives the game a plan's events, each before its frame.

import type { Plan, Ran, TimedEvent } from '../../../src/bridge/play/driver.ts';
import { CODES, Refusal } from '../protocol.ts';
import { type Clock, Queue } from './clock.ts';
import type { Caller } from './gabp.ts';
import * as journal from './journal.ts';
import { settings } from './settings.ts';
import { Watches } from './watches.ts';

const plansWithFrames = new Queue();

function assertInPicture(events: TimedEvent[]): void {
  const { width, height } = settings.picture;
  if (
    events.some(
      (event) => 'x' in event && !event.recorded && (Number(event.x) >= width || Number(event.y) >= height),
    )
  )
    throw new Refusal(CODES.badParams, `That is outside the picture, which is ${width} by ${height}.`);
}

class Run {
  performed = 0;
  /** The plan's own count of frames, which stands still while an event waits. */
  #now = 0;
  #isLate = false;

  constructor(
    private readonly clock: Clock,
    private readonly plan: Plan,
    private readonly caller: Caller,
  ) {}

  performDue(): Promise<void> {
    const { clock, caller } = this;
    const { events } = this.plan;
    const isDue = (index: number): boolean => (events[index]?.at ?? Infinity) <= this.#now;
    return clock.turns.run(async () => {
      const before = this.performed;
      this.#isLate = false;
      while (isDue(this.performed) && !caller.socket.destroyed) {
        const event = events[this.performed] as TimedEvent;
        const isApproach = event.type === 'move' && isDue(this.performed + 1);
        this.#isLate = clock.devices.mustWait(events[this.performed + Number(isApproach)] as TimedEvent);
        if (this.#isLate) break;
        this.performed++;
        if (event.type !== 'mark') await clock.devices.perform(event, caller);
        else if (settings.journal)
          journal.write({ ...(await clock.page.ask('mark', event)), frame: clock.frame });
      }
      const made = events.slice(before, this.performed);
      if (made.some(({ type }) => type !== 'mark')) await clock.settleAfterChange();
    });
  }

  async frames(): Promise<Ran> {
    const { clock, plan, caller } = this;
    const { until, watch, film: stills } = plan;
    if (plan.freeze) clock.setFrozen(true);
    const { frame: first, interruptions } = clock;
    const watches = new Watches();
    const film: NonNullable<Ran['film']> = [];
    let matched = false;

    await this.performDue();
    while (!matched && (this.#isLate || this.#now < plan.frames)) {
      if (caller.socket.destroyed || (plan.freeze && clock.interruptions !== interruptions))
        throw new Refusal(
          CODES.failed,
          `A freeze or a resume ended the step after ${clock.frame - first} frames.`,
        );

      const seenAt = Math.min(plan.frames, stills?.find((still) => still > this.#now) ?? Infinity);
      const frames = this.#isLate
        ? 1
        : Math.min(seenAt, plan.events[this.performed]?.at ?? Infinity) - this.#now;
      const isHurried = !settings.isRealSpeed && (clock.isFrozen || plan.hurry === true);
      const began = clock.frame;
      const advanced = await clock.advance(
        { frames, isLastSeen: this.#now + frames >= seenAt, until, watch },
        isHurried,
      );
      const wasLate = this.#isLate;
      if (!wasLate) this.#now += clock.frame - began;

      for (const [index, values] of advanced?.watched.entries() ?? [])
        for (const [name, value] of Object.entries(values)) watches.add(name, began + index + 1, value);
      matched = advanced?.matched === true;
      const isLast = matched || (this.#now >= plan.frames && !wasLate);
      if (stills && (isLast || (!wasLate && stills.includes(this.#now))))
        film.push({ frame: clock.frame, image: await clock.turns.run(() => clock.capture()) });
      await this.performDue();
      if (advanced?.refusal) throw new Refusal(advanced.refusal.code, advanced.refusal.message);
    }
    return {
      stepped: clock.frame - first,
      matched: until === undefined ? undefined : matched,
      ...(watch && { watched: watches.watched, truncated: watches.isTruncated }),
      ...(stills && { film }),
    };
  }
}

export async function runPlan(clock: Clock, plan: Plan, caller: Caller): Promise<Ran & { frozen: boolean }> {
  const { events, until, watch } = plan;
  assertInPicture(events);
  if (until !== undefined || watch) await clock.turns.run(() => clock.page.ask('check', { until, watch }));

  const run = new Run(clock, plan, caller);
  const isAtOnce = plan.frames === 0 && !plan.pause && !events.some((event) => clock.devices.mustWait(event));
  clock.pause(false);
  const ran = isAtOnce
    ? await run.performDue().then(() => ({}))
    : await plansWithFrames.run(() => run.frames());
  clock.pause(plan.pause === true);
  return { ...ran, frame: clock.frame, frozen: clock.isFrozen, performed: run.performed };
}
