import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasPygame, PYTHON } from '../../../support/pygame.ts';
import { createWorld } from '../../../support/world.ts';

const GAME = `import pygame
pygame.display.set_mode((64, 48)).fill("red", (0, 0, 32, 48))
while not pygame.event.get(pygame.QUIT):
    pygame.display.flip()
`;

function project() {
  const world = createWorld();
  const script = world.write('hop/main.py', GAME);
  const environment = (name: string, ...flags: string[]) => {
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', ...flags, join(world.home, 'hop', name)]);
    return join(world.home, 'hop', name, 'bin/python');
  };
  return { world, script, environment };
}

describe.skipIf(!hasPygame)('setting up a pygame game', () => {
  test('takes the first environment of the project that has pygame, and writes a test that passes', async () => {
    const { world, environment } = project();
    environment('.venv');
    const python = environment('venv', '--system-site-packages');
    const options = { cwd: join(world.home, 'hop'), env: { PYTHON: '' } };

    const init = await world.gabs(['init', '.', '--ci'], options).done;
    expect(init.code, init.stdout + init.stderr).toBe(0);
    expect(init.stdout + init.stderr).toContain(python);
    expect(JSON.parse(world.read('hop/.gabs/config.json')).games.hop).toMatchObject({
      target: './venv/bin/python',
      bridge: { type: 'pygame', project: '../main.py' },
    });
    const run = await world.gabs(['test', 'playtests', '--configDir', '.gabs'], options).done;
    expect(run.code, run.stdout + run.stderr).toBe(0);
  });

  test('says how to install pygame: at init, at a start and in the doctor', async () => {
    const { world, script, environment } = project();
    const target = environment('.venv');
    world.configure({ g: { target, bridge: { type: 'pygame', project: script, headless: true } } });
    for (const args of [
      ['init', script, '--target', target],
      ['games', 'start', 'g'],
      ['games', 'doctor', 'g'],
    ]) {
      const { code, stdout, stderr } = await world.cli(...args);
      expect(code, stdout + stderr).not.toBe(0);
      expect(stdout + stderr).toContain(`"${target}" -m pip install pygame`);
    }
  });
});
