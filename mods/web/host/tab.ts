// The one page that is the game, and the requests that it has on the way.

import { setTimeout as sleep } from 'node:timers/promises';
import type { DevTools } from './devtools.ts';

/** A long poll never ends. */
const REQUEST_PATIENCE_MS = 5000;
const LOAD_PATIENCE_MS = 60_000;
const POLL_MS = 2;
const ENDLESS = ['EventSource', 'WebSocket', 'Media', 'Ping'];

export class Tab {
  /** That of the game's first page, once that has come. */
  origin: string | undefined;
  url = '';
  /** How many requests there have been. */
  requests = 0;
  readonly send: DevTools['send'];
  /** By id: until when each is waited for. */
  readonly #underWay = new Map<string, number>();

  constructor(
    readonly devtools: DevTools,
    readonly sessionId: string,
    readonly frameId: string,
  ) {
    this.send = (method, params) => devtools.send(method, params, sessionId);
    devtools.on('Network.requestWillBeSent', ({ requestId, type = 'Other', loaderId }) => {
      this.requests++;
      // A worker's script has no loader, and is said to be finished only to the worker.
      if (loaderId && !ENDLESS.includes(type))
        this.#underWay.set(requestId, Date.now() + REQUEST_PATIENCE_MS);
    });
    // The page itself waits for the body of what it fetches, if it reads that at all.
    devtools.on(
      'Network.responseReceived',
      ({ requestId, type }) => type === 'Fetch' && this.#underWay.delete(requestId),
    );
    for (const name of ['Network.loadingFinished', 'Network.loadingFailed'] as const)
      devtools.on(name, ({ requestId }) => this.#underWay.delete(requestId));
    devtools.on('Page.frameStartedLoading', ({ frameId }) =>
      this.#underWay.set(frameId, Date.now() + LOAD_PATIENCE_MS),
    );
    for (const name of ['Page.frameStoppedLoading', 'Page.frameDetached'] as const)
      devtools.on(name, ({ frameId }) => this.#underWay.delete(frameId));
    devtools.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== this.frameId || !frame.url.startsWith('http')) return;
      this.origin ??= frame.securityOrigin;
      this.url = frame.url;
    });
  }

  /** For a page that has been asked for, but that the browser has not yet begun to load. */
  expectPage(): void {
    if (!this.#underWay.has(this.frameId)) this.#underWay.set(this.frameId, Date.now() + REQUEST_PATIENCE_MS);
  }

  get isLoading(): boolean {
    for (const [id, until] of this.#underWay) if (until < Date.now()) this.#underWay.delete(id);
    return this.#underWay.size > 0;
  }

  async loaded(): Promise<void> {
    for (const deadline = Date.now() + LOAD_PATIENCE_MS; this.isLoading && Date.now() < deadline; )
      await sleep(POLL_MS);
  }

  /** Nothing if it takes longer. */
  async inTime<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), ms);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }
}
