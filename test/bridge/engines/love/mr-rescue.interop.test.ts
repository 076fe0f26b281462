import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { hasMrRescue, loveProject, MR_RESCUE } from '../../../support/love.ts';
import { startRecording } from '../../../support/recording.ts';
import { createWorld, ROOT } from '../../../support/world.ts';

test.skipIf(!hasMrRescue)(
  'Mr. Rescue is played into a level, and its seed decides the picture',
  async () => {
    const { cli, write } = createWorld({ mrrescue: loveProject(MR_RESCUE) });
    const example = readFileSync(join(ROOT, 'examples/love/mr-rescue.yaml'), 'utf8');
    // By then LuaJIT has compiled the loops over the level's fires, in which it can get stuck.
    const playOn = '  - { tool: time/step, arguments: { frames: 400 }, timeout: 100 }\n';
    const scenario = `${example}    snapshot: { name: level, maxDiffRatio: 0 }\n${playOn}`;

    write('play/mr-rescue.yaml', scenario);
    for (const flags of [['--update-snapshots'], []]) {
      const run = await cli('test', 'play', ...flags);
      expect(run.code, run.stdout + run.stderr).toBe(0);
    }

    write('play/mr-rescue.yaml', scenario.replace('seed: 1', 'seed: 2'));
    const other = await cli('test', 'play');
    expect(other.code).toBe(1);
    expect(other.stdout).toMatch(/pixels/);
  },
  400_000,
);

test.skipIf(!hasMrRescue)(
  'Mr. Rescue, played through real key events, replays to the same picture',
  async () => {
    const world = createWorld({ mrrescue: loveProject(MR_RESCUE, { seed: 1 }) });
    const { person, done } = await startRecording(world, 'mrrescue', '--out', 'play.yaml');
    for (const _screen of ['splash', 'menu', 'levels']) await person.key('Enter').then(() => sleep(500));
    // The countdown is in frames, of which a busy machine has fewer.
    const frame = () => Number(world.read('.gabs/mrrescue/.workers/1/.replay/frame'));
    const began = frame();
    await vi.waitFor(() => expect(frame()).toBeGreaterThan(began + 330), 120_000);
    for (const key of ['ArrowRight', 's', 'd', 'ArrowLeft']) await person.key(key, 700);
    await person.close();

    const { json, stderr } = await done;
    expect(json, stderr + JSON.stringify(json)).toMatchObject({ same: true });
    const check =
      '  - { tool: script/eval, arguments: { code: "player.x ~= map:getStart()" }, expect: value }\n';
    const recorded = world.read('play.yaml');
    world.write('play.yaml', recorded + check);
    const run = await world.cli('test', 'play.yaml');
    expect(run.code, run.stdout + run.stderr).toBe(0);

    world.write('play.yaml', recorded.replace('ArrowLeft', 'ArrowRight'));
    expect((await world.cli('test', 'play.yaml')).stdout).toMatch(/pixels differ/);
  },
  400_000,
);
