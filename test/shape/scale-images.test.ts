import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fitPicture } from '../../src/bridge/play/pictures/picture.ts';
import { scaleImages } from '../../src/shape/scale-images.ts';

const noise = (width: number, height: number) => ({
  width,
  height,
  rgb: createHash('shake128', { outputLength: width * height * 3 }).digest(),
});
const capture = async (width: number, height: number) =>
  Buffer.from((await fitPicture(noise(width, height))).image, 'base64');
const metadata = (base64: string) => sharp(Buffer.from(base64, 'base64')).metadata();

test('a capture is at most 1280 on its long side, and is never enlarged', async () => {
  const tall = await sharp({ create: { width: 1080, height: 1920, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const { image, ...size } = await fitPicture(tall);
  expect(size).toEqual({ width: 720, height: 1280 });
  expect(await metadata(image)).toMatchObject({ format: 'png', ...size });
  expect(await fitPicture(noise(64, 48))).toMatchObject({ width: 64, height: 48 });
});

test('captures too heavy for a reply keep their size, and the earliest give way', async () => {
  const { images, warnings } = await scaleImages(Array(6).fill(await capture(1280, 1280)));
  expect(images.length).toBeGreaterThan(1);
  expect(warnings).toHaveLength(6 - images.length);
  expect(warnings.at(-1)).toMatch(/image 1 does not fit/);
  expect(images.map(({ data }) => data).join('').length).toBeLessThan(1_000_000);
  for (const { data, mimeType } of images) {
    expect(mimeType).toBe('image/jpeg');
    expect(await metadata(data)).toMatchObject({ width: 1280, height: 1280 });
  }
});

test('without sharp a small image arrives, and a large one is explained', async () => {
  const [small, large] = [await capture(64, 48), await capture(800, 600)];
  vi.doMock('sharp', () => Promise.reject(new Error('no binary')));
  onTestFinished(() => void vi.doUnmock('sharp'));

  expect(await scaleImages([large, small])).toEqual({
    images: [{ data: small.toString('base64'), mimeType: 'image/png' }],
    warnings: [expect.stringContaining('sharp cannot load')],
  });
});
