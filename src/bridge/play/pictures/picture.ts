import type { Sharp } from 'sharp';
import { GabsError } from '../../../base/errors.ts';
import type { Pixels, Point, Size } from '../driver.ts';

const LONGEST_SIDE = 1280;
const LONGEST_SCALED_SIDE = 2560;

/** What a capture returns. Coordinates that come back from the agent are pixels of the plain picture. */
export interface Picture extends Size {
  /** A PNG in base64. */
  image: string;
}

export interface Framing {
  region?: Point & Size;
  scale?: number;
  /** An SVG to lay over it, given where a point of the plain picture ends up. */
  overlay?(place: (point: Point) => Point, size: Size): string;
}

/** The size of the picture of a screen, and the picture's pixels for each of the screen's. */
export function pictureSize({ width, height }: Size): Size & { scale: number } {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  return { width: scaled(width), height: scaled(height), scale };
}

export async function loadSharp(): Promise<typeof import('sharp').default> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  return sharp;
}

export const sizeOfPng = (png: Buffer): Size => ({
  width: png.readUInt32BE(16),
  height: png.readUInt32BE(20),
});

// Higher levels take several times as long and save about a tenth.
export const toBase64Png = async (image: Sharp): Promise<string> =>
  (await image.png({ compressionLevel: 2 }).toBuffer()).toString('base64');

function regionIn(plain: Size, { region = { x: 0, y: 0, ...plain } }: Framing): Point & Size {
  const width = Math.min(region.width, plain.width - region.x);
  const height = Math.min(region.height, plain.height - region.y);
  if (width >= 1 && height >= 1) return { ...region, width, height };
  const message = `That region is outside the picture, which is ${plain.width} by ${plain.height}.`;
  throw new GabsError('invalid_argument', message);
}

/** Makes a capture's result from a PNG or from pixels, scaled down if it is too large. */
export async function fitPicture(source: Buffer | Pixels, framing: Framing = {}): Promise<Picture> {
  const isPng = Buffer.isBuffer(source);
  const screen = isPng ? sizeOfPng(source) : { width: source.width, height: source.height };
  const { scale: shrink, ...plain } = pictureSize(screen);
  const { scale = 1, overlay } = framing;
  if (isPng && shrink === 1 && scale === 1 && !framing.region && !overlay)
    return { image: source.toString('base64'), ...plain };

  const region = regionIn(plain, framing);
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const size = { width: scaled(region.width), height: scaled(region.height) };
  if (Math.max(size.width, size.height) > LONGEST_SCALED_SIDE) {
    const message = `That would be ${size.width} by ${size.height} pixels, and a side may have ${LONGEST_SCALED_SIDE}. Give a smaller "scale", or a "region".`;
    throw new GabsError('invalid_argument', message);
  }

  const sharp = await loadSharp();
  let image = isPng ? sharp(source) : sharp(source.rgb, { raw: { ...screen, channels: 3 } });
  if (framing.region) {
    // From the screen's own pixels, which a large screen has more of than its picture.
    const [left, top] = [Math.floor(region.x / shrink), Math.floor(region.y / shrink)];
    const width = Math.min(screen.width - left, Math.ceil(region.width / shrink));
    image = image.extract({
      left,
      top,
      width,
      height: Math.min(screen.height - top, Math.ceil(region.height / shrink)),
    });
  }
  if (shrink !== 1 || scale !== 1)
    image = image.resize({ ...size, fit: 'fill', kernel: scale * shrink > 1 ? 'nearest' : 'lanczos3' });
  const place = ({ x, y }: Point): Point => ({ x: (x - region.x) * scale, y: (y - region.y) * scale });
  if (overlay) image = image.composite([{ input: Buffer.from(overlay(place, size)) }]);
  return { image: await toBase64Png(image), ...size };
}
