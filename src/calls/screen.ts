import type { Session } from '../session/session.ts';
import type { Context } from './tool.ts';

const CAPTURE_SECONDS = 3;

/** What the game shows now, if it can be seen. The window answers where a hung mod cannot. */
export async function captureScreen(
  caller: Pick<Context, 'invoke'>,
  session: Session,
  signal: AbortSignal,
): Promise<Buffer | undefined> {
  const { run, catalog, id: gameId } = session;
  const canAskMod = catalog.find('screen/capture') && !run?.modLink?.connection?.bridge.silentMs?.();
  const hasWindow = run && session.host.config.current().games.get(gameId)?.loaded.game?.window;

  for (const tool of [canAskMod && 'screen/capture', hasWindow && 'window/capture'].filter(Boolean)) {
    const args = { gameId, tool, timeout: CAPTURE_SECONDS };
    const { images } = await caller.invoke('games_call_tool', args, { signal, timeout: CAPTURE_SECONDS });
    if (images?.length) return images.at(-1);
  }
  return undefined;
}
