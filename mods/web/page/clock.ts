// The page's time, which moves only when the host runs a frame.

import { FRAME_MS } from '../protocol.ts';
import { type Foreign, liveRealms, type Realm, real, wrapProperty } from './state.ts';

const SEEDED_EPOCH = Date.UTC(2030, 0, 1, 12);
/** Emscripten waits by reading the clock again and again, so after this many reads in one task it creeps. */
const READS_BEFORE_CREEPING = 1000;
const CREEP_MS = 0.01;
/** As in a browser, so that a timer which sets itself again does not hold up the frame. */
const LEAST_NESTED_MS = 4;
const FREE_NESTINGS = 5;

interface Callback {
  realm: Realm;
  run(): void;
}

interface Timer extends Callback {
  due: number;
  depth: number;
  period?: number;
}

const timers = new Map<number, Timer>();
const animationFrames = new Map<number, Callback>();
const channel = new MessageChannel();
let [now, frameEnd, reads, lastId, depth] = [0, 0, 0, 0, 0];
let epoch = Date.now();
let hadLoop = false;

export const timeNow = (): number => now;

function read(): number {
  if (++reads > READS_BEFORE_CREEPING) now += CREEP_MS;
  return now;
}

/** A real task, before which the promises that are due settle. */
export const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });

function arm(id: number, timer: Omit<Timer, 'due' | 'depth'>, delay: number): number {
  const least = depth >= FREE_NESTINGS ? LEAST_NESTED_MS : 0;
  timers.set(id, { ...timer, depth: depth + 1, due: now + Math.max(least, Number(delay) || 0) });
  return id;
}

export const after = (ms: number, run: () => void): number => arm(++lastId, { realm: window, run }, ms);
export const cancel = (id: number): void => void timers.delete(id);

/** Returns whether it threw. */
async function call({ realm, run }: Callback): Promise<boolean> {
  let hasThrown = false;
  reads = 0;
  try {
    if (!realm.closed) run();
  } catch (error) {
    hasThrown = true;
    realm.reportError(error);
  }
  depth = 0;
  await nextTask();
  return hasThrown;
}

function nextDue(): [number, Timer] | undefined {
  let first: [number, Timer] | undefined;
  for (const entry of timers)
    if (entry[1].due <= frameEnd + 1e-6 && (!first || entry[1].due < first[1].due)) first = entry;
  return first;
}

/** The host has stopped their timeline. Returns whether one has an event to send, which takes a real frame. */
function moveAnimations(): boolean {
  let hasNews = false;
  for (const animation of liveRealms().flatMap(({ document }) => document.getAnimations())) {
    if (animation.playState !== 'running') continue;
    const round = (): unknown => animation.effect?.getComputedTiming().currentIteration;
    const before = round();
    const isNew = animation.currentTime === 0;
    animation.currentTime = Number(animation.currentTime) + FRAME_MS * animation.playbackRate;
    hasNews ||= isNew || round() !== before || animation.playState !== 'running';
  }
  return hasNews;
}

export async function runFrame(): Promise<{ hasDied: boolean; needsRendering: boolean }> {
  frameEnd = Math.max(frameEnd + FRAME_MS, now);
  for (let due = nextDue(); due; due = nextDue()) {
    const [id, timer] = due;
    [now, depth] = [Math.max(now, timer.due), timer.depth];
    if (timer.period === undefined) timers.delete(id);
    else arm(id, timer, timer.period);
    await call(timer);
  }
  now = Math.max(now, frameEnd);
  const needsRendering = moveAnimations();

  const ids = [...animationFrames.keys()];
  let hasThrown = false;
  for (const id of ids) {
    const callback = animationFrames.get(id);
    animationFrames.delete(id);
    if (callback && (await call(callback))) hasThrown = true;
  }
  const hasDied = hasThrown && hadLoop && animationFrames.size === 0;
  hadLoop = ids.length > 0;
  return { hasDied, needsRendering };
}

function replaceDate(realm: Realm): void {
  const current = (): number => Math.floor(epoch + read());
  realm.Date.now = current;
  realm.Date = new Proxy(realm.Date, {
    apply: (RealDate) => new RealDate(current()).toString(),
    construct: (RealDate, args, made) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [current()], made),
  });
}

export function installClock(realm: Realm, isSeeded: boolean): void {
  if (isSeeded) epoch = SEEDED_EPOCH;
  const runner = (handler: Foreign, args: unknown[]) => (): unknown =>
    typeof handler === 'function' ? handler.apply(realm, args) : real.evaluate(String(handler));
  const idle = { didTimeout: false, timeRemaining: (): number => Math.max(0, frameEnd - read()) };

  Object.assign(realm, {
    setTimeout: (handler: unknown, delay = 0, ...args: unknown[]) =>
      arm(++lastId, { realm, run: runner(handler, args) }, delay),
    setInterval: (handler: unknown, period = 0, ...args: unknown[]) =>
      arm(++lastId, { realm, run: runner(handler, args), period }, period),
    requestIdleCallback: (handler: unknown) => arm(++lastId, { realm, run: runner(handler, [idle]) }, 1),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelIdleCallback: cancel,
    requestAnimationFrame(callback: FrameRequestCallback): number {
      animationFrames.set(++lastId, { realm, run: () => callback(frameEnd) });
      return lastId;
    },
    cancelAnimationFrame: (id: number): void => void animationFrames.delete(id),
  });
  realm.performance.now = read;
  Object.defineProperty(realm.performance, 'timeOrigin', { value: epoch });
  wrapProperty(realm.Event.prototype, 'timeStamp', { get: timeNow });
  replaceDate(realm);
}
