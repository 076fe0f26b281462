// Decides when the page has a frame: sixty times a second, as fast as it can, or not at all.

import { setTimeout as sleep } from 'node:timers/promises';
import { type Advanced, FRAME_MS, type Stretch } from '../protocol.ts';
import { Devices } from './devices.ts';
import * as journal from './journal.ts';
import type { Page } from './page.ts';
import { settings } from './settings.ts';

const PAUSE_MS = 500;
/** A game that has fallen further behind than this does not hurry to catch up. */
const MOST_DEBT_MS = 3 * FRAME_MS;
const PERSON = Symbol('person');

type Wanted = Pick<Stretch, 'frames' | 'isLastSeen' | 'until' | 'watch'>;

/** Runs each piece of work once those before it have ended. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}

export class Clock {
  isFrozen = settings.frozen === true;
  /** How often it has been frozen or resumed. */
  interruptions = 0;
  /** Whether the screen shows the last frame. */
  isDrawn = true;
  readonly devices: Devices;
  /** All that touches the page goes through this, so that nothing happens within a frame. */
  readonly turns = new Queue();
  #holders = 0;
  #pausedUntil = 0;
  #due = 0;
  #isTicking = false;
  /** Only the host hears of a module being loaded, so after anything has happened it has a turn in every frame. */
  #stride = 1;

  constructor(
    readonly page: Page,
    private readonly onDeath: () => Promise<never>,
  ) {
    this.devices = new Devices(page);
  }

  get frame(): number {
    return this.page.situation.frame;
  }

  setFrozen(isFrozen: boolean): void {
    this.isFrozen = isFrozen;
    Object.assign(this.page.situation, {
      isLive: !isFrozen,
      isExact: isFrozen || settings.seed !== undefined,
    });
    void this.#tick();
  }

  pause(isPaused: boolean): void {
    this.#pausedUntil = isPaused ? performance.now() + PAUSE_MS : 0;
  }

  /** No frame runs by itself meanwhile. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    this.#holders++;
    try {
      return await this.turns.run(() => {}).then(work);
    } finally {
      this.#holders--;
    }
  }

  async settleAfterChange(): Promise<void> {
    this.#stride = 1;
    await this.page.settle();
  }

  async capture(): Promise<string> {
    const { page } = this;
    return (await page.watched(() => page.tab.send('Page.captureScreenshot', { optimizeForSpeed: true })))
      .data;
  }

  /** Runs at least one of these frames. Nothing comes of those that are cut short by a change of page. */
  async advance(wanted: Wanted, isHurried: boolean): Promise<Advanced | undefined> {
    if (!isHurried) await this.#pace();
    return this.#run(wanted, isHurried);
  }

  #run(wanted: Wanted, isHurried: boolean): Promise<Advanced | undefined> {
    return this.turns.run(async () => {
      const { page, devices, frame } = this;
      await devices.beginFrame();
      const still = journal.nextStill(frame);
      const frames = isHurried
        ? Math.min(wanted.frames, this.#stride, devices.nextRepeat - frame, still - frame)
        : 1;
      const isLastSeen =
        !isHurried || frame + frames === still || (wanted.isLastSeen && frames === wanted.frames);
      const { requests } = page.tab;
      page.hasLoaded = false;
      page.situation.isLive = !isHurried;

      const advanced = await page.ask('advance', {
        ...wanted,
        frames,
        isLastSeen,
        takesPrints: settings.journal !== undefined,
      });
      Object.assign(page.situation, {
        isLive: !this.isFrozen,
        frame: frame + Math.max(0, Math.min(frames, advanced?.ran ?? 1)),
      });
      for (const line of advanced?.prints ?? []) journal.write({ frame: line.frame, print: line.print });
      journal.noteFrame(this.frame);
      if (advanced?.hasDied) await this.onDeath();

      this.isDrawn = advanced?.isDrawn ?? true;
      this.#stride *= 2;
      if (page.hasLoaded || page.tab.requests > requests) await this.settleAfterChange();
      if (this.frame === still) journal.keepStill(still, Buffer.from(await this.capture(), 'base64'));
      await this.#passOnInputs();
      return advanced;
    });
  }

  async #passOnInputs(): Promise<void> {
    const inputs = this.page.inputs.splice(0);
    for (const event of inputs) {
      if (event.type === 'secret') journal.write({ frame: this.frame, event, outside: true });
      else if (event.type === 'secret text') journal.addSecret(event.text);
      else await this.devices.perform(event, PERSON, true);
    }
    if (inputs.length > 0) await this.settleAfterChange();
  }

  async #pace(): Promise<void> {
    const now = performance.now();
    this.#due = Math.max(this.#due + FRAME_MS, now - MOST_DEBT_MS);
    if (this.#due > now) await sleep(this.#due - now);
  }

  async #tick(): Promise<void> {
    if (this.#isTicking) return;
    this.#isTicking = true;
    while (!this.isFrozen) {
      const isFree = (): boolean =>
        !this.isFrozen && this.#holders === 0 && performance.now() >= this.#pausedUntil;
      await (isFree() ? this.#pace() : sleep(FRAME_MS / 4));
      // A failure has been told as an error already.
      if (isFree()) await this.#run({ frames: 1, isLastSeen: true }, false).catch(() => {});
    }
    this.#isTicking = false;
  }
}
