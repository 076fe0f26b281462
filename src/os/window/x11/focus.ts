import type { Point } from '../window.ts';
import { unlessRefused } from './connection.ts';
import { SUBSTRUCTURE_REDIRECT } from './protocol.ts';
import { childrenOf, onScreen, type Placed, windowsAt } from './tree.ts';

const ALREADY_GRABBED = 1;
const REVERT_TO_POINTER = 1;
const ON_THE_USERS_BEHALF = 2;

/**
 * A screen locker or an open menu takes all input, whoever has the focus. X does not say who holds
 * such a grab, so it is taken for the game's only on the game's own display.
 */
async function isGrabbed({ x, isPrivate }: Placed, device: 'keyboard' | 'pointer'): Promise<boolean> {
  if (isPrivate) return false;
  // A grab for a hidden window always fails, and so disturbs nobody, but the reason tells.
  const status = await (device === 'keyboard'
    ? x.ask('GrabKeyboard', x.hidden, 0, 0, 1, 1)
    : x.ask('GrabPointer', x.hidden, 0, 0, 1, 1, 0, 0, 0));
  return status === ALREADY_GRABBED;
}

export async function askForFocus({ x, id }: Placed): Promise<void> {
  const hasManager = (await x.ask('GetWindowAttributes', x.root)).allEventMasks & SUBSTRUCTURE_REDIRECT;
  if (hasManager)
    x.order('SendClientMessage', x.root, id, await x.atom('_NET_ACTIVE_WINDOW'), 32, [ON_THE_USERS_BEHALF]);
  else x.order('SetInputFocus', id, REVERT_TO_POINTER);
  await x.sync();
}

export async function hasKeyboard(window: Placed): Promise<boolean> {
  const { x, id } = window;
  const [grabbed, children, { focus }] = await Promise.all([
    isGrabbed(window, 'keyboard'),
    childrenOf(x, id),
    x.ask('GetInputFocus'),
  ]);
  return !grabbed && (focus === id || children.includes(focus));
}

export async function hasPoint(window: Placed, at?: Point): Promise<boolean> {
  const { x, isOwn } = window;
  const [screen, { keyMask, rootX, rootY }] = await Promise.all([
    x.ask('GetGeometry', x.root),
    x.ask('QueryPointer', x.root),
  ]);
  const point = at ? await onScreen(window, at) : { x: rootX, y: rootY };
  if (point.x < 0 || point.y < 0 || point.x >= screen.width || point.y >= screen.height) return false;
  // A button that is down grabs the pointer for the window that it was pressed in, and so does a game that captures it.
  const isGamesGrab = ((keyMask & 0x700) !== 0 || !at) && (await hasKeyboard(window));
  if (!isGamesGrab && (await isGrabbed(window, 'pointer'))) return false;

  const innermost = (await unlessRefused(windowsAt(x, point)))?.at(-1);
  return innermost !== undefined && isOwn(innermost);
}
