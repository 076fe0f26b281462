import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { stringify } from 'yaml';
import { CHROMIUM } from '../chromium.ts';
import { interleave, type Trial, timed } from '../support/samples.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

const SCENARIOS = 500;
const FAILING_EVERY = 10;

async function run(sandbox: Sandbox, ...words: string[]): Promise<number> {
  const child = sandbox.spawn([...GABS, ...words]);
  child.stdout.resume();
  return (await once(child, 'exit'))[0];
}

/** Each scenario has ten steps and a picture. They share one launch of the demo game, which saves minutes. */
async function writeReport(sandbox: Sandbox, count: number): Promise<string> {
  const folder = join(sandbox.home, String(count));
  mkdirSync(folder);
  for (let n = 1; n <= count; n++) {
    const steps = [
      ...Array.from({ length: 8 }, () => ({ tool: 'time/step', arguments: { ticks: 1 } })),
      { tool: 'screen/capture' },
      { tool: 'time/step', ...(n % FAILING_EVERY === 0 && { expect: { tick: -1 } }) },
    ];
    writeFileSync(join(folder, `${n}.yaml`), stringify({ name: `scenario ${n}.`, game: 'demo', steps }));
  }
  assert.equal(await run(sandbox, 'test', folder, '--reuse', '--report', `${folder}.html`), 1);
  return `${folder}.html`;
}

/** Until the whole file is read, the first failure's picture is shown, and the filter is ready. */
function opening(browser: Browser, path: string, count: number): Trial {
  return async () => {
    const page = await browser.newPage();
    const ms = await timed(async () => {
      await page.goto(pathToFileURL(path).href);
      await page.evaluate('document.querySelector(".thumbnail").decode()');
      assert.equal(await page.evaluate('document.querySelector(".filter").hidden'), false);
    });
    assert.equal(await page.locator('.entry').count(), count);
    await page.close();
    return ms;
  };
}

export async function report(): Promise<Row[]> {
  if (!CHROMIUM) return [{ cells: { What: 'The report: not measured, since Chromium is not installed' } }];
  const sandbox = new Sandbox().configure(
    { demo: { args: [fromRoot('dist/demo-game.js')] } },
    { trace: false },
  );
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    assert.equal(await run(sandbox, 'games', 'start', 'demo', '--wait'), 0);
    const [few, many] = [
      await writeReport(sandbox, 2 * FAILING_EVERY),
      await writeReport(sandbox, SCENARIOS),
    ];
    const [small, large] = await interleave({ rounds: 5 }, [
      opening(browser, few, 2 * FAILING_EVERY),
      opening(browser, many, SCENARIOS),
    ]);
    const cells = {
      What: `The report of ${SCENARIOS} scenarios opens (${(statSync(many).size / 2 ** 20).toFixed(0)} MiB)`,
      'The floor is': `${2 * FAILING_EVERY} scenarios`,
      Floor: showMs(small.ms),
      Ours: showMs(large.ms),
      Ratio: showRatio(large.ratio),
      Target: '< 2 s',
    };
    return [{ cells, holds: large.ms < 2000 }];
  } finally {
    await run(sandbox, 'games', 'stop', 'demo');
    await browser.close();
  }
}
