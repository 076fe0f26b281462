import { expect, test } from 'vitest';
import { createWorld, isAlive, modCommand, onPosix } from '../../support/world.ts';

test.runIf(onPosix)(
  'an engine game whose bridge has no driver can be restarted and stopped, but not played',
  async () => {
    const world = createWorld();
    world.write('game/main.lua', '');
    const target = world.script('love', `exec ${modCommand()}`);
    world.configure({ g: { target, bridge: { type: 'love', project: '../game' } } });
    const { ok, fails } = await world.server();
    await ok('games_start', { gameId: 'g' });

    expect((await fails('games_call_tool', { tool: 'count/up' })).message).toContain('Restart it');
    await ok('games_restart', { gameId: 'g' });
    expect(world.modPids().map(isAlive)).toEqual([false, true]);
    await ok('games_stop', { gameId: 'g' });
    expect(world.modPids().map(isAlive)).toEqual([false, false]);
  },
);
