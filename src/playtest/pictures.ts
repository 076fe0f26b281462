import type { Agent } from '../calls/agent.ts';
import { saveImage } from '../calls/reply/images.ts';
import type { Session } from '../session/session.ts';
import { scaleImages } from '../shape/scale-images.ts';
import type { Picture } from './results.ts';

const CAPTURE_SECONDS = 3;

/** Saves a picture in the game's folder, and with `embed` also holds it for the HTML report. */
export async function keepPicture(
  session: Session,
  label: Picture['label'],
  bytes: Buffer,
  embed: boolean,
): Promise<Picture> {
  const picture: Picture = { label, image: embed ? (await scaleImages([bytes])).images[0] : undefined };
  try {
    picture.path = saveImage(session, bytes);
  } catch {
    // A full disk costs the file, and must not hide the failure that it shows.
  }
  return picture;
}

/** What the game shows now, if it can be seen. The window answers where a hung mod cannot. */
export async function captureScreen(
  agent: Agent,
  session: Session,
  signal: AbortSignal,
): Promise<Buffer | undefined> {
  const { run, catalog, id: gameId } = session;
  const canAskMod = catalog.find('screen/capture') && !run?.modLink?.connection?.bridge.silentMs?.();
  const hasWindow = run && session.host.config.current().games.get(gameId)?.loaded.game?.window;

  for (const tool of [canAskMod && 'screen/capture', hasWindow && 'window/capture'].filter(Boolean)) {
    const args = { gameId, tool, timeout: CAPTURE_SECONDS };
    const { images } = await agent.invoke('games_call_tool', args, { signal, timeout: CAPTURE_SECONDS });
    if (images?.length) return images.at(-1);
  }
  return undefined;
}
