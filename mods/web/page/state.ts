// What all parts of the page's script share. Frames of the same origin use those of the top one.

import type { Envelope } from '../protocol.ts';

const MOST_EVENTS = 1000;

export type Realm = Window & typeof globalThis;
// biome-ignore lint/suspicious/noExplicitAny: a game's objects have whatever shape its engine's version gave them.
export type Foreign = any;

/** Taken before the game, or this script, replaces them. */
export const real = {
  now: performance.now.bind(performance),
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  log: console.log.bind(console),
  stringify: JSON.stringify,
  // biome-ignore lint/security/noGlobalEval: running the agent's code is what script/eval is for.
  evaluate: eval,
};

export const state = {
  frame: 0,
  isLive: false,
  isExact: true,
  isLeaving: false,
  /** Whether anybody may see the frame that is running. Asked as it is first drawn on. */
  isSeen: (): boolean => true,
};

const realms = new Set<Realm>();
let events: Envelope['events'] = [];
let dropped = 0;

export const addRealm = (realm: Realm): void => void realms.add(realm);

export function liveRealms(): Realm[] {
  for (const realm of realms) if (realm.closed) realms.delete(realm);
  return [...realms];
}

export function emit(channel: string, payload: unknown): void {
  if (events.length < MOST_EVENTS) events.push({ channel, payload });
  else dropped++;
}

export function takeEvents(): Envelope['events'] {
  if (dropped > 0) real.log(`GABS: ${dropped} events came too fast, and were dropped.`);
  const taken = events;
  [events, dropped] = [[], 0];
  return taken;
}

/** Puts `replacement` in the place of a method, if there is one. It is given the original. */
export function wrap(
  owner: Foreign,
  name: string,
  replacement: (original: Foreign, self: Foreign, args: Foreign[]) => unknown,
): void {
  const original = owner?.[name];
  if (typeof original !== 'function') return;
  owner[name] = function (this: unknown, ...args: unknown[]): unknown {
    return replacement(original, this, args);
  };
}

/** As `wrap`, for a property that has a getter or a setter. */
export function wrapProperty(
  owner: object,
  name: string,
  {
    get,
    set,
  }: { get?(self: Foreign, own: () => Foreign): unknown; set?(self: Foreign, value: Foreign): void },
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  if (!original) return;
  Object.defineProperty(owner, name, {
    ...original,
    get(): unknown {
      const own = (): unknown => original.get?.call(this);
      return get ? get(this, own) : own();
    },
    set(value: unknown): void {
      original.set?.call(this, value);
      set?.(this, value);
    },
  });
}

export const fileNameOf = (url: string): string =>
  /^(data|blob):/.test(url)
    ? ''
    : (url
        .replace(/[?#].*/, '')
        .split('/')
        .at(-1) ?? '');
