import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { CHROMIUM } from '../../bench/chromium.ts';
import { Trace } from '../../src/trace/trace.ts';
import { folderWith, hasLove, LOVE } from '../support/love.ts';
import { placeIn, temporaryRoot, viewing } from '../support/traces.ts';
import { createWorld, type Json, playing, ROOT } from '../support/world.ts';

const HOSTILE = '<img src=x onerror="document.title=1"></pre><script>document.title=1</script>';
const PICTURE = readFileSync(join(ROOT, 'docs/images/demo.png'));
const inBrowser = test.runIf(CHROMIUM || process.env.CI);
const soon = <T>(look: () => Promise<T>) => expect.poll(look, { timeout: 30_000 });

async function open(url: URL, options: Json = {}) {
  const browser = await chromium.launch({ executablePath: CHROMIUM ?? 'chromium', args: ['--disable-quic'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage(options);
  const problems: string[] = [];
  page.on(
    'request',
    (request) => new URL(request.url()).origin === url.origin || problems.push(request.url()),
  );
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /Content.Security/i.test(message.text()) && problems.push(message.text()));
  await page.goto(url.href);
  return { page, problems, text: (selector: string) => soon(() => page.locator(selector).innerText()) };
}

/** A picture, a click, a failure with its log, and then many calls. */
function writeStory() {
  const trace = new Trace(placeIn(temporaryRoot()));
  const start = Date.now();
  let count = 0;
  const add = (entry: Json, pictures?: Buffer[]) =>
    trace.add({ ...entry, at: start + 10 * ++count }, pictures);
  const call = (tool: string, more: object = {}, pictures?: Buffer[]) =>
    add({ type: 'call', ms: 5, caller: 'tester', tool, ...more }, pictures);

  call('screen/capture', {}, [PICTURE]);
  call('input/mouse', { arguments: { x: 120, y: 80 } });
  call('door/open', {
    arguments: { [HOSTILE]: 1 },
    result: { text: HOSTILE },
    failure: { code: 'game_error', message: HOSTILE },
  });
  add({ type: 'log', source: 'launch.log', lines: [`the key is missing ${HOSTILE}`] });
  add({ type: 'event', channel: 'door/rattled', payload: { id: 2n ** 60n } });
  for (let n = 0; n < 3000; n++)
    call('time/step', { result: { deep: { word: n === 1500 ? 'needle' : 'hay' } } });
  trace.close();
  return trace.folder as string;
}

inBrowser("it opens on the failure, with its picture and log, and shows a game's text as text", async () => {
  const { page, problems, text } = await open((await viewing(createWorld(), writeStory())).url);

  await text('.headline').toContain(HOSTILE);
  await text('[aria-label=Result]').toContain('document.title=1');
  await text('.moment').toMatch(/the key is missing <img.*door\/rattled.*1152921504606846976/s);
  await soon(() => page.locator('.stage img').evaluate((image: Json) => image.naturalWidth)).toBeGreaterThan(
    0,
  );
  expect([await page.title(), await page.locator('img[src=x]').count(), problems]).toEqual([
    'g · GABS',
    0,
    [],
  ]);
  expect(await page.getByRole('option').count()).toBeLessThan(100);
});

inBrowser('the keyboard moves, searches and finds failures, and a click is marked where it was', async () => {
  const { page, text } = await open((await viewing(createWorld(), writeStory())).url);
  await text('h2').toBe('door/open');

  await page.keyboard.press('ArrowUp');
  await text('h2').toBe('input/mouse');
  const spot = (await page.locator('.pointer .spot').boundingBox()) as Json;
  const box = (await page.locator('.stage img').boundingBox()) as Json;
  const [width, height] = [PICTURE.readUInt32BE(16), PICTURE.readUInt32BE(20)];
  const scale = Math.min(box.width / width, box.height / height);
  expect(spot.x + spot.width / 2).toBeCloseTo(box.x + box.width / 2 + (120 - width / 2) * scale, -0.5);
  expect(spot.y + spot.height / 2).toBeCloseTo(box.y + box.height / 2 + (80 - height / 2) * scale, -0.5);

  await page.keyboard.press('End');
  await text('[aria-selected=true]').toContain('time/step');
  await page.keyboard.press('f');
  await text('h2').toBe('door/open');

  await page.keyboard.press('/');
  await page.keyboard.type('NEEDLE');
  await soon(() => page.getByRole('option').count()).toBe(1);
  await page.keyboard.press('ArrowDown');
  await text('[aria-label=Result]').toContain('needle');
});

inBrowser('it fits a phone, and follows the system into the dark until told otherwise', async () => {
  const options = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' };
  const { page, text } = await open((await viewing(createWorld(), writeStory())).url, options);
  const red = () =>
    page.evaluate<number>('Number(/\\d+/.exec(getComputedStyle(document.body).backgroundColor))');
  await text('h2').toBe('door/open');

  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  expect(await red()).toBeLessThan(50);
  await page.getByLabel('Switch between light and dark').click();
  expect(await red()).toBeGreaterThan(200);
});

inBrowser('it follows a live game to its crash', async () => {
  const { ok, fails, world } = await playing();
  const { text } = await open((await viewing(world, 'g')).url);
  await text('.top').toContain('Live');

  await ok('count/up');
  await text('[aria-label=Result]').toContain('count: 1');
  await fails('proc/crash');
  await text('.headline').toContain('exited with code 3');
  await text('.moment').toContain('panic: index out of range');
  await text('.top').not.toContain('Live');
});

test.runIf((CHROMIUM && hasLove) || process.env.CI)(
  "it shows a game's window as it moves, while another plays it",
  async () => {
    const project = folderWith({
      'main.lua': 'function love.draw() love.graphics.clear(red or 0, 0, 0) end',
    });
    const world = createWorld({
      g: {
        target: LOVE,
        bridge: { type: 'love', project },
        window: true,
        display: 'virtual',
        env: { ALSOFT_DRIVERS: 'null' },
      },
    });
    const game = await (await import(pathToFileURL(join(ROOT, 'dist/library.js')).href)).launch('g', {
      configDir: world.dir,
    });
    onTestFinished(() => game.close());
    const { page } = await open((await viewing(world, 'g')).url);
    const red = () =>
      page.getByAltText("The game's window, live").evaluate((image: Json) => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        canvas.drawImage(image, 0, 0, 1, 1);
        const [value, , , alpha] = canvas.getImageData(0, 0, 1, 1).data;
        return alpha === 255 ? value : undefined;
      });

    await soon(red).toBe(0);
    await game.call('script/eval', { code: 'red = 1' });
    await soon(red).toBe(255);
    expect(world.claim().ownerPid).toBe(process.pid);
  },
);
