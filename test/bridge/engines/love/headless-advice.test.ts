import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { createWorld, onLinux } from '../../../support/world.ts';

const project = fileURLToPath(new URL('../../../../bench/games/planted/love', import.meta.url));

describe.runIf(onLinux).each([true, false])('with no display, an engine with headless: %s', (headless) => {
  const silentEngine = () =>
    createWorld({
      g: {
        target: 'false',
        bridge: { type: 'love', project, headless },
        unsetEnv: ['DISPLAY', 'WAYLAND_DISPLAY'],
      },
    });

  test('has a failed start blamed on that only if it needs one', async () => {
    const { code, message } = await (await silentEngine().server()).fails('games_start', { gameId: 'g' });
    expect(code).toBe('exited_during_start');
    expect(message.includes('DISPLAY is set')).toBe(!headless);
  });

  test('is warned of it by the doctor only if it needs one', async () => {
    const { stdout } = await silentEngine().gabs(['games', 'doctor', 'g']).done;
    expect(stdout.includes('DISPLAY is set')).toBe(!headless);
  });
});
