import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createWorld, onLinux } from '../../support/world.ts';

const printsDisplay = (display: string) => ({
  target: process.execPath,
  args: ['-e', 'console.log("on", process.env.DISPLAY); setTimeout(() => {}, 60_000)'],
  bridge: { type: 'none' },
  display,
});

describe.runIf(onLinux)('display', () => {
  const start = (world: ReturnType<typeof createWorld>, env: object) =>
    world.gabs(['games', 'start', 'g', '--json'], { env }).done;

  test('a missing Xvfb names its package, and "auto" needs it only where there is no display', async () => {
    const world = createWorld({ g: printsDisplay('auto') });
    const { json } = await start(world, { PATH: world.home, DISPLAY: '', WAYLAND_DISPLAY: '' });
    expect(json).toMatchObject({
      code: 'launch_spec_unresolvable',
      message: expect.stringContaining('package xvfb'),
    });
    expect(world.claim()).toBeUndefined();

    expect((await start(world, { PATH: world.home, DISPLAY: ':77' })).code).toBe(0);
    await expect.poll(() => world.read('.gabs/g/launch.log'), { timeout: 30_000 }).toContain('on :77');
  });

  test('an Xvfb that fails is quoted', async () => {
    const world = createWorld({ g: printsDisplay('virtual') });
    const xvfb = world.script('bin/Xvfb', 'echo "no fonts" >&2; exit 1');
    const { json } = await start(world, { PATH: dirname(xvfb) });
    expect(json).toMatchObject({ code: 'spawn_failed', outputTail: expect.stringContaining('no fonts') });
  });
});
