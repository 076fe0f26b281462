// Acts, and sees what came of it.

import * as z from 'zod';
import { GabsError, hasCode } from '../../../base/errors.ts';
import type { JsonObject } from '../../../base/json.ts';
import type { Call, Ran } from '../driver.ts';
import { changesOf } from '../look/changes.ts';
import { lookOf } from '../look/listing.ts';
import { filmOf } from '../pictures/film.ts';
import { fitPicture } from '../pictures/picture.ts';
import type { Player, Surface } from '../player.ts';
import type { LookMode } from './arguments.ts';
import { outlineOf, type Played, type Stretch, type TimedInput, Timeline } from './timeline.ts';
import { watchedIn } from './watched.ts';

const object = z.object({}).optional();

export const outputFor = ({ isWindow }: Surface, isMeasured = false): z.ZodRawShape => ({
  ...(isWindow ? { warning: z.string().optional() } : { frame: z.int(), seen: object, look: object }),
  ...(isMeasured && !isWindow && { watched: object, film: object, truncated: z.boolean().optional() }),
  image: z.string().optional(),
});

/** The tools whose work these arguments also do, so that a policy which forbids those holds. */
export const impliedBy = ({ capture }: Surface, { watch, film, look }: JsonObject): string[] => [
  ...(watch ? ['script/eval'] : []),
  ...(film || String(look).toLowerCase() === 'picture' ? [capture] : []),
  ...(String(look).toLowerCase() === 'all' ? ['screen/look'] : []),
];

/** An input that was made has not failed because it closed the game, or because there is nothing to see. */
const orNothing = (error: unknown): undefined => {
  if (!hasCode(error, 'game_error', 'connection_lost', 'bridge_not_connected')) throw error;
};

export async function perform(
  player: Player,
  inputs: TimedInput[],
  { look = 'changes', ...stretch }: Stretch & { look?: LookMode },
  call: Call,
): Promise<Played & { last: Ran; stepped: number; result: JsonObject }> {
  const { driver, screen } = player;
  const { signal } = call;
  const isIdle = (input: TimedInput): boolean => input.at + outlineOf(input, driver).frames === 0;
  if ((stretch.watch || stretch.film) && !stretch.frames && inputs.every(isIdle))
    throw new GabsError('invalid_argument', '"watch" and "film" need frames, and with "state" none run.');

  const before = look === 'changes' ? await screen?.current(signal).catch(orNothing) : undefined;
  const played = await new Timeline(player, stretch, call).play(inputs);
  const { runs } = played;
  const last = runs.at(-1) as Ran;
  const stepped = runs.reduce((sum, ran) => sum + (ran.stepped ?? 0), 0);

  const looking = { whole: look === 'all', controls: look === 'all' };
  const after = before || look === 'all' ? await screen?.look(signal, looking).catch(orNothing) : undefined;
  const taken =
    look === 'picture' && (await driver.capture({ window: stretch.window }, signal).catch(noPicture));
  const began = (runs[0]?.frame ?? 0) - (runs[0]?.stepped ?? 0);

  const result = {
    frame: last.frame,
    watched: watchedIn(runs),
    truncated: runs.some(({ truncated }) => truncated) || undefined,
    film:
      stretch.film &&
      (await filmOf(
        runs.flatMap(({ film = [] }) => film),
        stretch.film,
        began,
      )),
    seen: before && after && changesOf(played.scrolled ?? before, after),
    look: look === 'all' && after ? lookOf(after, false) : undefined,
    image: typeof taken === 'object' ? (await fitPicture(taken.screen)).image : undefined,
    warning: typeof taken === 'string' ? taken : last.warning,
  };
  return { ...played, last, stepped, result };
}

const noPicture = (error: unknown): string =>
  orNothing(error) ?? `The input was made, but there is no picture. ${(error as Error).message}`;
