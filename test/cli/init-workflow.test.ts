import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluated, runStep, stepsOf } from '../support/workflow.ts';
import { createWorld, GABS, onPosix } from '../support/world.ts';

async function initCi(world, folder: string, ...words: string[]) {
  const { code, stdout, stderr } = await world.gabs(['init', folder, '--ci', '--no-check', ...words]).done;
  expect(code, stderr).toBe(0);
  const path = /^(?:Wrote|Kept) (.*\.yml)$/m.exec(stdout)?.[1] as string;
  return { path, stdout };
}

describe.runIf(onPosix)('the workflow of gabs init --ci', () => {
  test("lies at the top of the repository, keeps the user's names as text, and is never overwritten", async () => {
    const world = createWorld();
    const folder = `games/it's "a" $(touch run) \${{ github.token }}: #1`;
    const id = "-`touch run` ${{ secrets.KEY }}': [";
    world.write('repo/.git/HEAD', '');
    world.write(`repo/${folder}/main.lua`, '');
    const words = [`--id=${id}`, '--target', world.script('mine/love', '')];
    const { path } = await initCi(world, `repo/${folder}`, ...words);
    expect(path).toBe(
      join(world.home, 'repo/.github/workflows/playtests-games-it-s-a-touch-run-github-token-1.yml'),
    );
    expect(evaluated(world.read(path.slice(world.home.length)))).toContain('Playtests of');

    world.script('bin/gabs', `exec "${process.execPath}" "${GABS}" "$@"`);
    const love = world.script('bin/love', '');
    const step = stepsOf(path).find(({ run }) => run?.startsWith('gabs init'));
    await runStep(world, step, join(world.home, 'repo'), {
      PATH: [join(world.home, 'bin'), process.env.PATH].join(delimiter),
    });
    expect(JSON.parse(world.read(`repo/${folder}/.gabs/config.json`)).games).toEqual({
      [id]: expect.objectContaining({ target: love }),
    });
    expect(readdirSync(join(world.home, 'repo', folder))).not.toContain('run');

    const mine = [path.slice(world.home.length), 'repo/.github/gabs.tar.gz'];
    for (const file of mine) world.write(file, 'mine');
    expect((await initCi(world, `repo/${folder}`, ...words)).stdout).toContain(`Kept ${path}`);
    expect(mine.map(world.read)).toEqual(['mine', 'mine']);
  });

  test.each([
    ['4.6.3.stable.official.7d41c59c4', '', '4.6.3-stable/Godot_v4.6.3-stable_linux.x86_64.zip'],
    ['4.5.dev.custom_build', '', '4.5-stable/Godot_v4.5-stable_linux.x86_64.zip'],
    ['4.7.beta2.mono.official', '"C#"', '4.7-beta2/Godot_v4.7-beta2_mono_linux_x86_64.zip'],
  ])("fetches the user's own Godot, %s", async (version, features, address) => {
    const world = createWorld();
    world.write(
      'game/project.godot',
      `config_version=5\n[application]\nconfig/features=PackedStringArray(${features})`,
    );
    const steps = stepsOf(
      (await initCi(world, 'game', '--target', world.script('godot', `echo ${version}`))).path,
    );
    const { env, run } = steps.find(({ name }) => name === 'Install Godot');

    expect(run.replaceAll('${VERSION}', env.VERSION)).toContain(
      `/godot-builds/releases/download/${address}"`,
    );
    expect(steps.some((step) => step.run === 'dotnet build')).toBe(features !== '');
  });

  test("installs a project's packages as its own files say", async () => {
    const world = createWorld();
    world.write('.git/HEAD', 'the dotfiles');
    world.write('web/.git/HEAD', '');
    world.write('web/pnpm-lock.yaml', '');
    world.write('web/apps/game/package.json', '{"devDependencies": {"vite": "8"}}');
    const web = await initCi(world, 'web/apps/game', '--target', world.script('chrome', ''));
    expect(stepsOf(web.path)).toContainEqual(
      expect.objectContaining({ 'working-directory': '.', run: 'corepack pnpm install' }),
    );

    world.write('py/src/main.py', 'import pygame');
    world.write('py/requirements.txt', 'numpy');
    const python = world.script('python', 'echo Python 3.13 True; echo 13 True');
    const { path } = await initCi(world, 'py', '--target', python);
    expect(path).toBe(join(world.home, 'py/.github/workflows/playtests.yml'));
    expect(JSON.stringify(stepsOf(path))).toMatch(
      /"3\.13".*pip install pygame-ce --requirement requirements.txt/,
    );
  });
});
