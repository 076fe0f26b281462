import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { CHROMIUM } from '../../bench/chromium.ts';
import type { Json } from './world.ts';

export const HOSTILE = '<img src=x onerror="document.title=1"></pre><script>document.title=1</script>';
export const PHONE = { width: 360, height: 740 };
export const inBrowser = test.runIf(CHROMIUM || process.env.CI);
export const soon = <T>(look: () => Promise<T>) => expect.poll(look, { timeout: 30_000 });

let launched: Promise<Browser> | undefined;
afterAll(async () => (await launched)?.close());

/** A page in the one browser of this file. `problems` gets its errors, and whatever it fetches from elsewhere. */
export async function open(url: URL, options: Json = {}) {
  launched ??= chromium.launch({ executablePath: CHROMIUM ?? 'chromium', args: ['--disable-quic'] });
  const page = await (await launched).newPage(options);
  onTestFinished(() => page.close());
  const problems: string[] = [];
  const isOwn = (address: string) =>
    address.startsWith(url.protocol === 'file:' ? url.href : `${url.origin}/`);
  page.on('request', (request) => {
    const address = request.url().replace(/^blob:/, '');
    if (!address.startsWith('data:') && !isOwn(address)) problems.push(address);
  });
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /Content.Security/i.test(message.text()) && problems.push(message.text()));
  await page.goto(url.href);
  return {
    page,
    problems,
    text: (selector: string) => soon(() => page.locator(selector).innerText()),
    texts: (selector: string) => soon(() => page.locator(`${selector}:visible`).allInnerTexts()),
    press: (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click(),
  };
}

/** Each text whose contrast with what lies behind it is under 4.5, by WCAG's formula, in light and in dark. */
export async function faintTexts(page: Page): Promise<string[]> {
  const found: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const ratios = await page.evaluate(() => {
      const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      const luminance = (colours: string[]) => {
        for (const colour of ['#fff', ...colours]) {
          canvas.fillStyle = colour;
          canvas.fillRect(0, 0, 1, 1);
        }
        const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
          .map((level) => level / 255)
          .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      return [...document.querySelectorAll('body *:not(:disabled)')].flatMap((element: Json) => {
        const own = [...element.childNodes].map((node) => (node.nodeType === 3 ? node.data : '')).join('');
        const words = (element.placeholder || own).trim();
        if (!words || !element.checkVisibility()) return [];
        const behind: string[] = [];
        let opacity = 1;
        for (let at = element; at; at = at.parentElement) {
          behind.unshift(getComputedStyle(at).backgroundColor);
          opacity *= Number(getComputedStyle(at).opacity);
        }
        const { color } = getComputedStyle(element, element.placeholder ? '::placeholder' : null);
        const [text, back] = [
          luminance([...behind, `color-mix(in srgb, ${color} ${opacity * 100}%, transparent)`]),
          luminance(behind),
        ];
        return { words, ratio: Math.max(text / back, back / text) };
      });
    });
    expect(ratios.length).toBeGreaterThan(10);
    for (const { words, ratio } of ratios)
      if (ratio < 4.5) found.push(`${colorScheme}: ${ratio.toFixed(2)} ${words}`);
  }
  return found;
}

/** A blue picture with one green pixel. */
export function dotAt(x: number, y: number, width = 640, height = 360): Promise<Buffer> {
  const pixels = Buffer.alloc(width * height * 3, Buffer.of(0, 0, 255));
  pixels.set([0, 255, 0], (y * width + x) * 3);
  return sharp(pixels, { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();
}

/** Where the screen shows exactly this colour within an element, and in how many pixels. */
export async function patchOf(element: Locator, colour: number[]) {
  const { data, info } = await sharp(await element.screenshot())
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const found: number[] = [];
  for (let at = 0; at < data.length; at += 3)
    if (data[at] === colour[0] && data[at + 1] === colour[1] && data[at + 2] === colour[2])
      found.push(at / 3);
  return { x: found[0] % info.width, pixels: found.length };
}
