// Makes requests of the script in the page, and tells a page that is stuck from one that is slow.

import type { Protocol } from 'devtools-protocol';
import {
  CODES,
  type Envelope,
  type PersonEvent,
  Refusal,
  type Requests,
  type Situation,
} from '../protocol.ts';
import type { Errors } from './errors.ts';
import { publish } from './gabp.ts';
import type { Tab } from './tab.ts';

const PATIENCE_MS = 2000;
/** One task that takes this long is taken never to end. */
const STUCK_SECONDS = 10;
const MOST_SETTLINGS = 20;

type Answer<Name extends keyof Requests> = Awaited<ReturnType<Requests[Name]>>;

export class Page {
  /** What a person has done, and the game has not yet been given. */
  inputs: PersonEvent[] = [];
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
    for (;;) {
      const answer = await this.tab.inTime(PATIENCE_MS, answered);
      if (answer) return answer.value;
      // A page that is only waiting, or is running many short tasks, answers this.
      const probe = this.tab.send('Runtime.evaluate', { expression: '0' }).catch(() => ({}));
      const frames = (await this.tab.inTime(STUCK_SECONDS * 1000, probe)) ? undefined : await this.#sample();
      if (frames) throw await this.#reportStuck(frames, answered);
    }
  }

  /** Nothing if no script is running, as when the page waits for a file or for its graphics. */
  async #sample(): Promise<Protocol.Debugger.CallFrame[] | undefined> {
    const paused = new Promise<Protocol.Debugger.CallFrame[]>((resolve) => {
      this.#onPause = resolve;
    });
    void this.tab.send('Debugger.pause').catch(() => {});
    return this.tab.inTime(PATIENCE_MS, paused);
  }

  async #reportStuck(frames: Protocol.Debugger.CallFrame[], answered: Promise<unknown>): Promise<Refusal> {
    const { sources } = this.errors;
    const places = await Promise.all(
      frames.flatMap(({ location: { scriptId, lineNumber, columnNumber = 0 } }) => {
        const url = sources.urlOf(scriptId);
        return url ? sources.placeOf(url, lineNumber + 1, columnNumber + 1) : [];
      }),
    );
    const [top] = places;
    if (!top) {
      await this.tab.send('Runtime.terminateExecution');
      return new Refusal(CODES.exception, `The code ran for ${STUCK_SECONDS} s, and was stopped.`);
    }
    const text = `The page is in an endless loop: one script has been running for ${STUCK_SECONDS} s.`;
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
