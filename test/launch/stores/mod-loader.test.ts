import { expect, test } from 'vitest';
import { createWorld, modCommand, onLinux } from '../../support/world.ts';

test.runIf(onLinux)('doctor and the start name a mod loader that lies beside the game', async () => {
  const world = createWorld(
    { g: { launchMode: 'SteamManaged', target: '7' } },
    { timeouts: { startup: { processStartSeconds: 1 } } },
  );
  const library = '.local/share/Steam/steamapps';
  world.write(`${library}/appmanifest_7.acf`, '"AppState"\n{\n"name" "Stardew"\n"installdir" "S"\n}');
  world.script(`${library}/common/S/StardewModdingAPI`, 'exit 9');
  world.script(`${library}/common/S/game`, `exec ${modCommand()}`);
  // First on PATH, so that no real Steam is started.
  world.script('bin/steam', '');

  expect((await world.cli('games', 'doctor', 'g')).stdout).toMatch(/mod loader StardewModdingAPI/);
  const { ok } = await world.server([], { PATH: `${world.home}/bin:${process.env.PATH}` });
  expect((await ok('games_start', { gameId: 'g' })).startWarnings.join()).toMatch(
    /mod loader StardewModdingAPI/,
  );
});
