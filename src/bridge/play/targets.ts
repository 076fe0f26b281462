import { GabsError } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import type { Item, Point } from './driver.ts';

const MOST_LISTED = 20;
const BAD_PARAMS = -32602;

const fold = (text: string): string => text.trim().toLowerCase();

function controlsFirst(items: Item[]): Item[] {
  const controls = items.filter(({ isControl }) => isControl);
  return controls.length > 0 ? controls : items;
}

/**
 * Where to click on a text. The whole text wins over a part, a control over a label, and among equal texts
 * the one on top. A part that several texts hold is refused.
 */
export function placeOfText(wanted: string, shown: Item[]): Point {
  const items = shown.filter(({ x }) => x !== undefined);
  const equal = controlsFirst(items.filter(({ text }) => fold(text) === fold(wanted)));
  const holding = controlsFirst(
    items.filter(({ text }) => text.toLowerCase().includes(wanted.toLowerCase())),
  );
  const isAmbiguous = new Set(holding.map(({ text }) => fold(text))).size > 1;

  const found = equal.at(-1) ?? (isAmbiguous ? undefined : holding.at(-1));
  if (found) {
    const { at, x = 0, y = 0, width = 0, height = 0 } = found;
    return at ?? { x: x + width / 2, y: y + height / 2 };
  }

  const listed = (isAmbiguous ? holding : items).slice(0, MOST_LISTED);
  const texts = listed.map(({ text }) => toJson(text.slice(0, 60))).join(', ');
  const problem = isAmbiguous
    ? `Several texts hold ${toJson(wanted)}: ${texts}.`
    : `${toJson(wanted)} is not on the screen, which shows ${texts || 'no text that GABS can read'}.`;
  // It is the game's state that turns the call down, and no fault of the arguments.
  throw new GabsError('game_error', `${problem} Name one, or give x and y.`, { gabpCode: BAD_PARAMS });
}
