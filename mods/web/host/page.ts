// Makes requests of the script in the page, and tells a page that is stuck from one that is slow.

import type { Protocol } from 'devtools-protocol';
import type { JournalEvent } from '../../../src/replay/journal.ts';
import { CODES, type Envelope, Refusal, type Requests, type Situation } from '../protocol.ts';
import type { Errors } from './errors.ts';
import { publish } from './gabp.ts';
import type { Tab } from './tab.ts';

/** Code that is found running this often in a row, with this long between, will not end. */
const SAMPLE_MS = 4000;
const SAMPLES = 3;
const MOST_SETTLINGS = 20;

type Answer<Name extends keyof Requests> = Awaited<ReturnType<Requests[Name]>>;

export class Page {
  /** What a person has done, and the game has not yet been given. */
  inputs: JournalEvent[] = [];
  isCaptured = false;
  /** Whether anything was loaded since this was last cleared. */
  hasLoaded = false;
  /** Set for as long as the page is in an endless loop. */
  #stuck: Refusal | undefined;
  #onPause: ((frames: Protocol.Debugger.CallFrame[]) => void) | undefined;

  constructor(
    readonly tab: Tab,
    readonly errors: Errors,
    readonly situation: Situation,
  ) {
    // This also answers a `debugger` statement of the game's.
    tab.devtools.on('Debugger.paused', ({ callFrames }) => {
      this.#onPause?.(callFrames);
      return tab.send('Debugger.resume');
    });
  }

  /** Nothing if the page has gone meanwhile, as it does when the game moves to another. */
  async ask<Name extends keyof Requests>(
    name: Name,
    args: Parameters<Requests[Name]>[0],
  ): Promise<Answer<Name> | undefined> {
    const expression = `__gabs.ask("${name}", ${JSON.stringify(args)}, ${JSON.stringify(this.situation)})`;
    const asking = (): Promise<Protocol.Runtime.EvaluateResponse | undefined> =>
      this.tab
        .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })
        .catch(() => undefined);
    const text = (await this.watched(asking))?.result.value;
    if (typeof text !== 'string') {
      await this.tab.loaded();
      return undefined;
    }

    const { result, refusal, events, inputs, isCaptured, hasLoaded, isLeaving }: Envelope = JSON.parse(text);
    for (const { channel, payload } of events) {
      if (channel === 'compile') this.errors.compileFailed(payload as never);
      else if (channel === 'sound/played') publish(channel, payload);
    }
    this.inputs.push(...inputs);
    this.isCaptured = isCaptured;
    this.hasLoaded ||= hasLoaded;
    if (isLeaving) this.tab.expectPage();
    if (isLeaving) await this.tab.loaded();
    await this.errors.told;
    if (refusal)
      throw new Refusal(
        refusal.code === CODES.exception || refusal.code === CODES.failed ? refusal.code : CODES.badParams,
        refusal.message,
      );
    return result as Answer<Name>;
  }

  /** Waits for what only the browser knows to be loading, such as a module, and for what that leads to. */
  async settle(rendering = false): Promise<void> {
    await this.ask('settle', { rendering });
    for (let round = 0; round < MOST_SETTLINGS && this.situation.isExact && this.tab.isLoading; round++) {
      await this.tab.loaded();
      await this.ask('settle', { rendering: true });
    }
  }

  /** For any request that the page's own code may keep from being answered. */
  async watched<T>(request: () => Promise<T>): Promise<T> {
    if (this.#stuck) throw this.#stuck;
    const answered = request().then((value) => ({ value }));
    for (let samples = 0; ; ) {
      const answer = await this.tab.inTime(SAMPLE_MS, answered);
      if (answer) return answer.value;
      const frames = await this.#sample();
      samples = frames ? samples + 1 : 0;
      if (!frames || samples < SAMPLES) continue;

      throw await this.#reportStuck(frames, answered);
    }
  }

  /** Nothing if no script is running, as when the page waits for a file or for its graphics. */
  async #sample(): Promise<Protocol.Debugger.CallFrame[] | undefined> {
    const paused = new Promise<Protocol.Debugger.CallFrame[]>((resolve) => {
      this.#onPause = resolve;
    });
    void this.tab.send('Debugger.pause').catch(() => {});
    return this.tab.inTime(500, paused);
  }

  async #reportStuck(frames: Protocol.Debugger.CallFrame[], answered: Promise<unknown>): Promise<Refusal> {
    const { sources } = this.errors;
    const places = await Promise.all(
      frames.flatMap(({ location: { scriptId, lineNumber, columnNumber = 0 } }) => {
        const url = sources.urlOf(scriptId);
        return url ? sources.placeOf(url, lineNumber + 1, columnNumber + 1) : [];
      }),
    );
    const seconds = (SAMPLES * SAMPLE_MS) / 1000;
    const [top] = places;
    if (!top) {
      await this.tab.send('Runtime.terminateExecution');
      return new Refusal(CODES.exception, `The code ran for ${seconds} s, and was stopped.`);
    }
    const text = `The page is in an endless loop: one script has been running for ${seconds} s.`;
    this.errors.tell(text, places);
    this.#stuck = new Refusal(
      CODES.exception,
      `${text} It is at ${top.file}:${top.line}. Mend that, and restart the game.`,
    );
    const recover = (): void => {
      this.#stuck = undefined;
    };
    answered.then(recover, recover);
    return this.#stuck;
  }
}
