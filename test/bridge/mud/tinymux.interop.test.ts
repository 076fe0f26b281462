import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { prepareTinymux, tinymuxInstalled } from '../../support/tinymux.ts';
import { createWorld, ROOT } from '../../support/world.ts';

test.skipIf(!tinymuxInstalled)(
  'gabs launches TinyMUX, and a scenario creates a character and speaks',
  async () => {
    const { port, remove, ...game } = await prepareTinymux();
    onTestFinished(remove);
    const world = createWorld({ tinymux: { ...game, bridge: { type: 'mud', port } } });
    const example = join(ROOT, 'examples/mud/tinymux-hello.yaml');
    const { code, stdout } = await world.gabs(['test', example, '--json', '--report', 'r.html'], {
      env: { MUD_PASSWORD: 'quince77' },
    }).done;

    expect(code, stdout).toBe(0);
    expect(stdout).toContain('You say');
    expect(stdout + world.read('r.html')).not.toContain('quince77');
    expect(world.claim('tinymux')).toBeUndefined();
  },
);
