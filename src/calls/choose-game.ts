import { GabsError, nextAction } from '../base/errors.ts';
import { hasCrashed } from '../session/last-exit.ts';
import type { Session } from '../session/session.ts';
import type { Request } from './tool.ts';
import type { View } from './view/view.ts';

let uses = 0;

/** Makes this the game that the caller most likely means from now on. */
export function useGame({ id }: Session, view: View): void {
  view.note(id, { usedAt: ++uses });
}

/**
 * The game that a call means: the one it names, or else the only one that it can mean. The caller's own games come
 * first, crashed ones included. A call that `ends` a game prefers even a stopped one of its own to another's.
 */
export async function chooseGame(
  reference: string | undefined,
  { sessions, view, signal }: Pick<Request, 'sessions' | 'view' | 'signal'>,
  ends = false,
): Promise<Session> {
  if (reference) return sessions.find(reference);

  const running = await sessions.running(signal);
  const ids = [...sessions.config.usable().games.keys()];
  const usedAt = ({ id }: Session): number => view.of(id).usedAt ?? 0;
  const mine = sessions.all().filter((session) => usedAt(session) > 0 && ids.includes(session.id));
  const latest = mine.sort((a, b) => usedAt(b) - usedAt(a)).slice(0, 1);

  const free = running.filter((session) => !session.run?.claim?.isBlocked());
  const isDown = (session: Session): boolean => !running.includes(session) && hasCrashed(session);
  const pools = [
    () => latest.filter(isDown),
    () => mine.filter((session) => free.includes(session)),
    () => mine.filter(isDown).slice(0, 1),
    () => (ends ? mine : []),
    () => free,
    () => running,
    () => mine,
    () => sessions.all().filter((session) => session.firstUsedAt && ids.includes(session.id)),
  ];
  let pool: string[] = [];
  for (const next of pools) if (pool.length === 0) pool = next().map(({ id }) => id);
  if (pool.length === 0) pool = ids;
  if (pool.length === 1) return sessions.of(pool[0] as string);

  const candidates = pool.sort().slice(0, 20);
  if (running.length > 1 || (ends && running.length > 0))
    throw new GabsError('ambiguous_game_reference', 'This could mean several games. Say which with gameId.', {
      candidates,
    });
  throw new GabsError(
    'game_not_running',
    'No game is running. Start one, or say which with gameId.',
    { candidates },
    [nextAction('games_list', undefined, 'See the configured games')],
  );
}
