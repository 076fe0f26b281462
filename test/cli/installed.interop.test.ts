// GABS as users get it: installed by npm outside the checkout, with its dependencies from npm's cache or registry.
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
} from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { GODOT, hasGodot } from '../support/godot.ts';
import { hasMrRescue, LOVE, MR_RESCUE } from '../support/love.ts';
import { hasLuanti, luantiProject } from '../support/luanti.ts';
import { hasPygame, PYTHON } from '../support/pygame.ts';
import { CHROME, hasChrome } from '../support/web.ts';
import { readPicture } from '../support/windows-of.ts';
import { runStep, stepsOf } from '../support/workflow.ts';
import { createWorld, ROOT } from '../support/world.ts';

const GAMES = {
  godot: { from: join(ROOT, 'examples/godot'), engine: GODOT },
  love: { from: MR_RESCUE, file: 'mrrescue.love', engine: LOVE },
  luanti: { from: join(ROOT, 'test/fixtures/kiln'), engine: luantiProject('').target },
  pygame: { from: join(ROOT, 'test/conformance/games/pygame'), engine: PYTHON },
  web: { from: join(ROOT, 'examples/web'), engine: CHROME },
};

const BINS = { 'from git': 'node_modules/.bin', 'from tarball': 'bin' };

let folder: string;
const run = (cwd: string, command: string, ...args: string[]) =>
  promisify(execFile)(command, args, { cwd, timeout: 500_000 });
const copy = (from: string, to: string, skip: (path: string) => boolean) =>
  cpSync(from, to, { recursive: true, filter: (path) => !skip(relative(from, path)) });
const filesIn = (root: string) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith('node_modules'))
    .sort();

/** The user's PATH with one of the installs, and with no display. */
const using = (install: string) => ({
  PATH: [join(folder, install, BINS[install]), process.env.PATH].join(delimiter),
  DISPLAY: '',
  WAYLAND_DISPLAY: '',
});

describe.runIf(hasGodot && hasMrRescue && hasLuanti && hasPygame && hasChrome)(
  'the installed package',
  () => {
    beforeAll(async () => {
      folder = realpathSync(mkdtempSync(join(tmpdir(), 'gabs-installed-')));
      const source = join(folder, 'source');
      copy(ROOT, source, (path) => ['.git', 'node_modules', 'test', 'bench'].includes(path));
      const git = (...args: string[]) =>
        run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
      await git('init', '--quiet');
      await git('add', '--all');
      await git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'The working tree');

      // The git install builds for itself. The tarball takes the build that the other tests use.
      await writeFile(join(source, 'scripts/prepare.mjs'), '');
      const tarball = (await run(source, 'npm', 'pack', '--silent')).stdout.trim();
      const install = (name: string, ...words: string[]) =>
        run(
          folder,
          'npm',
          'install',
          '--prefer-offline',
          '--no-audit',
          '--prefix',
          join(folder, name),
          ...words,
        );
      // From git it goes into a project. A global one would be two installs by npm, which race for one folder.
      await Promise.all([
        install('from tarball', '--global', join(source, tarball)),
        install('from git', `git+${pathToFileURL(source)}`),
      ]);
      await rm(source, { recursive: true });
    }, 900_000);
    afterAll(() => rm(folder, { recursive: true, force: true }));

    test.each(Object.entries(GAMES))(
      'runs gabs init, and the steps of its workflow in another checkout: %s',
      async (bridge, { from, file = '.', engine }) => {
        const world = createWorld();
        const [cwd, checkout] = [join(world.home, 'game'), join(world.home, 'checkout 2')];
        copy(from, join(cwd, file), (path) => ['.godot', 'playtests'].includes(basename(path)));

        const words = ['init', file, '--ci', '--target', engine, '--json'];
        const { json, stderr } = await world.start('gabs', words, { cwd, env: using('from tarball') }).done;
        expect(json, JSON.stringify(json) + stderr).toEqual({
          gameId: expect.any(String),
          bridge,
          ...(bridge !== 'luanti' && { screenshot: expect.stringMatching(/\.png$/) }),
        });
        if (json.screenshot)
          expect((await readPicture(readFileSync(json.screenshot))).share('000000')).toBeLessThan(1);
        expect(world.claim(json.gameId)).toBeUndefined();

        // The runner's engine lies elsewhere than the user's.
        const config = JSON.parse(world.read('game/.gabs/config.json'));
        config.games[json.gameId].target = 'C:\\Engines\\engine.exe';
        world.write('game/.gabs/config.json', JSON.stringify(config));
        renameSync(cwd, checkout);

        const steps = stepsOf(join(checkout, '.github/workflows/playtests.yml'));
        for (const install of Object.keys(BINS)) {
          const env = { ...using(install), ENGINE: engine, RUNNER_TEMP: join(world.home, install) };
          for (const step of steps.filter(({ run }) => run?.startsWith('gabs ')))
            await runStep(world, step, checkout, env);
          const uploaded = steps.at(-1).with.path.replace('${{ runner.temp }}', install);
          expect(world.read(join(uploaded, 'report.html'))).toContain('starts without errors');
        }
      },
      360_000,
    );

    test('both installs have the skill, and the archive for a workflow holds all but the docs', async () => {
      const world = createWorld();
      for (const install of Object.keys(BINS)) {
        const env = { ...using(install), CLAUDE_CONFIG_DIR: join(world.home, install) };
        await world.start('gabs', ['setup', 'claude-code'], { env }).done;
        expect(existsSync(join(world.home, install, 'skills/gabs-playtest/SKILL.md'))).toBe(true);
      }

      world.write('game/main.lua', '');
      await world.start('gabs', ['init', 'game', '--ci', '--no-check'], { env: using('from git') }).done;
      await run(world.home, 'tar', '-xzf', 'game/.github/gabs.tar.gz');
      expect(filesIn(join(world.home, 'package'))).toEqual(
        filesIn(join(folder, 'from git/node_modules/gabs')).filter(
          (path) => !/^(docs\/|examples\/|\w+\.md$)|__pycache__/.test(path),
        ),
      );
    });
  },
);
