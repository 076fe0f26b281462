// Loading runs by the wall clock. So a frame waits for all that the last one began, and a replay finds the same.

import { nextTask } from './clock.ts';
import { type Foreign, type Realm, real, state, wrap, wrapProperty } from './state.ts';

/** A long poll never ends. */
const PATIENCE_MS = 5000;
const WORKER_PATIENCE_MS = 2000;
const MOST_ASKERS = 2000;

/** The address that a buffer or a blob came from. */
export const origins = new WeakMap<object, string>();

/** The browser does not say which line asked for an image. */
const askers = new Map<string, Error>();
export const whoAskedFor = (url: string): string | undefined => askers.get(url)?.stack;

const pending = new Set<Promise<unknown>>();
export const activity = { hasLoaded: false };

export function track<T>(work: Promise<T>, patienceMs = PATIENCE_MS, onLate?: () => void): Promise<T> {
  const ended = new Promise<void>((resolve) => {
    const end = (): void => {
      real.clearTimeout(timer);
      pending.delete(ended);
      resolve();
    };
    const timer = real.setTimeout(() => {
      onLate?.();
      end();
    }, patienceMs);
    work.then(end, end);
  });
  pending.add(ended);
  activity.hasLoaded = true;
  // A promise of its own, so that a rejection which the game ignores is still reported.
  return work.then((value) => value);
}

function firstOf(target: EventTarget, ...types: string[]): Promise<unknown> {
  return new Promise((resolve) => {
    for (const type of types) target.addEventListener(type, resolve, { once: true });
  });
}

/** Work that leads to more work is waited for as one. */
export async function loaded(): Promise<void> {
  const deadline = real.now() + 2 * PATIENCE_MS;
  while (state.isExact && pending.size > 0 && real.now() < deadline) {
    await Promise.all(pending);
    await nextTask();
  }
}

/** The browser's own next frame, in which it lays out, scrolls and tells observers. A hidden page may have none. */
export const rendered = (): Promise<unknown> =>
  new Promise((resolve) => {
    real.requestAnimationFrame(() => real.setTimeout(resolve));
    real.setTimeout(resolve, 1000);
  });

function followPromises(realm: Realm): void {
  const owners: [Foreign, string[]][] = [
    [realm, ['fetch', 'createImageBitmap']],
    [realm.Response.prototype, ['json', 'text', 'bytes', 'formData']],
    [realm.Blob.prototype, ['text', 'arrayBuffer']],
    [realm.ReadableStreamDefaultReader.prototype, ['read']],
    [realm.HTMLImageElement.prototype, ['decode']],
    [realm.FontFace.prototype, ['load']],
    [realm.document.fonts, ['load']],
    [realm.WebAssembly, ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']],
  ];
  for (const [owner, names] of owners)
    for (const name of names) wrap(owner, name, (original, self, args) => track(original.apply(self, args)));

  for (const name of ['arrayBuffer', 'blob'])
    wrap(realm.Response.prototype, name, (original, self) =>
      track(original.call(self).then((body: object) => origins.set(body, self.url) && body)),
    );
}

function followRequests(realm: Realm): void {
  wrap(realm.XMLHttpRequest.prototype, 'send', (original, self, args) => {
    const ended = firstOf(self, 'loadend');
    original.apply(self, args);
    void track(ended);
  });
  wrapProperty(realm.XMLHttpRequest.prototype, 'response', {
    get(self, own) {
      const body = own();
      if (typeof body === 'object' && body) origins.set(body, self.responseURL);
      return body;
    },
  });
  for (const name of ['readAsArrayBuffer', 'readAsDataURL', 'readAsText'])
    wrap(realm.FileReader.prototype, name, (original, self, args) => {
      original.apply(self, args);
      void track(firstOf(self, 'loadend'));
    });
  wrap(realm.IDBFactory.prototype, 'open', (original, self, args) => {
    const request = original.apply(self, args);
    void track(firstOf(request, 'success', 'error', 'blocked'));
    return request;
  });
  wrap(realm.IDBDatabase.prototype, 'transaction', (original, self, args) => {
    const transaction = original.apply(self, args);
    void track(firstOf(transaction, 'complete', 'abort'));
    return transaction;
  });
}

function followElements(realm: Realm): void {
  wrapProperty(realm.HTMLImageElement.prototype, 'src', {
    set(image, value) {
      if (askers.size >= MOST_ASKERS) askers.clear();
      if (image.src.startsWith('http')) askers.set(image.src, new Error());
      if (value && image.loading !== 'lazy') void track(firstOf(image, 'load', 'error'));
    },
  });
  const followMedia = (media: HTMLMediaElement): void => {
    if (media.src && media.preload !== 'none') void track(firstOf(media, 'canplaythrough', 'error'), 1000);
  };
  wrapProperty(realm.HTMLMediaElement.prototype, 'src', { set: followMedia });
  realm.Audio = new Proxy(realm.Audio, {
    construct(RealAudio, args, made) {
      const audio = Reflect.construct(RealAudio, args, made);
      followMedia(audio);
      return audio;
    },
  });
}

/** A message is taken for a question, until a worker has once left one unanswered. */
function followWorkers(realm: Realm): void {
  const owed = new WeakMap<Worker, (() => void)[] | undefined>();
  wrap(realm.Worker.prototype, 'postMessage', (original, worker: Worker, args) => {
    original.apply(worker, args);
    if (!owed.has(worker)) {
      owed.set(worker, []);
      for (const type of ['message', 'error'])
        worker.addEventListener(type, () => owed.get(worker)?.shift()?.());
    }
    const answers = owed.get(worker);
    if (answers)
      void track(new Promise<void>((resolve) => answers.push(resolve)), WORKER_PATIENCE_MS, () =>
        owed.set(worker, undefined),
      );
  });
}

export function installLoading(realm: Realm): void {
  followPromises(realm);
  followRequests(realm);
  followElements(realm);
  followWorkers(realm);
}
