import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { dotAt, faintTexts, HOSTILE, inBrowser, open, PHONE, patchOf, soon } from '../../support/browser.ts';
import { createSuite, suffer } from '../../support/scenarios.ts';
import { mod } from '../../support/world.ts';

const GREEN = [0, 255, 0];

inBrowser(
  'a mixed run opens on its failures, folds and filters the rest, and shows one pixel move',
  async () => {
    const suite = createSuite({ g: mod({ banner: `${HOSTILE}\u0001` }, { parallel: true }) });
    const picture = async (x: number) => ({
      tool: 'file/base64',
      arguments: { from: suite.write(`${x}.png`, await dotAt(x, 300)) },
    });
    suite.write('moved.yaml-snapshots/dot.png', await dotAt(500, 300));
    const count = { tool: 'count/up' };
    await suite.run(
      {
        fine: [await picture(1), await picture(2)],
        later: { skip: true, steps: [count] },
        moved: [{ ...(await picture(501)), snapshot: 'dot' }],
        first: [{ ...(await picture(7)), snapshot: 'dot' }, count],
        raises: { name: HOSTILE, steps: [count, ...suffer('TypeError: no unit'), count] },
        breaks: { steps: [count, count, count], invariants: [{ ...count, expect: 'count < `4`' }] },
      },
      ['--report', 'r.html', '--junit', 'j.xml', '--jobs', '2'],
    );
    // As on a laptop whose display is scaled to 125%.
    const { page, problems, text, texts, press } = await open(pathToFileURL(join(suite.home, 'r.html')), {
      deviceScaleFactor: 1.25,
    });
    const entry = (name: string) => page.locator('.entry', { has: page.getByText(name, { exact: true }) });
    const toggle = (name: string) => entry(name).locator('> summary').click();

    expect(await page.title()).toBe('GABS playtests: 1 passed, 4 failed, 1 skipped');
    await text('h1').toMatch(/^4.failed, 1.passed, 1.skipped$/);
    await texts('.entry b').toEqual(['moved', 'first', HOSTILE, 'breaks']);
    await texts('.cause').toEqual([
      expect.stringMatching(/^The picture does not match dot.png: 2 of/),
      expect.stringMatching(/^There was no baseline, so dot.png/),
      'The game reported an error: TypeError: no unit',
      expect.stringMatching(/^An invariant failed after step 2/),
    ]);
    expect(await page.locator('.thumbnail:visible').count()).toBe(2);
    expect(await page.evaluate('document.documentElement.scrollHeight')).toBeLessThan(1000);

    await page.getByLabel('Filter').fill('TYPEERROR unit');
    await texts('.entry b').toEqual([HOSTILE]);
    await page.getByLabel('Filter').fill('');
    await press('Passed');
    await texts('.entry b').toEqual(['fine']);
    await press('All');

    await toggle('moved');
    const scroller = page.locator('.scroller');
    await press('Zoom to the change');
    await text('output').toBe('12×');
    expect((await patchOf(scroller, [255, 0, 0])).pixels).toBe(2 * 144);
    await press('Flip');
    const actual = await patchOf(scroller, GREEN);
    await scroller.click();
    const expected = await patchOf(scroller, GREEN);
    expect([actual.pixels, expected.pixels, actual.x - expected.x]).toEqual([144, 144, 12]);
    await press('Slider');
    expect((await patchOf(scroller, GREEN)).pixels).toBeGreaterThan(144);
    await page.getByRole('slider').fill('0');
    expect(await patchOf(scroller, GREEN)).toEqual(actual);
    await page.getByRole('slider').fill('640');
    expect(await patchOf(scroller, GREEN)).toEqual(expected);

    await toggle('first');
    await entry('first').getByText('The new picture').waitFor();
    expect((await patchOf(entry('first').locator('.scroller'), GREEN)).pixels).toBe(4);

    await page.$$eval('details', (all) => all.map((one) => one.setAttribute('open', '')));
    await soon(() => page.locator('noscript').count()).toBe(0);
    const marks = (name: string) => entry(name).locator('.step .pill').allInnerTexts();
    expect(await marks('breaks')).toEqual(['passed', 'failed', 'skipped']);
    expect((await marks(HOSTILE)).filter((mark) => mark === 'failed')).toHaveLength(1);
    expect(await entry(HOSTILE).innerText()).toContain(`${HOSTILE}\\u0001`);
    expect(await entry('fine').locator('.film img').count()).toBe(2);
    expect(await faintTexts(page)).toEqual([]);

    await page.setViewportSize(PHONE);
    const widths = await page.$$eval('.words', (all) => all.map((one) => one.clientWidth));
    expect(Math.min(...widths)).toBeGreaterThan(180);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    expect([await page.locator('img[src=x]').count(), problems]).toEqual([0, []]);

    const plain = await open(pathToFileURL(join(suite.home, 'r.html')), { javaScriptEnabled: false });
    await plain.page.getByText('moved', { exact: true }).click();
    await plain.texts('.compared h3').toEqual(['EXPECTED', 'ACTUAL', 'DIFFERENCE']);

    const names = await page.evaluate(
      (xml) =>
        [...new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('testcase, parsererror')].map(
          (element) => element.getAttribute('name'),
        ),
      suite.read('j.xml'),
    );
    expect(names).toEqual(['fine', 'later', 'moved', 'first', HOSTILE, 'breaks']);
  },
);
