import { GabsError } from '../base/errors.ts';
import type { Bridge } from '../bridge/bridge.ts';
import { type KindName, loadKind } from '../bridge/kinds.ts';
import type { Run } from './run.ts';
import { runningGame } from './running-game.ts';
import type { Session } from './session.ts';

/** One attempt at a connection for GABS's own use: it takes no lease and offers no tools. The caller closes it. */
export async function connectAside(
  session: Session,
  { claim }: Run,
  kind: KindName,
  signal: AbortSignal,
): Promise<Bridge | undefined> {
  const game = runningGame(session.home, () => session.game(), claim && (() => claim.current()));
  try {
    return await (await loadKind(kind)).connect(game, { event() {}, attention() {} }, signal);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof GabsError) return undefined;
    throw error;
  }
}
