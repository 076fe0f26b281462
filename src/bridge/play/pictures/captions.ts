// Captions are drawn as squares, since a machine that runs tests often has no font.

import type { Point, Size } from '../driver.ts';

const CHARACTERS = '0123456789r';
/** For each character five rows of three squares, a row to an octal digit. */
const SHAPES = '75557 26227 71747 71717 55711 74717 74757 71122 75757 75717 00744';
const SQUARE = 2;

export const CAPTION_HEIGHT = 7 * SQUARE;
export const captionWidth = (text: string): number => (4 * text.length + 1) * SQUARE;

/** A number or a ref, in black on a coloured label whose top left corner is at the point. */
export function caption(text: string, { x, y }: Point, colour: string): string {
  const squares = [...text].flatMap((character, index) => {
    const start = CHARACTERS.indexOf(character) * 6;
    return [...SHAPES.slice(start, start + 5)].flatMap((row, down) =>
      [4, 2, 1].flatMap((bit, across) =>
        Number(row) & bit ? `M${1 + 4 * index + across} ${1 + down}h1v1h-1z` : [],
      ),
    );
  });
  const label = `<rect width="${4 * text.length + 1}" height="7" fill="${colour}"/>`;
  return `<g transform="translate(${Math.round(x)} ${Math.round(y)}) scale(${SQUARE})">${label}<path d="${squares.join('')}"/></g>`;
}

export const svgOf = ({ width, height }: Size, shapes: string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" shape-rendering="crispEdges">${shapes.join('')}</svg>`;
