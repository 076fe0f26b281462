// Joins the pictures that an engine has kept into a moving one. Each file is a frame's number, then a PNG.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSharp, sizeOfPng } from '../bridge/play/pictures/picture.ts';

const NUMBER_BYTES = 12;
const PNG_ENDING = 'IEND';
const WIDEST = 640;
const STILL_MS = 50;
const LAST_STILL_MS = 1000;
/** A delay is 16 bits of milliseconds. */
const LONGEST_STILL_MS = 60_000;

export interface Film {
  bytes: Buffer;
  seconds: number;
  /** The frame of its first picture. An engine keeps only its last minute. */
  from: number;
}

interface Still {
  frame: number;
  png: Buffer;
}

/** The game may have ended as it wrote one. */
function stillsIn(folder: string): Still[] {
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name)))
    .filter((bytes) => bytes.subarray(-8, -4).toString() === PNG_ENDING)
    .map((bytes) => ({
      frame: Number(bytes.subarray(0, NUMBER_BYTES).toString()),
      png: bytes.subarray(NUMBER_BYTES),
    }))
    .sort((a, b) => a.frame - b.frame);
}

/** Of every launch in `folder`, or of its last `seconds` up to the frame `to`. Nothing if no frame was drawn. */
export async function joinFilm(
  folder: string,
  format: 'gif' | 'webp',
  { seconds = Number.POSITIVE_INFINITY, to = Number.POSITIVE_INFINITY } = {},
): Promise<Film | undefined> {
  const launches = readdirSync(folder).sort();
  const stills = launches
    .flatMap((launch) =>
      stillsIn(join(folder, launch)).filter(({ frame }) => frame <= to || launch !== launches.at(-1)),
    )
    .slice((-seconds * 1000) / STILL_MS);
  const [first, last] = [stills[0], stills.at(-1)];
  if (!first || !last) return undefined;

  const sharp = await loadSharp();
  const size = sizeOfPng(last.png);
  const width = Math.min(size.width, WIDEST);
  const height = Math.max(1, Math.round((size.height * width) / size.width));
  const pictures: Buffer[] = [];
  const delay: number[] = [];
  for (const [index, { png }] of stills.entries()) {
    const shownFor = delay.at(-1) ?? LONGEST_STILL_MS;
    if (shownFor < LONGEST_STILL_MS && stills[index - 1]?.png.equals(png))
      delay.splice(-1, 1, shownFor + STILL_MS);
    else {
      pictures.push(
        await sharp(png)
          .resize(width, height, { fit: 'contain' })
          .removeAlpha()
          .png({ compressionLevel: 1 })
          .toBuffer(),
      );
      delay.push(STILL_MS);
    }
  }
  delay.push((delay.pop() ?? 0) + LAST_STILL_MS);

  const joined =
    pictures.length > 1
      ? sharp(pictures, { join: { animated: true }, limitInputPixels: false })
      : sharp(pictures[0]);
  const encoded =
    format === 'gif' ? joined.gif({ delay, effort: 1, dither: 0 }) : joined.webp({ delay, effort: 1 });
  return { bytes: await encoded.toBuffer(), seconds: (stills.length * STILL_MS) / 1000, from: first.frame };
}
