import type { Point, Rect } from '../driver.ts';

export const areaOf = ([, , width, height]: Rect): number => width * height;

export const middleOf = ([x, y, width, height]: Rect): Point => ({
  x: Math.floor(x + width / 2),
  y: Math.floor(y + height / 2),
});

export const holds = ([left, top, width, height]: Rect, { x, y }: Point): boolean =>
  x >= left && x < left + width && y >= top && y < top + height;

export const overlap = (a: Rect, b: Rect): boolean =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

export function around(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [x, y, Math.max(a[0] + a[2], b[0] + b[2]) - x, Math.max(a[1] + a[3], b[1] + b[3]) - y];
}

/** What `cover` leaves of `rect`, apart from slivers that could show nothing. */
export function uncovered(rect: Rect, cover: Rect): Rect[] {
  if (!overlap(rect, cover)) return [rect];
  const [x, y, width, height] = rect;
  const [top, bottom] = [Math.max(y, cover[1]), Math.min(y + height, cover[1] + cover[3])];
  const right = cover[0] + cover[2];
  const pieces: Rect[] = [
    [x, y, width, top - y],
    [x, bottom, width, y + height - bottom],
    [x, top, cover[0] - x, bottom - top],
    [right, top, x + width - right, bottom - top],
  ];
  return pieces.filter((piece) => piece[2] > 1 && piece[3] > 1);
}

const CELL = 64;

/** Finds the entries near a rectangle without trying them all. */
export class Grid<Entry> {
  readonly #cells = new Map<number, Entry[]>();

  add(rect: Rect, entry: Entry): void {
    for (const key of cellsOf(rect)) {
      const cell = this.#cells.get(key);
      if (cell) cell.push(entry);
      else this.#cells.set(key, [entry]);
    }
  }

  near(rect: Rect): Entry[] {
    if (this.#cells.size === 0) return [];
    return [...new Set(cellsOf(rect).flatMap((key) => this.#cells.get(key) ?? []))];
  }
}

function cellsOf([x, y, width, height]: Rect): number[] {
  const cell = (pixel: number): number => Math.max(0, Math.min(31, Math.floor(pixel / CELL)));
  const keys: number[] = [];
  for (let row = cell(y); row <= cell(y + height); row++)
    for (let column = cell(x); column <= cell(x + width); column++) keys.push(row * 32 + column);
  return keys;
}
