export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Changes in cells of this size that touch are one change. */
const CELL = 24;
const MOST_CHANGES = 50;

function joined(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

function pixelsOf(image: HTMLImageElement): Uint8ClampedArray {
  const { naturalWidth: width, naturalHeight: height } = image;
  const canvas = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  canvas.drawImage(image, 0, 0);
  return canvas.getImageData(0, 0, width, height).data;
}

/** Where a picture of differences has its marks, from the top. They are red, and all else in it is grey. */
export function changesIn(difference: HTMLImageElement): Box[] {
  const width = difference.naturalWidth;
  const pixels = pixelsOf(difference);
  // A spare column keeps the two edges from being neighbours.
  const columns = Math.ceil(width / CELL) + 1;

  const cells = new Map<number, Box>();
  for (let at = 0; at < pixels.length; at += 4) {
    if ((pixels[at] as number) - (pixels[at + 2] as number) < 128) continue;
    const pixel = { x: (at / 4) % width, y: Math.floor(at / 4 / width), width: 1, height: 1 };
    const cell = Math.floor(pixel.y / CELL) * columns + Math.floor(pixel.x / CELL);
    cells.set(cell, joined(cells.get(cell) ?? pixel, pixel));
  }

  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const changes: Box[] = [];
  for (const first of cells.keys()) {
    const group = new Set([first]);
    for (const cell of group) for (const step of around) if (cells.has(cell + step)) group.add(cell + step);
    changes.push([...group].map((cell) => cells.get(cell) as Box).reduce(joined));
    for (const cell of group) cells.delete(cell);
  }
  return changes.length > MOST_CHANGES ? [changes.reduce(joined)] : changes;
}
