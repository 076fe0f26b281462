import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GabsError, messageOf } from '../base/errors.ts';
import { writeWhole } from '../config/write.ts';
import { type Rectangle, readSnapshot } from '../steps/snapshot-input.ts';

export interface SnapshotOptions {
  /** The share of the compared pixels that may differ. Default 0. */
  maxDiffRatio?: number;
  /** Parts of the picture that are not compared. */
  mask?: Rectangle[];
  /** Write a baseline that is missing or differs, and call that a pass. */
  update?: boolean;
}

export interface SnapshotOutcome {
  /** `missing`: there was no baseline, and the picture has been written as one. It is a failure, like `differs`. */
  status: 'matches' | 'updated' | 'missing' | 'differs';
  message: string;
  /** PNGs. Pictures of different sizes have no `difference`. */
  pictures: { expected?: Buffer; actual: Buffer; difference?: Buffer };
}

/** On pixelmatch's scale. Renderers differ by a level or two of 255, and this is about five. */
const VISIBLE_CHANGE = 0.02;

interface Pixels {
  data: Buffer;
  width: number;
  height: number;
}

/** Where the baseline `name` of a scenario or test file is kept. Throws if that is no name for a file. */
export const baselinePath = (file: string, name: string): string =>
  join(`${file}-snapshots`, `${readSnapshot(name).name}.png`);

const loadSharp = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

async function decode(image: Buffer, complaint: (cause: string) => GabsError): Promise<Pixels> {
  const sharp = await loadSharp();
  try {
    const { data, info } = await sharp(image)
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height };
  } catch (error) {
    throw complaint(messageOf(error).split('\n')[0] ?? '');
  }
}

async function encode({ data, width, height }: Pixels): Promise<Buffer> {
  return (await loadSharp())(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
}

function maskOf(rectangles: Rectangle[], { width, height }: Pixels): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (const { x, y, ...size } of rectangles) {
    for (let row = y; row < Math.min(height, y + size.height); row++)
      mask.fill(1, row * width + x, row * width + Math.min(width, x + size.width));
  }
  return mask;
}

async function findDifference(
  expected: Pixels,
  actual: Pixels,
  { maxDiffRatio = 0, mask = [] }: SnapshotOptions,
): Promise<{ how: string; difference?: Buffer } | undefined> {
  const { width, height } = actual;
  if (expected.width !== width || expected.height !== height)
    return { how: `it is ${width}×${height}, not ${expected.width}×${expected.height}` };

  const ignoreMask = maskOf(mask, actual);
  const compared = ignoreMask.reduce((count, isMasked) => count - isMasked, ignoreMask.length);
  if (compared === 0)
    throw new GabsError(
      'invalid_argument',
      'The mask covers the whole picture, so nothing would be compared.',
    );

  const { default: pixelmatch } = await import('pixelmatch');
  const data = Buffer.alloc(actual.data.length);
  // In pixel art, what looks like anti-aliasing is the picture itself.
  const differing = pixelmatch(expected.data, actual.data, data, width, height, {
    threshold: VISIBLE_CHANGE,
    includeAA: true,
    ignoreMask,
  });
  if (differing / compared <= maxDiffRatio) return undefined;

  const ratio = Number((differing / compared).toPrecision(2));
  return {
    how: `${differing} of ${compared} pixels differ (a ratio of ${ratio}, where ${maxDiffRatio} is allowed)`,
    difference: await encode({ data, width, height }),
  };
}

/** Compares `image` with the baseline at `path`. Throws if either cannot be read as a picture. */
export async function matchSnapshot(
  image: Buffer,
  path: string,
  options: SnapshotOptions = {},
): Promise<SnapshotOutcome> {
  const pixels = await decode(
    image,
    (cause) => new GabsError('game_error', `The game's picture is damaged (${cause}).`),
  );
  const actual = await encode(pixels);
  const write = (status: 'updated' | 'missing', message: string): SnapshotOutcome => {
    mkdirSync(dirname(path), { recursive: true });
    writeWhole(path, actual, { durable: true, keepMode: true, mode: 0o666 });
    return { status, message, pictures: { actual } };
  };

  if (!existsSync(path)) {
    const message = `There was no baseline, so ${path} has been written. Look at it, and commit it if it is right.`;
    return write(options.update ? 'updated' : 'missing', message);
  }

  const expected = readFileSync(path);
  const broken = (cause: string): GabsError =>
    new GabsError(
      'file_error',
      `The baseline ${path} is not a readable picture (${cause}). Restore it (with Git LFS: git lfs pull), or update the snapshots.`,
    );
  const baseline = await decode(expected, broken).catch((error: unknown) => {
    if (!options.update) throw error;
  });
  const found = baseline && (await findDifference(baseline, pixels, options));
  if (baseline && !found)
    return { status: 'matches', message: `The picture matches ${path}.`, pictures: { expected, actual } };
  if (options.update) return write('updated', `The baseline ${path} has been updated.`);

  return {
    status: 'differs',
    message: `The picture does not match ${path}: ${found?.how}.`,
    pictures: { expected, actual, difference: found?.difference },
  };
}
