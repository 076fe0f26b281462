import { cutText } from '../../../base/cut-text.ts';
import type { Drawing, Drawn, Point, Rect, Role, Shape, State } from '../driver.ts';
import { areaOf, Grid, middleOf, uncovered } from './rects.ts';

/** A control takes the texts of its labels only if it is small and has few. */
const MOST_LABELS = 6;
const MOST_PIECES = 16;

export interface Thing extends Drawn {
  ref: string;
  role: Role;
  /** Its place in the order of drawing. */
  order: number;
  /** Its own text, or else that of its labels. */
  label?: string;
  /** It is a label whose text stands with its owner. */
  isMerged?: boolean;
  /** The largest part of it that nothing hides. */
  open?: Rect;
  /** Set if nothing of it can be seen. */
  coveredBy?: Drawn;
}

/** What a caller is shown of a thing. */
export interface Item {
  ref: string;
  role: Role;
  text?: string;
  name?: string;
  at?: [number, number];
  state?: State[];
  value?: string | number;
}

/** What a caller is shown of a shape. Its `rect` is the largest part that nothing hides. */
export type SeenShape = Shape & { rect: Rect };

export type Sight = Omit<Drawing, 'items'> & { things: Thing[]; shapes: SeenShape[] };

export const takesInput = ({ role }: Drawn): boolean =>
  role !== undefined && role !== 'text' && role !== 'actor';
export const has = ({ state }: Drawn, wanted: State): boolean => state?.includes(wanted) ?? false;
export const isSeen = ({ coveredBy, clipped }: Thing): boolean => !coveredBy && !clipped;

function findCovers(items: Drawn[]): Pick<Sight, 'things' | 'shapes'> {
  const covers = new Grid<Drawn>();
  const things: Thing[] = [];
  const shapes: SeenShape[] = [];

  for (let order = items.length - 1; order >= 0; order--) {
    const item = items[order] as Drawn;
    const isInView = item.rect && !item.clipped && !has(item, 'offscreen');
    if (item.role) {
      const thing = { ...item, order, label: item.text } as Thing;
      things.push(thing);
      if (isInView) Object.assign(thing, coverOf(item, covers));
    } else if (item.shape && item.rect) {
      const { coveredBy, open = item.rect } = coverOf(item, covers);
      if (!coveredBy) shapes.push({ ...item.shape, rect: open });
    }
    if (isInView && item.opaque) covers.add(item.rect as Rect, item);
  }
  return { things: things.reverse(), shapes: shapes.reverse() };
}

function coverOf({ core, rect, ref }: Drawn, covers: Grid<Drawn>): Pick<Thing, 'coveredBy' | 'open'> {
  const whole = (core ?? rect) as Rect;
  let left = [whole];
  for (const other of covers.near(whole)) {
    // A control's own artwork does not hide it.
    if ((ref && other.owner === ref) || left.length > MOST_PIECES) continue;
    left = left.flatMap((piece) => uncovered(piece, other.rect as Rect));
    if (left.length === 0) return { coveredBy: other };
  }
  return left[0] === whole ? {} : { open: left.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a)) };
}

function mergeLabels(things: Thing[], screenArea: number): void {
  const labels = new Map<string, Thing[]>();
  for (const thing of things) {
    if (!thing.owner || thing.role !== 'text' || !thing.text || !isSeen(thing)) continue;
    if (!labels.has(thing.owner)) labels.set(thing.owner, []);
    labels.get(thing.owner)?.push(thing);
  }

  for (const owner of labels.size > 0 ? things : []) {
    const own = labels.get(owner.ref) ?? [];
    if (owner.text || own.length === 0 || own.length > MOST_LABELS) continue;
    if (!owner.rect || areaOf(owner.rect) > screenArea / 3 || !isSeen(owner)) continue;
    owner.label = own.map(({ text }) => text?.trim()).join(' | ');
    for (const label of own) label.isMerged = true;
  }
}

export function sightOf({ items, ...rest }: Drawing): Sight {
  const { things, shapes } = findCovers(items);
  mergeLabels(things, rest.width * rest.height);
  return { ...rest, things, shapes };
}

/** Where a click would land. */
export function placeOf({ open, rect, core, role }: Thing): Point | undefined {
  const area = open ?? (role === 'text' ? rect : (core ?? rect));
  return area && middleOf(area);
}

export function itemOf(thing: Thing, longestText: number): Item {
  const { ref, role, label, name, state, value } = thing;
  const place = placeOf(thing);
  const cut = (text: string): string => (text.length > longestText ? `${cutText(text, longestText)}…` : text);
  return {
    ref,
    role,
    ...(label && { text: cut(label) }),
    ...(name && (!label || role === 'field' || role === 'option') && { name: cut(name) }),
    ...(place && { at: [place.x, place.y] }),
    ...(state?.length && { state }),
    ...(value !== undefined && { value: typeof value === 'string' ? cut(value) : value }),
  };
}

/** Enough to tell which thing it is. */
export function briefly(thing: Thing): Pick<Item, 'ref' | 'text' | 'name'> {
  const { ref, text, name } = itemOf(thing, 50);
  return { ref, ...(text ? { text } : { name }) };
}
