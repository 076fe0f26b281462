import { GabsError } from '../../../base/errors.ts';
import { type GameWindow, windowGone } from '../window.ts';
import { capture } from './capture.ts';
import { type Connection, unlessRefused } from './connection.ts';
import { askForFocus, hasKeyboard, hasPoint } from './focus.ts';
import { send } from './input.ts';
import { answersPing } from './ping.ts';
import { childrenOf, ownership, ownWithin, type Placed } from './tree.ts';

/** Toolkits keep tiny windows for their own ends. */
const SMALLEST_SIDE = 8;

async function describe(window: Placed): Promise<GameWindow> {
  const { x, id } = window;
  const [{ width, height }, { overrideRedirect }, title, oldTitle, parent, types, dialog] = await Promise.all(
    [
      x.ask('GetGeometry', id),
      x.ask('GetWindowAttributes', id),
      x.property(id, '_NET_WM_NAME'),
      x.property(id, 'WM_NAME'),
      x.numbers(id, 'WM_TRANSIENT_FOR'),
      x.numbers(id, '_NET_WM_WINDOW_TYPE'),
      x.atom('_NET_WM_WINDOW_TYPE_DIALOG'),
    ],
  );
  // SDL makes a main window transient for the root, to ask for no border.
  const isDialog = types.includes(dialog) || parent.some((owner) => owner !== 0 && owner !== x.root);
  return {
    id,
    title: title.toString() || oldTitle.toString('latin1'),
    width,
    height,
    role: overrideRedirect ? 'popup' : isDialog ? 'dialog' : 'main',
    answers: (ms) => unlessRefused(answersPing(window, ms)),
    capture: () => capture(window).catch(gone),
    askForFocus: () => askForFocus(window),
    hasKeyboard: () => hasKeyboard(window),
    hasPoint: async (at) => (await unlessRefused(hasPoint(window, at))) ?? false,
    send: (event, route, held) => unlessRefused(send(window, event, route, held)),
  };
}

function gone(error: unknown): never {
  throw error instanceof GabsError ? error : windowGone();
}

export async function windowsOn(x: Connection, pids: number[], isPrivate: boolean): Promise<GameWindow[]> {
  // In this order, so that the owner of every window is known.
  const frames = await childrenOf(x, x.root);
  const isOwn = await ownership(x, pids);

  const found = await Promise.all(
    frames.reverse().map(async (frame) => {
      const ids = await ownWithin(x, frame, isOwn);
      return Promise.all(ids.map((id) => unlessRefused(describe({ x, id, frame, isOwn, isPrivate }))));
    }),
  );
  return found
    .flat()
    .flatMap((window) => (window && Math.min(window.width, window.height) >= SMALLEST_SIDE ? [window] : []));
}
