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
      .slice(0, MOST_MARKED)
      .reverse();

    const shapes = marked.flatMap((thing) => {
      const [x = 0, y = 0, width = 0, height = 0] = (thing.role === 'text' && thing.core) || thing.rect || [];
      const [from, to] = [place({ x, y }), place({ x: x + width, y: y + height })];
      if (to.x <= 0 || to.y <= 0 || from.x >= size.width || from.y >= size.height) return [];
      const colour = takesInput(thing) ? '#ffe600' : thing.role === 'actor' ? '#ff9de2' : '#7fe7ff';
      const corner = {
        x: Math.max(0, Math.min(to.x - 4, size.width - captionWidth(thing.ref))),
        y: Math.max(0, Math.min(from.y, size.height - CAPTION_HEIGHT)),
      };
      return [
        `<path d="M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z" fill="none" stroke="${colour}"/>`,
        caption(thing.ref, corner, colour),
      ];
    });
    return svgOf(size, shapes);
  };
