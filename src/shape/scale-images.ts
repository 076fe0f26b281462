import { messageOf } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';

export interface Image {
  /** Base64. */
  data: string;
  mimeType: string;
}

/** Models see no more detail than this. */
const LONGEST_SIDE = 1568;
const MAX_PIXELS = 100_000_000;
const MAX_IMAGES = 20;
/** Left for the reply's text, under a client's cap on the whole. */
const RESERVED_BYTES = 25_000;

/** Scales the images so that together they fit one reply. One that cannot be shown becomes a warning. */
export async function scaleImages(sources: Buffer[]): Promise<{ images: Image[]; warnings: string[] }> {
  const shown = sources.slice(-MAX_IMAGES);
  const images: Image[] = [];
  const warnings =
    sources.length > shown.length
      ? [`Only the last ${MAX_IMAGES} of ${sources.length} images are attached.`]
      : [];
  let left = LIMITS.imageBase64Bytes - RESERVED_BYTES;

  for (const [index, source] of shown.entries()) {
    try {
      const image = await scale(source, Math.floor(((left / (shown.length - index)) * 3) / 4) - 3);
      left -= image.data.length;
      images.push(image);
    } catch (error) {
      warnings.push(`An image could not be attached: ${messageOf(error)}`);
    }
  }
  return { images, warnings };
}

async function scale(source: Buffer, maxBytes: number): Promise<Image> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const open = (): ReturnType<typeof sharp> => sharp(source, { limitInputPixels: MAX_PIXELS });
  const encoded = (bytes: Buffer, format: string): Image => ({
    data: bytes.toString('base64'),
    mimeType: `image/${format}`,
  });

  const { format, width, height } = await open().metadata();
  if (!['png', 'jpeg', 'gif', 'webp'].includes(format))
    throw new Error(`it is ${format}, not PNG, JPEG, GIF or WebP.`);

  let side = Math.min(LONGEST_SIDE, Math.max(width, height));
  if (source.length <= maxBytes && side === Math.max(width, height)) {
    // A damaged image would make the model's API refuse the whole conversation.
    await open().resize(8, 8).raw().toBuffer();
    return encoded(source, format);
  }

  for (let lossless = format === 'png'; ; lossless = false) {
    const resized = open().resize(side, side, { fit: 'inside' });
    const bytes = await (lossless ? resized.png() : resized.jpeg({ quality: 80 })).toBuffer();
    if (bytes.length <= maxBytes || side <= 16) return encoded(bytes, lossless ? 'png' : 'jpeg');
    if (!lossless) side = Math.floor(side * Math.min(0.9, Math.sqrt(maxBytes / bytes.length)));
  }
}
