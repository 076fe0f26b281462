import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { sleep } from '../../base/waiting.ts';
import { findWindows } from '../../os/window/find.ts';
import type { GameWindow } from '../../os/window/window.ts';
import type { RunningGame } from '../bridge.ts';
import { pictureSize } from '../play/pictures/picture.ts';

/** How long a game may be without a window while it replaces one. */
const GAP_MS = 3000;

const RANK = { main: 0, dialog: 1, popup: 2 };
const areaOf = ({ width, height }: GameWindow): number => width * height;

export const noWindow = (game: RunningGame): GabsError =>
  new GabsError(
    'bridge_not_connected',
    `Game "${game.config().id}" shows no window. It may be loading, minimised or drawn with Wayland; if a launcher starts it, set stopProcessName.`,
  );

/** The game's windows, the main one first. */
export async function windowsOf(game: RunningGame, signal: AbortSignal): Promise<GameWindow[]> {
  const windows = await findWindows({ pids: await game.pids(signal), folder: game.folder }, signal);
  // Dialogs stay in their order on the screen, where the topmost is the one to answer.
  return windows.sort(
    (a, b) => RANK[a.role] - RANK[b.role] || (a.role === 'dialog' ? 0 : areaOf(b) - areaOf(a)),
  );
}

export async function chooseWindow(
  game: RunningGame,
  { id, preferDialog }: { id?: number; preferDialog?: boolean },
  signal: AbortSignal,
): Promise<{ window: GameWindow; all: GameWindow[] }> {
  const until = Date.now() + GAP_MS;
  while (true) {
    const all = await windowsOf(game, signal);
    const usual = (preferDialog && all.find(({ role }) => role === 'dialog')) || all[0];
    const window = id === undefined ? usual : all.find((candidate) => candidate.id === id);
    if (window && areaOf(window) > 0) return { window, all };

    if (!window && id !== undefined) {
      const message = `The game has no window ${id}. Take an id from window/list, or leave it out.`;
      throw new GabsError('invalid_argument', message, { candidates: all.map((other) => other.id) });
    }
    if (Date.now() > until) throw noWindow(game);
    window?.restore?.();
    await sleep(50, signal);
  }
}

export function summaryOf(window: GameWindow): JsonObject {
  const { id, title, text, buttons } = window;
  const { width, height } = pictureSize(window);
  return { id, title, width, height, ...(text !== undefined && { text, buttons }) };
}
