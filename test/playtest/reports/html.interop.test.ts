import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { createSuite } from '../../support/scenarios.ts';
import { createWorld, DEMO, mod, ROOT } from '../../support/world.ts';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

const HOSTILE = '<img src=x onerror="document.title=1"></pre><script>document.title=1</script>';

test.skipIf(!executablePath && !process.env.CI)(
  'Chromium shows the report with its screenshot, game text as text, and parses the JUnit file',
  async () => {
    const world = createWorld({ demo: DEMO, g: mod({ banner: `${HOSTILE}\u0001` }) });
    world.write(
      'bad.yaml',
      `name: '${HOSTILE}'\ngame: g\nsteps:\n  - tool: event/emit\n  - tool: state/look\n    expect: {hp: 11}\n  - tool: count/up`,
    );
    await world.cli(
      'test',
      join(ROOT, 'examples/demo'),
      'bad.yaml',
      '--report',
      'r.html',
      '--junit',
      'j.xml',
    );

    const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const fetched: string[] = [];
    page.on('request', (request) => fetched.push(request.url()));
    const url = pathToFileURL(join(world.home, 'r.html')).href;
    await page.goto(url);

    expect(await page.title()).toBe('GABS playtests: 2 passed, 1 failed');
    expect(await page.locator('.failure').innerText()).toContain(`${HOSTILE}\\u0001`);
    expect(
      await page.$$eval('img, script', (elements) =>
        elements.map((element) => (element as HTMLImageElement).naturalWidth),
      ),
    ).toEqual([960]);
    expect(fetched.filter((address) => !address.startsWith('data:'))).toEqual([url]);

    const names = await page.evaluate(
      (xml) =>
        [...new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('testcase, parsererror')].map(
          (element) => element.getAttribute('name'),
        ),
      world.read('j.xml'),
    );
    expect(names).toEqual(['the bridge holds', 'objects can be placed, moved and deleted', HOSTILE]);
  },
);

test.skipIf(!executablePath && !process.env.CI)(
  'a failure has a film strip, and a snapshot its three pictures',
  async () => {
    const suite = createSuite({ g: DEMO });
    const look = { tool: 'screen/capture', snapshot: 'start' };
    await suite.run(
      { a: [look, { tool: 'time/step', arguments: { ticks: 20 } }, { ...look, name: HOSTILE }] },
      ['--update-snapshots', '--report', 'r.html'],
    );

    const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
    await page.goto(pathToFileURL(join(suite.home, 'r.html')).href);
    const shown = (selector: string) =>
      page.$$eval(selector, (images) =>
        (images as HTMLImageElement[]).map(({ alt, naturalWidth }) => naturalWidth > 0 && alt),
      );

    expect(await shown('.film img')).toEqual(['screen/capture', HOSTILE]);
    expect(await shown('.failure img')).toEqual(['expected', 'actual', 'difference']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
  },
);
