import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasMrRescue, loveProject, MR_RESCUE } from '../../../support/love.ts';
import { createWorld, ROOT } from '../../../support/world.ts';

test.skipIf(!hasMrRescue)(
  'Mr. Rescue is played into a level, and its seed decides the picture',
  async () => {
    const { cli, write } = createWorld({ mrrescue: loveProject(MR_RESCUE) });
    const example = readFileSync(join(ROOT, 'examples/love/mr-rescue.yaml'), 'utf8');
    const scenario = `${example}    snapshot: { name: level, maxDiffRatio: 0 }\n`;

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
