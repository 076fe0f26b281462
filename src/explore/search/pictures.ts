// A picture of each screen, for the report.

import { captureScreen } from '../../calls/screen.ts';
import { freshDataDir } from '../../launch/saves/data-dir.ts';
import { type Playing, playMoves, type Stage } from '../attempt.ts';
import { asWritten } from '../timed.ts';
import { movesOf } from './archive/route.ts';
import type { Screen } from './state/screens.ts';

const WIDTH = 480;
const MOST_LAUNCHES = 24;
const NEVER = 2 ** 31 - 1;

async function pictureOf({ agent, session, signal }: Playing): Promise<Buffer | false> {
  const png = await captureScreen(agent, session, signal);
  const { default: sharp } = await import('sharp');
  return png ? sharp(png).resize({ width: WIDTH, withoutEnlargement: true }).webp().toBuffer() : false;
}

export async function keepPicture(screen: Screen, game: Playing): Promise<void> {
  screen.picture ??= await pictureOf(game);
}

/** A headless Godot draws nothing, so its screens are visited again on a display that nobody sees. */
export async function fetchPictures(
  screens: Screen[],
  { scenario, options }: Stage,
  launch: { patienceSeconds: number; mayJoin: boolean },
): Promise<void> {
  const stills = await freshDataDir();
  const showing = { gameId: scenario.game, film: { folder: stills.path, from: NEVER } };
  const sessionOptions = { ...options.sessionOptions, showing, trace: false, coverage: undefined };
  const stage = { scenario, options: { ...options, sessionOptions } };
  try {
    for (const screen of screens.filter(({ picture }) => !picture).slice(0, MOST_LAUNCHES)) {
      const { route } = screen;
      if (!route) continue;
      await playMoves(stage, { ...launch, seed: route.seed }, async function* (game) {
        for (const move of asWritten(movesOf(route), launch.mayJoin)) yield move;
        screen.picture = await pictureOf(game);
      });
    }
  } finally {
    await stills.remove();
  }
}
