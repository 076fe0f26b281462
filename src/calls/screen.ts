import type { GabsError } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import type { Size } from '../bridge/play/driver.ts';
import type { Session } from '../session/session.ts';
import type { Context } from './tool.ts';

/** A mod may offer a tool of this name too. */
const OWN_CAPTURE = 'screen/capture';
const WINDOW_CAPTURE = 'window/capture';
const GLANCE_SECONDS = 3;

export interface Screenshot extends Size {
  png: Buffer;
}

interface Options {
  signal?: AbortSignal;
  /** Seconds for each way of seeing the game. */
  timeout?: number;
  passive?: boolean;
  isWindowOnly?: boolean;
}

/** What the game shows now, or why it could not be seen. The window answers where a hung mod cannot. */
export async function takeScreenshot(
  caller: Pick<Context, 'invoke'>,
  { run, catalog, id: gameId, host }: Session,
  { isWindowOnly, ...options }: Options,
): Promise<{ screenshot?: Screenshot; error?: GabsError }> {
  const hasWindow = run && host.config.current().games.get(gameId)?.loaded.game?.window;
  const isModSilent = run?.modLink?.connection?.bridge.silentMs?.();
  const canAskMod = !isWindowOnly && catalog.find(OWN_CAPTURE) && !(isModSilent && options.timeout);

  let error: GabsError | undefined;
  for (const tool of [canAskMod && OWN_CAPTURE, hasWindow && WINDOW_CAPTURE].filter(Boolean)) {
    const result = await caller.invoke(
      'games_call_tool',
      { gameId, tool, timeout: options.timeout },
      options,
    );
    // A passive call keeps its picture in the value.
    const image = !result.failure && isObject(result.seen) && result.seen.image;
    const png =
      options.passive && typeof image === 'string' ? Buffer.from(image, 'base64') : result.images?.at(-1);
    if (png) return { screenshot: { ...(result.seen as Size), png } };
    error ??= result.error;
  }
  return { error };
}

/** The picture for a report of some failure, if one can be had quickly. */
export const captureScreen = async (
  caller: Pick<Context, 'invoke'>,
  session: Session,
  signal: AbortSignal,
): Promise<Buffer | undefined> =>
  (await takeScreenshot(caller, session, { signal, timeout: GLANCE_SECONDS })).screenshot?.png;
