// Plays a scenario to be seen: in a window, or into a film.

import { GabsError } from '../base/errors.ts';
import { runsInParallel } from '../config/bridge-types.ts';
import type { ConfigStore } from '../config/store.ts';
import { freshDataDir } from '../launch/saves/data-dir.ts';
import { hostPlatform } from '../os/host.ts';
import { type Film, joinFilm } from '../replay/film.ts';
import { type SessionOptions, Sessions } from '../session/sessions.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { type AttemptOptions, runAttempt } from './attempt.ts';
import type { Attempt, Failure } from './results.ts';

const MOST_COPIES = 16;
const FRAMES_A_SECOND = 60;
const SECONDS_BEFORE_A_FAILURE = 4;

/** A copy of the game that nobody is using, so that the one which an agent plays may go on. */
export function freeCopy(config: ConfigStore, gameId: string, options: SessionOptions): number | undefined {
  if (!runsInParallel(config.game(gameId))) return undefined;
  for (let worker = 1; worker <= MOST_COPIES; worker++)
    if (!new Sessions(config, { ...options, worker }).mayBeRunning(gameId)) return worker;
  throw new GabsError(
    'external_instance_detected',
    `${MOST_COPIES} copies of "${gameId}" are running. Stop some.`,
  );
}

export function assertDesktop(advice: string): void {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (hostPlatform.name === 'linux' && !DISPLAY && !WAYLAND_DISPLAY)
    throw new GabsError(
      'unsupported',
      `There is no desktop to show the game on: DISPLAY is not set. ${advice}`,
    );
}

/** With `seconds`, only the end is kept, from the frame `to` back. */
export async function filmAttempt(
  scenario: ReadyScenario,
  options: AttemptOptions,
  format: 'gif' | 'webp',
  part: { seconds?: number; to?: number } = {},
): Promise<{ attempt: Attempt; film?: Film }> {
  const stills = await freshDataDir();
  try {
    const from = Math.max(0, (part.to ?? 0) - (part.seconds ?? 0) * FRAMES_A_SECOND);
    const showing = { gameId: scenario.game, film: { folder: stills.path, from } };
    const attempt = await runAttempt(scenario, {
      ...options,
      sessionOptions: { ...options.sessionOptions, showing },
    });
    // Frames that run while the game is being stopped are no part of the scenario.
    return { attempt, film: await joinFilm(stills.path, format, { ...part, to: attempt.lastFrame }) };
  } finally {
    await stills.remove();
  }
}

/** Filming slows a game down, so only a scenario that has failed is played again for it. */
export async function filmBefore(
  scenario: ReadyScenario,
  { failure, lastFrame }: Attempt,
  options: AttemptOptions,
): Promise<Failure['film']> {
  const quiet = { ...options, keepImages: false, updateSnapshots: false, traceFolder: undefined };
  const part = { seconds: SECONDS_BEFORE_A_FAILURE, to: lastFrame };
  const { attempt, film } = await filmAttempt(scenario, quiet, 'webp', part);
  const isSame = attempt.failure?.line === failure?.line && attempt.failure?.code === failure?.code;
  return film && isSame ? { mimeType: 'image/webp', data: film.bytes.toString('base64') } : undefined;
}
