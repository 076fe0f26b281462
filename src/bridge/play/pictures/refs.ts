import type { Rect } from '../driver.ts';
import { overlap } from '../look/rects.ts';
import { has, isSeen, type Sight, takesInput } from '../look/things.ts';
import { CAPTION_HEIGHT, caption, captionWidth, svgOf } from './captions.ts';
import type { Framing } from './picture.ts';

const MOST_MARKED = 150;

/** Draws a frame round each thing in view, with its ref. */
export const refsOverlay =
  ({ things }: Sight): NonNullable<Framing['overlay']> =>
  (place, size) => {
    const marked = things
      .filter((thing) => thing.rect && isSeen(thing) && !thing.isMerged && !has(thing, 'offscreen'))
      .sort((a, b) => Number(takesInput(b)) - Number(takesInput(a)))
      .slice(0, MOST_MARKED);

    const taken: Rect[] = [];
    const shapes = marked.flatMap((thing) => {
      const [x, y, wide, high] = (thing.open ?? thing.core ?? thing.rect) as Rect;
      const [from, to] = [place({ x, y }), place({ x: x + wide, y: y + high })];
      if (to.x <= 0 || to.y <= 0 || from.x >= size.width || from.y >= size.height) return [];
      const colour = takesInput(thing) ? '#ffe600' : thing.role === 'actor' ? '#ff9de2' : '#7fe7ff';
      const width = captionWidth(thing.ref);
      const corner = { x: Math.max(0, Math.min(from.x, size.width - width)), y: Math.max(0, from.y) };
      // Small things in a row would hide each other's refs.
      const placeOf = (): Rect => [corner.x, corner.y, width, CAPTION_HEIGHT];
      while (taken.some((other) => overlap(other, placeOf()))) corner.y += CAPTION_HEIGHT;
      taken.push(placeOf());
      return [
        `<path d="M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z" fill="none" stroke="${colour}"/>`,
        caption(thing.ref, corner, colour),
      ];
    });
    return svgOf(size, shapes);
  };
