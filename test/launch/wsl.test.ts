import { expect, test } from 'vitest';
import { createWorld, modCommand, onLinux } from '../support/world.ts';

// A script stands in for the Windows program, and shows what WSL would be told.
test.runIf(onLinux)(
  "in WSL, a Windows program is given the mod's variables, and doctor explains the network",
  async () => {
    const world = createWorld();
    const entry = (name: string) => ({
      target: world.script(name, `exec ${modCommand()}`),
      env: { MINE: '1', SAVES: '/x' },
    });
    world.configure({ exe: entry('Game.EXE'), elf: entry('game') });
    const env = { WSL_DISTRO_NAME: 'Debian', WSLENV: 'WT_SESSION:SAVES/p' };
    const { ok } = await world.server([], env);
    async function wslenvOf(gameId: string) {
      await ok('games_start', { gameId });
      return (await ok('games_call_tool', { gameId, tool: 'proc/info' })).env.WSLENV;
    }

    expect(await wslenvOf('exe')).toBe(
      'WT_SESSION:SAVES/p:GABP_SERVER_PORT:GABP_TOKEN:GABS_BRIDGE_PATH/p:GABS_FORWARD_ENV:GABS_GAME_ID:GABS_LAUNCH_ID:MINE',
    );
    expect(await wslenvOf('elf')).toBe(env.WSLENV);

    const doctor = async (id: string) => (await world.gabs(['games', 'doctor', id], { env }).done).stdout;
    expect(await doctor('exe')).toContain('networkingMode=mirrored');
    expect(await doctor('elf')).not.toContain('WSL');
  },
);
