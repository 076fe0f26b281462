import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PLANTED } from '../../bench/games/planted/bugs.ts';
import { hasLove, LOVE } from '../support/love.ts';
import { createWorld, ROOT } from '../support/world.ts';

const GODOT = process.env.GODOT ?? 'godot';
const ENGINES = [
  { type: 'love', target: LOVE, isThere: hasLove },
  { type: 'godot', target: GODOT, isThere: Boolean(process.env.GODOT || process.env.CI) },
].filter(({ isThere }) => isThere);

test.each(ENGINES)(
  'bugs of a $type game are found with no setting, and their scenarios pass once it is mended',
  async ({ type, target }) => {
    const world = createWorld();
    const project = join(world.home, 'project');
    cpSync(join(ROOT, 'bench/games/planted', type), project, { recursive: true });
    const configure = (env: object) =>
      world.configure({ g: { target, env, bridge: { type, project, headless: true } } });
    configure({});

    const { findings } = (
      await world.cli('explore', 'g', '--json', '--seed', '1', '--steps', '100', '--out', 'found')
    ).json;
    // The benchmark gives it the time to find them all.
    const bugs = findings.map(({ message }) => PLANTED[type].find(({ says }) => says.test(message)));
    expect(findings.length).toBeGreaterThan(0);
    expect(new Set(bugs).size).toBe(findings.length);
    for (const [index, { reproduced, steps, file }] of findings.entries()) {
      expect(reproduced).toBe(true);
      expect(steps).toBeLessThanOrEqual(2 * bugs[index].shortest);
      expect(readFileSync(file, 'utf8')).toContain('frozen: true');
    }

    expect((await world.cli('test', 'found', '--json')).json).toMatchObject({
      passed: 0,
      failed: findings.length,
    });
    configure({ SOUND: '1' });
    expect((await world.cli('test', 'found', '--json')).json).toMatchObject({
      passed: findings.length,
      failed: 0,
    });
  },
  400_000,
);
