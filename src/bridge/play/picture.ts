const LONGEST_SIDE = 1280;

export interface Size {
  width: number;
  height: number;
}

/** What a capture returns. Coordinates that come back from the agent are pixels of this picture. */
export interface Picture extends Size {
  /** A PNG in base64. */
  image: string;
}

/** Three bytes a pixel, row by row from the top. */
export interface Pixels extends Size {
  rgb: Buffer;
}

/** The size of the picture of a screen, and the picture's pixels for each of the screen's. */
export function pictureSize({ width, height }: Size): Size & { scale: number } {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  return { width: scaled(width), height: scaled(height), scale };
}

/** Makes a capture's result from a PNG or from pixels, scaled down if it is too large. */
export async function fitPicture(source: Buffer | Pixels): Promise<Picture> {
  const isPng = Buffer.isBuffer(source);
  const size = isPng
    ? { width: source.readUInt32BE(16), height: source.readUInt32BE(20) }
    : { width: source.width, height: source.height };
  const { width, height, scale } = pictureSize(size);
  if (isPng && scale === 1) return { image: source.toString('base64'), width, height };

  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const whole = isPng ? sharp(source) : sharp(source.rgb, { raw: { ...size, channels: 3 } });
  const fitted = scale === 1 ? whole : whole.resize(width, height, { fit: 'fill' });
  // Higher levels take several times as long and save about a tenth.
  const png = await fitted.png({ compressionLevel: 2 }).toBuffer();
  return { image: png.toString('base64'), width, height };
}
