// Runs a stretch of frames, and measures after each.

import type { Mark } from '../../../src/bridge/play/driver.ts';
import { type Advanced, Refusal, type Requests, type Stretch } from '../protocol.ts';
import { runFrame } from './clock.ts';
import { compile, plain } from './code.ts';
import { changes } from './fingerprint.ts';
import { activity, loaded, rendered } from './loading.ts';
import { namedPlaces } from './look/libraries.ts';
import { real, state } from './state.ts';
import { screen } from './webgl.ts';

/** The host then has a turn, in which it may end the stretch. */
const SLICE_MS = 50;
const MOST_WATCHED_PARTS = 200;
/** A fingerprint is taken this often if that is cheap, and in any case at the first ten chances and every tenth. */
const PRINT_FRAMES = 60;
const FRAMES_FOR_A_PRINT_COST = 30;

let nextPrintAt = 0;

function naming<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(error.code, `${what} at frame ${state.frame}: ${error.message}`)
      : error;
  }
}

export function check({ until, watch = {} }: Pick<Stretch, 'until' | 'watch'>): void {
  if (until !== undefined) naming('"until"', () => compile(until));
  for (const [name, code] of Object.entries(watch)) naming(`The watch "${name}"`, () => compile(code));
}

/** Games update before they draw, so a condition that holds by then marks the last frame. */
function seenIf(until: string): () => boolean {
  let answer: boolean | undefined;
  return () => {
    try {
      answer ??= Boolean(compile(until)());
    } catch {
      answer = true;
    }
    return answer;
  };
}

export function mark({ probes = {} }: Mark): ReturnType<Requests['mark']> {
  const probe = (code: string): object => {
    try {
      return { value: plain(compile(code)(), MOST_WATCHED_PARTS).value };
    } catch (error) {
      return { failure: (error as Error).message };
    }
  };
  return {
    mark: Object.fromEntries(Object.entries(probes).map(([name, code]) => [name, probe(code)])),
    print: changes(),
    places: namedPlaces(),
  };
}

function takePrint(prints: Advanced['prints']): void {
  const began = real.now();
  const isDue =
    began >= nextPrintAt || state.frame < 10 * PRINT_FRAMES || state.frame % (10 * PRINT_FRAMES) === 0;
  if (state.frame % PRINT_FRAMES !== 0 || !isDue) return;
  prints.push({ frame: state.frame, print: changes() });
  nextPrintAt = began + FRAMES_FOR_A_PRINT_COST * (real.now() - began);
}

export async function advance({ frames, isLastSeen, until, watch, takesPrints }: Stretch): Promise<Advanced> {
  const result: Advanced = { ran: 0, matched: false, watched: [], prints: [], isDrawn: true, hasDied: false };
  const deadline = real.now() + SLICE_MS;
  await loaded();

  do {
    state.frame++;
    const isSeen = ++result.ran === frames && isLastSeen;
    state.isSeen = isSeen || until === undefined ? (): boolean => isSeen : seenIf(until);
    screen.hasDropped = false;
    const { hasDied, needsRendering } = await runFrame();
    state.isSeen = (): boolean => true;
    if (hasDied) return { ...result, ran: result.ran - 1, hasDied };
    if (needsRendering && state.isExact) await rendered();
    await loaded();

    result.isDrawn = !screen.hasDropped;
    if (takesPrints) takePrint(result.prints);
    try {
      const values = Object.entries(watch ?? {}).map(([name, code]) => [
        name,
        plain(naming(`The watch "${name}"`, compile(code)), MOST_WATCHED_PARTS),
      ]);
      if (watch) result.watched.push(Object.fromEntries(values));
      result.matched = until !== undefined && Boolean(naming('"until"', compile(until)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      result.refusal = { code: error.code, message: error.message };
    }
  } while (
    result.ran < frames &&
    real.now() < deadline &&
    !(result.matched || result.refusal || state.isLeaving || activity.hasLoaded)
  );
  return result;
}
