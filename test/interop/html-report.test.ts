import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld, DEMO, mod, ROOT } from '../support/world.ts';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

const HOSTILE = '<img src=x onerror="document.title=1"></pre><script>document.title=1</script>';

test.skipIf(!executablePath)(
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
