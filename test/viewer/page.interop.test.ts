import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { CHROMIUM } from '../../bench/chromium.ts';
import { Trace } from '../../src/trace/trace.ts';
import { dotAt, faintTexts, HOSTILE, inBrowser, open, PHONE, patchOf, soon } from '../support/browser.ts';
import { folderWith, hasLove, LOVE } from '../support/love.ts';
import { createSuite } from '../support/scenarios.ts';
import { placeIn, temporaryRoot, traced, viewing } from '../support/traces.ts';
import { createWorld, type Json, mod, playing, ROOT } from '../support/world.ts';

const GREEN = [0, 255, 0];
const PICTURE = await dotAt(120, 80);

const choose = (page: Page, name: string | RegExp) =>
  page.getByRole('listbox').getByRole('option', { name }).last().click();
const marked = (page: Page) =>
  soon(() => page.evaluate<string[]>('[...(CSS.highlights.get("found") ?? [])].map(String)'));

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
  for (let n = 0; n < 200; n++) add({ type: 'log', source: 'launch.log', lines: [`early ${n}`] });
  call('door/open', {
    arguments: { [HOSTILE]: 1 },
    result: { text: HOSTILE },
    failure: { code: 'game_error', message: HOSTILE },
  });
  add({ type: 'log', source: 'launch.log', lines: [`the key is missing ${HOSTILE}`] });
  add({ type: 'event', channel: 'door/rattled', payload: { id: 2n ** 60n } });
  for (let n = 0; n < 3000; n++)
    call('time/step', {
      result: { n, pad: Array(60).fill('some hay'), kind: n % 1000 === 500 ? 'steel' : 'iron, not steel' },
    });
  for (let n = 0; n < 200; n++) add({ type: 'log', source: 'launch.log', lines: [`late ${n}`] });
  trace.close();
  return trace.folder as string;
}

inBrowser(
  'it opens on the failure, shows text as text, and is steered by keys, filters and a search',
  async () => {
    const { page, problems, text, press } = await open((await viewing(createWorld(), writeStory())).url);

    await text('.headline').toContain(HOSTILE);
    await text('[aria-label=Result]').toContain('document.title=1');
    await text('.moment').toMatch(/the key is missing <img.*door\/rattled.*1152921504606846976/s);
    expect([await page.title(), await page.locator('img[src=x]').count()]).toEqual(['g · GABS', 0]);
    expect(await page.getByRole('option').count()).toBeLessThan(100);
    expect(await faintTexts(page)).toEqual([]);

    await press(/^Logs/);
    await text('.list').toMatch(/early 199.*the key is missing.*late 0/s);
    await press(/^Calls/);

    await page.keyboard.press('ArrowUp');
    await text('h2').toBe('input/mouse');
    const spot = (await page.locator('.pointer .spot').boundingBox()) as Json;
    const box = (await page.locator('.picture svg').boundingBox()) as Json;
    expect(spot.x + spot.width / 2).toBeCloseTo(box.x + (box.width * 120) / 640, -0.5);
    expect(spot.y + spot.height / 2).toBeCloseTo(box.y + (box.height * 80) / 360, -0.5);

    await page.keyboard.press('End');
    await text('[aria-selected=true]').toContain('time/step');
    await page.keyboard.press('f');
    await text('h2').toBe('door/open');

    await page.keyboard.press('/');
    await page.keyboard.type('KIND: steel\n');
    await text('[aria-label=Result]').toContain('n: 500,');
    expect(await page.getByRole('option').count()).toBe(3);
    await marked(page).toEqual(['kind: "steel']);
    expect(
      await page.locator('[aria-label=Result] .value').evaluate((value) => value.scrollTop),
    ).toBeGreaterThan(0);
    await page.keyboard.press('Enter');
    await text('[aria-label=Result]').toContain('n: 1500,');

    const red = () =>
      page.evaluate<number>('Number(/\\d+/.exec(getComputedStyle(document.body).backgroundColor))');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await red()).toBeLessThan(50);
    await press('Switch between light and dark');
    expect(await red()).toBeGreaterThan(200);
    expect(problems).toEqual([]);
  },
);

inBrowser(
  "a test's trace opens under its name on its first failure, and a snapshot on its pictures",
  async () => {
    const suite = createSuite({ g: mod() });
    const picture = {
      tool: 'file/base64',
      arguments: { from: suite.write('now.png', await dotAt(121, 80)) },
    };
    suite.write('moved.yaml-snapshots/dot.png', PICTURE);
    const wrong = { tool: 'count/up', expect: { count: 2 } };
    await suite.run({
      fine: [picture],
      first: [{ ...picture, snapshot: 'dot' }],
      moved: [{ ...picture, snapshot: 'dot' }],
      twice: { steps: [wrong], teardown: [{ tool: 'proc/crash' }] },
      once: { name: 'It counts to two', steps: [wrong] },
    });
    const { page, problems, text, press } = await open((await viewing(suite, 'g')).url);
    const launch = (index: number) => page.getByLabel('Trace').selectOption({ index });
    const year = new Date().getFullYear();

    await text('.top h1').toBe('It counts to two');
    await text('.top .is-failed').toBe('1 failure');
    await soon(() => page.locator('select option').allTextContents()).toEqual(
      ['✗ It counts to two', '✗ twice', '✗ moved', '✗ first', 'fine'].map((name) =>
        expect.stringMatching(new RegExp(`^${name} · .*${year}`)),
      ),
    );

    await launch(1);
    await text('.top').toMatch(/twice.*2 failures/s);
    await text('.headline').toContain('Expected 2 at /count');

    await launch(2);
    await press('Zoom to the change');
    await press('Flip');
    const scroller = page.locator('.scroller');
    await press('Enlarge');
    const actual = await patchOf(scroller, GREEN);
    await press('Flip');
    const expected = await patchOf(scroller, GREEN);
    expect([actual.pixels, expected.pixels, actual.x - expected.x]).toEqual([64, 64, 8]);
    await press('Enlarge');
    expect(await faintTexts(page)).toEqual([]);

    await launch(3);
    await text('.comparison').toContain('The new picture');
    expect((await patchOf(scroller, GREEN)).pixels).toBe(1);
    await page.setViewportSize(PHONE);
    await soon(() => page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    expect(problems).toEqual([]);
  },
);

inBrowser(
  'live, it shows a running call and the crash, keeps its place, and says when it has ended',
  async () => {
    const { ok, fails, world } = await playing();
    const viewer = await viewing(world, 'g');
    const { page, text, texts, press } = await open(viewer.url);
    await text('.top').toContain('Live');

    const waiting = ok('games_wait', { log: 'go on', timeout: 120 });
    await text('.detail > header').toMatch(/games_wait.*running for \d+ s/s);
    await text('[aria-label=Arguments]').toContain('go on');
    await choose(page, /games_wait/);
    await ok('proc/print', { text: 'go on' });
    await waiting;
    await text('[aria-label=Result]').toContain('matched: true');
    expect(await page.getByRole('option', { name: /games_wait/ }).count()).toBe(1);

    await page.getByLabel('Search').fill('go on');
    await ok('games_restart');
    await page.getByText('Newer launch').waitFor();
    await soon(async () => page.url()).toContain('search=go+on');
    await page.reload();
    await text('h2').toBe('games_wait');
    expect(await page.getByLabel('Search').inputValue()).toBe('go on');

    await page.keyboard.press('Escape');
    await page.keyboard.press('l');
    await fails('error/throw');
    await text('.headline').toContain('boom');
    await fails('proc/crash');
    await text('.top').not.toContain('Live');
    await text('.headline').toContain('panic: index out of range');
    await texts('.story b').toEqual(['proc/crash', 'Error', 'The game exited']);
    await press('2 failures');
    await text('.headline').toContain('boom');

    await page.keyboard.press('l');
    await ok('games_start', { gameId: 'g' });
    await text('.top').toContain('Live');
    viewer.child.kill();
    await text('.top').toMatch(/^(?!.*Live).*Ended/s);
    await text('[role=status]').toContain('has ended');
  },
);

inBrowser(
  'what a game does between two commands is shown at once, and recorded where it happened',
  async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g', '--wait');
    await world.cli('call', 'g', 'count/up');
    const { page, text, texts } = await open((await viewing(world, 'g')).url);
    const listed = () => texts('.list b');
    const start = ['games_start', 'Launched', 'count/up'];
    await listed().toEqual(start);

    appendFileSync(join(world.dir, 'g/launch.log'), 'TypeError: no such unit\n');
    await text('.detail').toMatch(/no GABS was watching.*TypeError: no such unit/s);
    const seenBy = Date.now();
    await world.cli('call', 'g', 'state/look');
    await listed().toEqual([...start, 'Error', 'state/look']);
    await page.keyboard.press('f');
    await texts('.story b').toEqual(['count/up', 'Error']);
    expect(traced(world).find(({ type }) => type === 'error').at).toBeLessThan(seenBy);

    process.kill(world.claim().gamePid, 'SIGKILL');
    const ended = [...start, 'Error', 'state/look', 'The game exited'];
    await listed().toEqual(ended);
    await text('.top').toContain('2 failures');
    await world.cli('call', 'g', 'echo/args');
    await listed().toEqual([...ended, 'echo/args']);
    await text('.top').toContain('2 failures');
  },
);

test.runIf((CHROMIUM && hasLove) || process.env.CI)(
  "it shows a game's window as it moves, and then its inputs, film and watched values",
  async () => {
    const project = folderWith({
      'main.lua': `x = 0
        function love.update() if love.keyboard.isDown('space') then x = x + 10 end end
        function love.draw()
          love.graphics.clear(red or 0, 0, 0)
          love.graphics.setColor(0, 1, 0)
          love.graphics.rectangle('fill', 100 + x, 100, 40, 40)
          love.graphics.setColor(1, 1, 1)
          love.graphics.print('Play', 600, 400)
          love.graphics.print('Bag', 300, 500)
        end`,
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
      frozen: true,
    });
    onTestFinished(() => game.close());
    const { page, text, texts, press } = await open((await viewing(world, 'g')).url);
    const red = () =>
      page.getByAltText("The game's window, live").evaluate((image: Json) => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        canvas.drawImage(image, 0, 0);
        const [value, , , alpha] = canvas.getImageData(0, 0, 1, 1).data;
        return alpha === 255 ? value : undefined;
      });

    await game.call('time/step', { frames: 1 });
    await soon(red).toBe(0);
    await game.call('script/eval', { code: 'red = 1' });
    await game.call('time/step', { frames: 1 });
    await soon(red).toBe(255);
    expect(world.claim().ownerPid).toBe(process.pid);

    await game.call('screen/capture');
    await game.call('input/key', { key: 'arrowright', state: 'down' });
    await game.call('screen/capture', { region: { x: 0, y: 0, width: 50, height: 50 } });
    await game.call('input/mouse', { text: 'Play' });
    await game.call('input/key', { key: 'ArrowRight', state: 'up' });
    await game.call('input/key', { key: 'Space', frames: 40, film: 4, watch: { x: 'x', far: 'x > 200' } });
    await game.call('input/sequence', {
      inputs: [
        { x: 5, y: 5 },
        { at: 10, text: 'Play', to: { text: 'Bag' } },
      ],
    });

    await choose(page, /input\/sequence/);
    await texts('.keys li').toEqual([
      'left button at 5, 5',
      expect.stringMatching(/drag.* on “Play” at 6\d\d, 4\d\d to 3\d\d, 5\d\d$/),
    ]);

    await choose(page, /input\/mouse/);
    await texts('.keys li').toEqual([
      'ArrowRight held',
      expect.stringMatching(/^left button on text “Play” at 6\d\d, 4\d\d$/),
    ]);
    await soon(() => page.locator('.picture svg').getAttribute('viewBox')).toBe('0 0 800 600');
    expect(await page.locator('.pointer').textContent()).toBe('text “Play”');

    await choose(page, /Space/);
    await texts('.keys li').toEqual(['Space 40 frames']);
    const first = await page.locator('.stage output').innerText();
    await text('.stage output').not.toBe(first);
    await press('Pause');
    const places = [];
    for (const index of ['0', '3']) {
      await page.getByLabel('Picture of the film').fill(index);
      const { width } = (await page.locator('.picture svg').boundingBox()) as Json;
      places.push(Math.round(((await patchOf(page.locator('.picture svg'), GREEN)).x / width) * 40) * 20);
    }
    expect(places).toEqual([200, 500]);

    await texts('.plot span').toEqual(['false, true', '10 to 400']);
    await page
      .locator('.plot svg')
      .last()
      .hover({ position: { x: 5, y: 20 } });
    await texts('.plot output').toEqual([
      expect.stringMatching(/^false at/),
      expect.stringMatching(/^10 at/),
    ]);
    expect(await faintTexts(page)).toEqual([]);
  },
);
