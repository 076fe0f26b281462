import { isDeepStrictEqual } from 'node:util';
import { GabsError } from '../../../base/errors.ts';
import { blackOut } from '../bitmap.ts';
import type { Bitmap, Rectangle } from '../window.ts';
import { unlessRefused } from './connection.ts';
import { catchUp } from './ping.ts';
import type { Extensions } from './protocol.ts';
import { coversOf, type Placed } from './tree.ts';

// Without a compositor, X keeps no pixels for the parts of a window that are covered or off the
// screen, and answers with whatever lies on top.

const WHOLE_PIXELS = 2;
const INCLUDE_CHILDREN = 1;

async function read({ x, id }: Placed, { width, height }: Rectangle): Promise<Bitmap> {
  const { depth, data } = await x.ask('GetImage', WHOLE_PIXELS, id, 0, 0, width, height, 0xffffffff);
  if ((depth !== 24 && depth !== 32) || data.length !== width * height * 4) {
    const message = `The window has ${depth}-bit colour, and GABS reads 24. Set the game's "display" to "virtual".`;
    throw new GabsError('unsupported', message);
  }
  return { width, height, bgrx: data };
}

async function isComposited({ x, frame }: Placed, composite: Extensions['composite']): Promise<boolean> {
  const pixmap = x.setup.client.AllocID();
  composite.NameWindowPixmap(frame, pixmap);
  const exists = await unlessRefused(x.ask('GetGeometry', pixmap));
  if (exists) x.order('FreePixmap', pixmap);
  x.setup.client.ReleaseID(pixmap);
  return exists !== undefined;
}

/** Has the game draw into a buffer for a moment. What it does not draw again stays black. */
async function readRedrawn(
  window: Placed,
  area: Rectangle,
  covers: Rectangle[],
  composite: Extensions['composite'],
): Promise<Bitmap> {
  const { x, id } = window;
  const brush = x.setup.client.AllocID();
  const boxes = covers.flatMap((cover) => [cover.x, cover.y, cover.width, cover.height]);

  // The buffer starts as a copy of the screen. The grab keeps the game from drawing before it is wiped.
  x.order('GrabServer');
  composite.RedirectWindow(id, 0);
  x.order('CreateGC', brush, id, { foreground: 0, subwindowMode: INCLUDE_CHILDREN });
  x.order('PolyFillRectangle', id, brush, boxes);
  x.order('FreeGC', brush);
  x.order('UngrabServer');
  x.setup.client.ReleaseID(brush);
  try {
    await catchUp(window);
    return await read(window, area);
  } finally {
    composite.UnredirectWindow(id);
  }
}

export async function capture(window: Placed): Promise<Bitmap> {
  const { x, id } = window;
  const [{ width, height }, composite] = await Promise.all([
    x.ask('GetGeometry', id),
    x.extension('composite'),
  ]);
  const area = { x: 0, y: 0, width, height };
  if (composite && (await isComposited(window, composite))) return read(window, area);

  const covers = await coversOf(window, area);
  // The server refuses to read a window that is partly off the screen.
  const plain = covers.length === 0 ? await unlessRefused(read(window, area)) : undefined;
  const bitmap =
    plain ?? (await (composite ? readRedrawn(window, area, covers, composite) : read(window, area)));

  const arrived = (await coversOf(window, area)).filter(
    (cover) => !covers.some((known) => isDeepStrictEqual(known, cover)),
  );
  return blackOut(bitmap, composite ? arrived : [...covers, ...arrived]);
}
