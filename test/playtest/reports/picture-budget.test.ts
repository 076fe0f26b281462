import { createCipheriv } from 'node:crypto';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { fitPictures } from '../../../src/playtest/reports/picture-budget.ts';
import type { Json } from '../../support/world.ts';

test("a report's pictures are bounded, those of failures come first, and the cost is told", async () => {
  const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(750_000),
  );
  const png = await sharp(noise, { raw: { width: 500, height: 500, channels: 3 } })
    .png()
    .toBuffer();
  const image = { mimeType: 'image/png', data: png.toString('base64') };
  const passed = Array.from({ length: 20 }, () => ({ steps: [{ images: [image] }] }));
  const failed = { steps: [], failure: { pictures: [{ label: 'actual', image }] } };

  const { scenarios, reduced } = await fitPictures([...passed, failed] as Json);
  const types = scenarios.slice(0, 20).map(({ steps }) => steps[0].images[0].mimeType);
  expect(scenarios[20]).toEqual(failed);
  expect(types).toEqual([...Array(14).fill('image/png'), ...Array(6).fill('image/webp')]);
  expect(reduced).toContain('6 made smaller');
  expect(passed[19].steps[0].images).toEqual([image]);
});
