// What the shapes of a screen make up: a box round a text, or a thing of its own, such as a piece or an empty slot.

import type { Point, Rect } from '../../../../bridge/play/driver.ts';
import { areaOf, holds, middleOf } from '../../../../bridge/play/look/rects.ts';
import type { Item, SeenShape } from '../../../../bridge/play/look/things.ts';

/** In pixels. What is larger is scenery or a panel, and what stands on it is no part of it. */
const LARGEST = 240;
const SAME_MIDDLE = 8;
const MOST_FIGURES = 64;

export interface Figure {
  /** The same for two that look the same. It has no digits, since names that differ only in those are of one family. */
  look: string;
  form: string;
  /** Nothing for a grey. */
  hue?: string;
  rect: Rect;
  middle: Point;
}

const inLetters = (text: string): string =>
  text.replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)));

function figureOf({ kind, corners = 0, color, outline, rect }: SeenShape): Figure {
  const form = `${kind}${corners}`;
  const look = inLetters(`${outline ? 'open ' : ''}${form} ${color} ${rect[2] >> 2}x${rect[3] >> 2}`);
  return { look, form, hue: /^#(..)\1\1$/.test(color) ? undefined : color, rect, middle: middleOf(rect) };
}

const sharesMiddle = ({ middle: a }: Figure, { middle: b }: Figure): boolean =>
  Math.abs(a.x - b.x) < SAME_MIDDLE && Math.abs(a.y - b.y) < SAME_MIDDLE;

export class Figures {
  /** Those that have no item in them, and are no part of one that has. */
  readonly bare: Figure[];
  readonly #all: Figure[] = [];

  constructor(shapes: SeenShape[], items: Item[]) {
    const sized = shapes.filter(({ rect: [, , w, h] }) => w * h <= LARGEST ** 2);
    // Of a piece, its border and the square under it, the last that is filled stands for all.
    for (const shape of sized.reverse().sort((a, b) => Number(a.outline ?? 0) - Number(b.outline ?? 0))) {
      const figure = figureOf(shape);
      if (this.#all.length < MOST_FIGURES && !this.#all.some((other) => sharesMiddle(figure, other)))
        this.#all.push(figure);
    }
    this.#all.sort((a, b) => areaOf(a.rect) - areaOf(b.rect));
    const boxes = items.flatMap((item) => this.around(item) ?? []);
    this.bare = this.#all.filter(
      (one) => !boxes.some((box) => holds(box.rect, one.middle) && areaOf(one.rect) <= areaOf(box.rect)),
    );
  }

  /** The smallest. */
  around({ at }: Pick<Item, 'at'>): Figure | undefined {
    return at && this.#all.find(({ rect }) => holds(rect, { x: at[0], y: at[1] }));
  }
}
