import { expect, onTestFinished, test } from 'vitest';
import { ACCOUNT, startFakeMud } from '../../support/fake-mud.ts';
import { createWorld } from '../../support/world.ts';

test.each([
  ['games_start', { gameId: 'town' }],
  ['games_call_tool', { gameId: 'town', tool: 'mud/read' }],
])('a login that nothing proves is warned of once, by %s', async (tool, args) => {
  const mud = await startFakeMud({ gmcp: false });
  onTestFinished(() => mud.close());
  const bridge = { type: 'mud', port: mud.port, user: ACCOUNT.user, passwordEnv: 'MUD_PASSWORD' };
  const { ok } = await createWorld({ town: { launchMode: 'Attach', bridge } }).server([], {
    MUD_PASSWORD: ACCOUNT.password,
  });

  expect((await ok(tool, args))._gabs.warnings).toEqual([expect.stringContaining('Nothing proves')]);
  expect((await ok('mud/send', { command: 'look' }))._gabs?.warnings).toBeUndefined();
});
