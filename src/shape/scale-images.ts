import { messageOf } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { formatOf } from './find-images.ts';

export interface Image {
  /** Base64. */
  data: string;
  mimeType: string;
}

/** Models see no more detail than this. */
const LONGEST_SIDE = 1568;
/** A capture is at most this large, and keeps its size, since the agent clicks by its pixels. */
const CAPTURE_SIDE = 1280;
const QUALITIES = [80, 60, 40, 20, 10];
const MAX_PIXELS = 100_000_000;
const MAX_IMAGES = 20;
/** Left for the reply's text, under a client's cap on the whole. */
const RESERVED_BYTES = 25_000;

const bytesIn = (base64Length: number): number => Math.floor((base64Length * 3) / 4) - 3;

/** Makes the images fit one reply together. One that cannot be shown becomes a warning. */
export async function scaleImages(sources: Buffer[]): Promise<{ images: Image[]; warnings: string[] }> {
  const shown = sources.slice(-MAX_IMAGES);
  const images: Image[] = [];
  const warnings =
    sources.length > shown.length
      ? [`Only the last ${MAX_IMAGES} of ${sources.length} images are attached.`]
      : [];
  let left = LIMITS.imageBase64Bytes - RESERVED_BYTES;

  // The latest matters most, so it is served first.
  for (const [index, source] of [...shown.entries()].reverse()) {
    try {
      const bytes = await shrink(source, bytesIn(left / (index + 1)));
      if (bytes.length > bytesIn(left)) throw new Error(`image ${index + 1} does not fit beside later ones.`);
      const data = bytes.toString('base64');
      left -= data.length;
      images.unshift({ data, mimeType: `image/${formatOf(bytes)}` });
    } catch (error) {
      warnings.push(`An image could not be attached: ${messageOf(error)}`);
    }
  }
  return { images, warnings };
}

/** The image within `maxBytes`, or as near to that as it may come. */
async function shrink(source: Buffer, maxBytes: number): Promise<Buffer> {
  const format = formatOf(source);
  if (!format) throw new Error('it is not PNG, JPEG, GIF or WebP.');

  const sharp = await import('sharp').then(
    (loaded) => loaded.default,
    (error: unknown) => {
      if (source.length <= maxBytes) return undefined;
      const cause = messageOf(error).split('\n')[0];
      throw new Error(`it is too large, and sharp cannot load to shrink it (${cause}). Install GABS again.`);
    },
  );
  if (!sharp) return source;
  sharp.cache(false);
  const open = (): ReturnType<typeof sharp> => sharp(source, { limitInputPixels: MAX_PIXELS });

  const { width, height } = await open().metadata();
  const longest = Math.max(width, height);
  if (source.length <= maxBytes && longest <= LONGEST_SIDE) {
    // A damaged image would make the model's API refuse the whole conversation.
    await open().resize(8, 8).raw().toBuffer();
    return source;
  }

  if (longest <= CAPTURE_SIDE) {
    let bytes = source;
    for (const quality of QUALITIES)
      if (bytes.length > maxBytes) bytes = await open().jpeg({ quality, optimiseCoding: false }).toBuffer();
    return bytes;
  }

  let side = Math.min(LONGEST_SIDE, longest);
  for (let lossless = format === 'png'; ; lossless = false) {
    const resized = open().resize(side, side, { fit: 'inside' });
    const bytes = await (lossless ? resized.png() : resized.jpeg({ quality: 80 })).toBuffer();
    if (bytes.length <= maxBytes || side <= 16) return bytes;
    if (!lossless) side = Math.floor(side * Math.min(0.9, Math.sqrt(maxBytes / bytes.length)));
  }
}
