// Where on the screen a pointer might do something.

import type { JsonObject } from '../../base/json.ts';
import type { Size } from '../../bridge/play/driver.ts';
import { has, type Item, takesInput } from '../../bridge/play/look/things.ts';
import type { Random } from '../random.ts';
import type { Position } from './game-state.ts';
import { labelOf } from './screens.ts';
import { crowdsOf, familyOf } from './variables.ts';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** A thing's position is often its corner. */
const INSIDE_PIXELS = 10;

export interface View {
  random: Random;
  items: Item[];
  /** Of the game's own things. In a game that draws only shapes, nothing else says where they are. */
  positions: Map<string, Position>;
  size: Size;
}

export interface Aim {
  /** What it is, wherever it stands. */
  label: string;
  target: JsonObject;
  /** The same by its text, where that is sure to be found. */
  named?: JsonObject;
  role?: Item['role'];
  weight: number;
  isAnywhere?: true;
}

/** What has been scrolled away can only be reached by its text. */
function targetsOf(
  item: Item,
  items: Item[],
  { width, height }: Size,
): Pick<Aim, 'target' | 'named'> | undefined {
  const { text, at: [x = -1, y = -1] = [] } = item;
  const isAlone = text && text.length <= 200 && items.filter((other) => other.text === text).length === 1;
  if (has(item, 'offscreen')) return isAlone ? { target: { text } } : undefined;
  const named = isAlone && !/[|\n]/.test(text) ? { text } : undefined;
  return x >= 0 && y >= 0 && x < width && y < height ? { target: { x, y }, named } : undefined;
}

export function aimsOf({ items, positions, size, random }: View): Aim[] {
  const hasControls = items.some(takesInput);
  const seen = new Map<string, number>();
  const listed = items.flatMap((item): Aim[] => {
    const targets = has(item, 'disabled') ? undefined : targetsOf(item, items, size);
    const weight = takesInput(item) ? 1 : hasControls ? 0.04 : 0.5;
    // Two things with one label are told apart by their order.
    const name = labelOf(item);
    const label = `${name} ${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)}`;
    return targets ? [{ label, ...targets, role: item.role, weight }] : [];
  });
  const crowds = crowdsOf(positions.keys());
  const known = [...positions].flatMap(([name, [x = -1, y = -1, z]]): Aim[] => {
    const target = { x: Math.round(x) + INSIDE_PIXELS, y: Math.round(y) + INSIDE_PIXELS };
    const isInView = z === undefined && x > 0 && y > 0 && target.x < size.width && target.y < size.height;
    // What moves about is one thing wherever it is, and a crowd counts as a few.
    const crowd = Math.max(1, (crowds.get(familyOf(name)) ?? 1) / 4);
    return isInView ? [{ label: name, target, weight: (hasControls ? 0.03 : 0.4) / crowd }] : [];
  });
  const anywhere = Array.from({ length: 4 }, (): Aim => {
    const target = { x: random.below(size.width), y: random.below(size.height) };
    // In letters, as names that differ only in numbers are of one family.
    return {
      label: `square ${LETTERS[(target.x >> 7) % 26]}${LETTERS[(target.y >> 7) % 26]}`,
      target,
      isAnywhere: true,
      weight: hasControls ? 0.02 : 0.1,
    };
  });
  return [...listed, ...known, ...anywhere];
}
