import type { Ran } from '../driver.ts';
import { caption, svgOf } from './captions.ts';
import { loadSharp, pictureSize, sizeOfPng, toBase64Png } from './picture.ts';

const GAP = 4;

const spread = (count: number, last: number): number[] => [
  ...new Set(Array.from({ length: count }, (_, index) => Math.ceil(((index + 1) * last) / count))),
];

/** After which frames to take a picture. A stretch that may end early gets enough for wherever it ends. */
export function filmFrames(count: number, frames: number, mayEndEarly: boolean): number[] {
  if (!mayEndEarly) return spread(count, frames);
  const taken: number[] = [];
  for (let frame = 1; frame <= frames; frame += 2 ** Math.max(0, Math.floor(Math.log2(frame / count))))
    taken.push(frame);
  return taken;
}

/** One image of `count` of the pictures, evenly spaced in time, each marked with its frame. */
export async function filmOf(
  pictures: NonNullable<Ran['film']>,
  count: number,
  began: number,
): Promise<{ image: string; frames: number[] } | undefined> {
  const last = pictures.at(-1);
  if (!last) return undefined;
  const left = [...pictures];
  const chosen = spread(count, last.frame - began)
    .reverse()
    .flatMap((wanted) => {
      const distances = left.map(({ frame }) => Math.abs(frame - began - wanted));
      return left.splice(distances.indexOf(Math.min(...distances)), 1);
    })
    .sort((a, b) => a.frame - b.frame);

  const columns = Math.ceil(Math.sqrt(chosen.length));
  const rows = Math.ceil(chosen.length / columns);
  const one = sizeOfPng(Buffer.from(last.image, 'base64'));
  const whole = pictureSize({ width: (one.width + GAP) * columns, height: (one.height + GAP) * rows });
  const step = { x: Math.floor(whole.width / columns), y: Math.floor(whole.height / rows) };
  const size = { width: step.x * columns - GAP, height: step.y * rows - GAP };
  const cornerOf = (index: number): { x: number; y: number } => ({
    x: (index % columns) * step.x,
    y: Math.floor(index / columns) * step.y,
  });

  const sharp = await loadSharp();
  const cells = await Promise.all(
    chosen.map(async ({ image }, index) => ({
      input: await sharp(Buffer.from(image, 'base64'))
        .removeAlpha()
        .resize(step.x - GAP, step.y - GAP, { fit: 'fill' })
        .png({ compressionLevel: 0 })
        .toBuffer(),
      left: cornerOf(index).x,
      top: cornerOf(index).y,
    })),
  );
  const captions = chosen.map(({ frame }, index) => caption(String(frame), cornerOf(index), '#ffe600'));
  const sheet = sharp({ create: { ...size, channels: 3, background: '#fff' } }).composite([
    ...cells,
    { input: Buffer.from(svgOf(size, captions)), left: 0, top: 0 },
  ]);
  return { image: await toBase64Png(sheet), frames: chosen.map(({ frame }) => frame) };
}
