import type { Bitmap, Rectangle } from './window.ts';

/** Changes the bitmap in place. The areas must lie within it. */
export function blackOut(bitmap: Bitmap, areas: Rectangle[]): Bitmap {
  for (const { x, y, width, height } of areas) {
    for (let row = y; row < y + height; row++) {
      const start = (row * bitmap.width + x) * 4;
      bitmap.bgrx.fill(0, start, start + width * 4);
    }
  }
  return bitmap;
}

export function toRgb({ width, height, bgrx }: Bitmap): Buffer {
  const rgb = Buffer.allocUnsafe(width * height * 3);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = bgrx[from + 2] as number;
    rgb[to + 1] = bgrx[from + 1] as number;
    rgb[to + 2] = bgrx[from] as number;
  }
  return rgb;
}
