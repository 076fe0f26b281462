// Where on the screen a pointer might do something.

import type { JsonObject } from '../../../../base/json.ts';
import type { Size } from '../../../../bridge/play/driver.ts';
import { has, type Item, type SeenShape, takesInput } from '../../../../bridge/play/look/things.ts';
import type { Random } from '../../../random.ts';
import type { Position } from '../../state/game-state.ts';
import { crowdsOf, familyOf } from '../../state/names.ts';
import { labelOf } from '../../state/screens.ts';
import { type Figure, Figures } from './figures.ts';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** A thing's position is often its corner. */
const INSIDE_PIXELS = 10;
/** A point nearer than this to a thing on the screen would most likely hit that thing. */
const APART_PIXELS = 45;
const RANDOM_POINTS = 4;
const KNOWN_POINTS = 8;
const MOST_POSITIONS = 40;

export interface View {
  random: Random;
  items: Item[];
  shapes: SeenShape[];
  /** Of the game's own things. Where a look lists no shapes, nothing else may say where they are. */
  positions: Map<string, Position>;
  isMoving(name: string): boolean;
  /** Where the screen shows nothing, and the game has answered all the same. */
  points: Aim[];
  size: Size;
}

export interface Aim {
  /** What it is, wherever it stands. Two cards of a kind have one label. */
  label: string;
  /** Tells it from the others with its label. */
  id: string;
  role: Item['role'] | 'shape' | 'position' | 'anywhere';
  text?: string;
  /** The shape that it is, or that it stands in. */
  figure?: Figure;
  target: JsonObject;
  /** The same by its text, where that is sure to be found. */
  named?: JsonObject;
  /** How likely a click on it is to do something, before any was tried. */
  guess: number;
  isMoving?: boolean;
  /** For one of the view's `points`. */
  hasAnswered?: boolean;
}

/** Not a number if either has been scrolled away. */
export const distanceBetween = ({ target: a }: Aim, { target: b }: Aim): number =>
  Math.hypot(Number(a.x) - Number(b.x), Number(a.y) - Number(b.y));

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

function aimAt(figure: Figure, guess: number): Aim {
  const { x, y } = figure.middle;
  const label = `shape ${figure.look}`;
  return { label, id: `${label} ${x >> 5} ${y >> 5}`, role: 'shape', figure, target: { x, y }, guess };
}

export function aimsOf({ items, shapes, positions, isMoving, points, size, random }: View): Aim[] {
  const hasControls = items.some(takesInput);
  const labels = items.map(labelOf);
  const figures = new Figures(shapes, items);
  const listed = items.flatMap((item, index): Aim[] => {
    const targets = has(item, 'disabled') ? undefined : targetsOf(item, items, size);
    const { role, text, at } = item;
    const label = labels[index] as string;
    const hasTwin = labels.indexOf(label) !== labels.lastIndexOf(label) && role !== 'actor';
    const guess = takesInput(item) ? 0.8 : role === 'actor' ? 0.1 : hasControls ? 0.04 : 0.4;
    const id = hasTwin ? `${text} ${at}` : label;
    return targets ? [{ label, id, role, text, figure: figures.around(item), ...targets, guess }] : [];
  });

  const isApart = ({ x, y }: { x: number; y: number }): boolean =>
    items.every(
      ({ at, role }) => !at || role === 'actor' || Math.hypot(at[0] - x, at[1] - y) > APART_PIXELS,
    ) && figures.around({ at: [x, y] }) === undefined;
  const crowds = crowdsOf(positions.keys());
  const known = [...positions].flatMap(([name, [x = -1, y = -1, z]]): Aim[] => {
    const target = { x: Math.round(x) + INSIDE_PIXELS, y: Math.round(y) + INSIDE_PIXELS };
    const isInView = z === undefined && x > 0 && y > 0 && target.x < size.width && target.y < size.height;
    // A crowd counts as a few.
    const guess = (hasControls ? 0.03 : 0.3) / Math.max(1, (crowds.get(familyOf(name)) ?? 1) / 4);
    return isInView && isApart(target)
      ? [
          {
            label: isMoving(name) ? familyOf(name) : name,
            id: name,
            role: 'position',
            target,
            guess,
            isMoving: isMoving(name),
          },
        ]
      : [];
  });

  const remembered = points
    .filter(() => random.chance(KNOWN_POINTS / points.length))
    .map((point): Aim => ({ ...point, guess: 0.3, hasAnswered: true }));
  const anywhere = Array.from({ length: RANDOM_POINTS }, (): Aim => {
    const target = { x: random.below(size.width), y: random.below(size.height) };
    // In letters, as names that differ only in numbers are of one family.
    const label = `square ${LETTERS[(target.x >> 6) % 26]}${LETTERS[(target.y >> 6) % 26]}`;
    return { label, id: label, role: 'anywhere', target, guess: hasControls ? 0.03 : 0.15 };
  });
  return [
    ...listed,
    ...figures.bare.map((figure) => aimAt(figure, hasControls ? 0.03 : 0.15)),
    ...known.slice(0, MOST_POSITIONS),
    ...[...remembered, ...anywhere].filter(({ target }) => isApart(target as { x: number; y: number })),
  ];
}
