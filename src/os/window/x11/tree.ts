import { hostname } from 'node:os';
import type { Point, Rectangle } from '../window.ts';
import { type Connection, unlessRefused } from './connection.ts';
import { INPUT_ONLY, VIEWABLE } from './protocol.ts';

/** A window manager wraps a program's window in up to this many of its own. */
const FRAME_DEPTH = 3;
const CLIENT_PID = 2;

export type IsOwn = (window: number) => Promise<boolean>;

/** A window of the game, and the child of the root that holds it. */
export interface Placed {
  x: Connection;
  id: number;
  frame: number;
  isOwn: IsOwn;
  /** The display is the game's virtual one. */
  isPrivate: boolean;
}

/** Tells the windows of these processes from all others. */
export async function ownership(x: Connection, pids: number[]): Promise<IsOwn> {
  const resources = x.isLocal ? await x.extension('res') : undefined;
  const clients = resources
    ? await x.answer<{ client: number; value: number[] }[]>((done) =>
        resources.QueryClientIds([{ client: 0, mask: CLIENT_PID }], done),
      )
    : [];
  const pidOf = new Map(clients.map(({ client, value }) => [client, value[0]]));

  return async (window) => {
    const known = pidOf.get(window & ~x.setup.resource_mask);
    if (known) return pids.includes(known);

    // A server on another machine, or outside our container, knows no pid. The window's own word must do.
    const [pid] = (await unlessRefused(x.numbers(window, '_NET_WM_PID'))) ?? [];
    if (!pid || !pids.includes(pid)) return false;
    return String(await unlessRefused(x.property(window, 'WM_CLIENT_MACHINE'))) === hostname();
  };
}

export async function childrenOf(x: Connection, window: number): Promise<number[]> {
  return (await unlessRefused(x.ask('QueryTree', window)))?.children ?? [];
}

async function isShown(x: Connection, window: number): Promise<boolean> {
  const attributes = await unlessRefused(x.ask('GetWindowAttributes', window));
  return attributes?.mapState === VIEWABLE && attributes.klass !== INPUT_ONLY;
}

/** The game's visible windows at or under `window`. */
export async function ownWithin(x: Connection, window: number, isOwn: IsOwn, depth = 0): Promise<number[]> {
  if (!(await isShown(x, window))) return [];
  if (await isOwn(window)) return [window];
  const children = depth < FRAME_DEPTH ? await childrenOf(x, window) : [];
  return (await Promise.all(children.map((child) => ownWithin(x, child, isOwn, depth + 1)))).flat();
}

export async function onScreen({ x, id }: Placed, at: Point): Promise<Point> {
  const { destX, destY } = await x.ask('TranslateCoordinates', id, x.root, at.x, at.y);
  return { x: destX, y: destY };
}

/** The windows that a click at this point of the screen passes through, the outermost first. */
export async function windowsAt(x: Connection, at: Point): Promise<number[]> {
  const chain: number[] = [];
  while (true) {
    const { child } = await x.ask('TranslateCoordinates', x.root, chain.at(-1) ?? x.root, at.x, at.y);
    if (!child) return chain;
    chain.push(child);
  }
}

/** Where other programs' windows lie over this one, in its own pixels. */
export async function coversOf(window: Placed, { width, height }: Rectangle): Promise<Rectangle[]> {
  const { x, frame, isOwn } = window;
  const [origin, stack] = await Promise.all([onScreen(window, { x: 0, y: 0 }), childrenOf(x, x.root)]);

  const covers = stack.slice(stack.indexOf(frame) + 1).map(async (other) => {
    if (!(await isShown(x, other)) || (await ownWithin(x, other, isOwn)).length > 0) return [];
    const box = await unlessRefused(x.ask('GetGeometry', other));
    if (!box) return [];
    const [left, top] = [box.xPos - origin.x, box.yPos - origin.y];
    const corner = { x: Math.max(0, left), y: Math.max(0, top) };
    const cover = {
      ...corner,
      width: Math.min(width, left + box.width + 2 * box.borderWidth) - corner.x,
      height: Math.min(height, top + box.height + 2 * box.borderWidth) - corner.y,
    };
    return cover.width > 0 && cover.height > 0 ? [cover] : [];
  });
  return (await Promise.all(covers)).flat();
}
