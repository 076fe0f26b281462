// The library as a user gets it: packed, installed outside the checkout, and checked with their tsc and vitest.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { recordsIn } from '../support/traces.ts';
import { createWorld, isAlive, mod, ROOT } from '../support/world.ts';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const installed = realpathSync(mkdtempSync(join(tmpdir(), 'gabs installed ')));
const modules = join(installed, 'node_modules');

beforeAll(() => {
  // Packing runs `prepare`, which would rebuild dist under the other tests, so a copy without scripts is packed.
  const source = join(installed, 'source');
  for (const path of manifest.files.filter((name) => !name.startsWith('!')))
    cpSync(join(ROOT, path), join(source, path), { recursive: true });
  mkdirSync(join(modules, 'gabs'), { recursive: true });
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: source, stdio: 'pipe' });
  cpSync(join(ROOT, 'package.json'), join(source, 'package.json'));
  run('npm', 'pkg', 'delete', 'scripts');
  run('npm', 'pack');
  run('tar', '-xzf', `gabs-${manifest.version}.tgz`, '--strip-components=1', '-C', join(modules, 'gabs'));

  // What npm would fetch is linked from the checkout, so that the test needs no registry.
  const needed = { ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.peerDependencies };
  for (const name of [...Object.keys(needed), 'typescript', '@types/node']) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(modules, name), 'junction');
  }
}, 180_000);
afterAll(() => rmSync(installed, { recursive: true, force: true }));

function project(games: object = {}) {
  const world = createWorld(games);
  symlinkSync(modules, join(world.home, 'node_modules'), 'junction');
  cpSync(join(modules, 'gabs/examples/vitest'), world.home, { recursive: true });
  const options = { env: { NO_COLOR: '1' }, detached: true };
  const node = (...args: string[]) => world.start(process.execPath, args, options);
  return {
    world,
    node,
    vitest: (...args: string[]) => node('node_modules/vitest/vitest.mjs', 'run', ...args),
  };
}

test("a user's file passes tsc, misuse does not, and the file runs", async () => {
  const { world, node } = project({ g: mod() });
  world.write(
    'user.ts',
    `import { GabsError, launch } from 'gabs';
    await using game = await launch('g', { seed: undefined });
    const { count } = await game.call<{ count: number }>('count/up');
    const code = await game.call('no/such').catch((error) => error instanceof GabsError && error.code);
    console.log(JSON.stringify({ count, code }));
    export async function misuse(): Promise<Buffer> {
      // @ts-expect-error
      await launch('g', { seed: 'one' });
      // @ts-expect-error
      await game.wait({ evnt: 'tick' });
      return game.screenshot();
    }`,
  );
  world.write(
    'matcher.ts',
    `import { expect } from 'vitest';
    import { gameTest } from 'gabs/vitest';
    gameTest('g')('t', async ({ game }) => {
      await expect(game).toMatchPicture('title', { maxDiffRatio: 0.1 });
      // @ts-expect-error
      await expect(game.nothing).toMatchPicture('title');
    });`,
  );
  const tsc = (...args: string[]) =>
    node('node_modules/typescript/bin/tsc', '--strict', '--module', 'nodenext', '--target', 'es2022', ...args)
      .done;

  expect(await tsc('user.ts')).toMatchObject({ code: 0, stdout: '' });
  expect(await tsc('--noEmit', '--skipLibCheck', 'matcher.ts', 'walkers.test.ts')).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect((await node('user.js').done).json).toEqual({ count: 1, code: 'tool_not_found' });
  expect(world.modPids().filter(isAlive)).toEqual([]);
});

test('the example suite passes', async () => {
  expect(await project().vitest().done).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('3 passed'),
  });
});

test('a picture needs its baseline, and a failed test keeps its trace', async () => {
  const { world, vitest } = project({
    demo: { target: process.execPath, args: [join(modules, 'gabs/dist/demo-game.js')] },
  });
  const look = (ticks: number, ...flags: string[]) => {
    world.write(
      'look.test.ts',
      `import { expect } from 'vitest';
      import { gameTest } from 'gabs/vitest';
      gameTest('demo')('looks right', async ({ game }) => {
        await game.call('time/step', { ticks: ${ticks} });
        await expect(game).toMatchPicture('brook');
      });`,
    );
    return vitest('look', ...flags).done;
  };

  expect(await look(1)).toMatchObject({ code: 1, stderr: expect.stringContaining('There was no baseline') });
  expect(existsSync(join(world.home, 'look.test.ts-snapshots/brook.png'))).toBe(true);
  expect((await look(1)).code).toBe(0);

  const { code, stderr } = await look(5);
  const trace = /gabs view "(.*)"/.exec(stderr)?.[1] as string;
  expect([code, stderr]).toEqual([1, expect.stringContaining('pixels differ')]);
  expect(recordsIn(trace).filter(({ kind }) => kind === 'FAIL')).toMatchObject([
    { captions: ['expected', 'actual', 'difference'] },
    { detail: { test: 'looks right' } },
  ]);
  expect(readdirSync(join(world.home, 'test-results/look.test.ts-pictures'))).toHaveLength(3);
  expect((await look(5, '--update')).code).toBe(0);
});

test('a game that breaks unnoticed fails its test, and one whose failure was caught does not', async () => {
  const { world, vitest } = project({ g: mod({ attention: true }) });
  world.write(
    'verdicts.test.ts',
    `import { setTimeout as sleep } from 'node:timers/promises';
    import { expect } from 'vitest';
    import { gameTest } from 'gabs/vitest';
    const [test, lenient] = [gameTest('g'), gameTest('g', { failOnErrors: false })];
    const logsError = async ({ game }) => {
      await game.call('proc/print', { text: 'TypeError: no such unit' });
      await game.wait({ log: 'no such unit' });
    };
    test('crashes late', async ({ game }) => {
      await game.call('proc/crash', { afterMs: 100 });
      while ((await game.call('games_status')).status !== 'stopped') await sleep(50);
    });
    test('hangs', async ({ game }) => {
      process.kill((await game.call('proc/info')).pid, 'SIGSTOP');
    });
    test('leaves attention', ({ game }) => game.call('mod/raise'));
    test('logs an error', logsError);
    lenient('may log an error', logsError);
    test('is seen to crash', ({ game }) =>
      expect(game.call('proc/crash')).rejects.toMatchObject({ code: 'game_exited' }));
    test('restarts and stops', async ({ game }) => {
      await game.restart();
      await game.stop();
    });`,
  );
  await vitest('verdicts', '--reporter=json', '--outputFile=report.json').done;

  const [{ assertionResults }] = JSON.parse(world.read('report.json')).testResults;
  expect(assertionResults.map(({ status, failureMessages }) => failureMessages[0] ?? status)).toEqual([
    expect.stringContaining('exited with code 3'),
    expect.stringContaining('may be hung'),
    expect.stringContaining('attention'),
    expect.stringContaining('no such unit'),
    'passed',
    'passed',
    'passed',
  ]);
  expect(readdirSync(join(world.home, 'test-results'))).toHaveLength(4);
  expect(world.modPids().filter(isAlive)).toEqual([]);
}, 180_000);

test('a test that times out, or a run that is interrupted, leaves no game', async () => {
  const { world, vitest } = project({ g: mod() });
  world.write(
    'hang.test.ts',
    `import { writeFileSync } from 'node:fs';
    import { gameTest } from 'gabs/vitest';
    const test = gameTest('g');
    test('times out', { timeout: 15_000 }, ({ game }) => game.wait({ log: 'never', timeout: 100 }));
    test('is interrupted', ({ game }) => {
      writeFileSync('playing', '');
      return game.wait({ log: 'never', timeout: 100 });
    });`,
  );
  const { child, done } = vitest('hang');
  await expect.poll(() => existsSync(join(world.home, 'playing')), { timeout: 120_000 }).toBe(true);
  expect(world.modPids().map(isAlive)).toEqual([false, true]);

  process.kill(-(child.pid as number), 'SIGINT');
  await done;
  await expect.poll(() => world.modPids().filter(isAlive), { timeout: 40_000 }).toEqual([]);
});
