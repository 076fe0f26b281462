import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasLuanti, prepareLuanti } from '../../../support/luanti.ts';
import { createWorld, isAlive, ROOT } from '../../../support/world.ts';

const luanti = { gameId: 'luanti' };
const spot = { x: 1, y: 100, z: 1 };

function breakMod(modDir: string, from: string, to: string) {
  const file = join(modDir, 'map_tools.lua');
  const source = readFileSync(file, 'utf8');
  expect(source).toContain(from);
  writeFileSync(file, source.replace(from, to));
}

describe.skipIf(!hasLuanti)('the real Luanti server, through gabs', () => {
  test('is started, found, built in and stopped; a batch verifies and a delta shows only the change', async () => {
    const { modDir: _modDir, ...game } = await prepareLuanti();
    const { ok } = await createWorld({ luanti: game }).server();
    const { pid } = await ok('games_start', luanti);

    expect((await ok('games_tool_names', { query: 'place a node' })).tools[0].name).toBe('luanti_node_set');
    await ok('luanti_node_set', { ...spot, name: 'default:stone' });
    expect((await ok('luanti_node_get', spot)).name).toBe('default:stone');

    await ok('games_state');
    await ok('games_batch', {
      steps: [
        {
          tool: 'area/set',
          arguments: { from: { x: 4, y: 100, z: 4 }, to: { x: 5, y: 100, z: 5 }, name: 'default:wood' },
        },
        { wait: { event: 'area/changed', until: 'changed == `4`' } },
        {
          tool: 'games_state',
          arguments: { components: ['building'] },
          expect: 'building.nodesChanged == `5`',
        },
      ],
    });
    expect(await ok('games_state', { delta: true })).toEqual({
      changed: { building: { revision: 2, nodesChanged: 5, placed: { 'default:wood': 4 } } },
    });

    expect((await ok('games_stop', luanti)).code).toBe('terminated');
    expect(isAlive(pid)).toBe(false);
  });

  test('behind a wrapper script, is crashed, diagnosed from the reply alone and restarted', async () => {
    const { modDir, target, args, env } = await prepareLuanti();
    // Raised in the next server step, where no pcall catches it.
    const fault =
      'if arguments.name == "default:sand" then core.after(0, function() error("sand is not allowed") end) end';
    breakMod(
      modDir,
      'local before = core.get_node(position)',
      `${fault} local before = core.get_node(position)`,
    );
    const world = createWorld();
    world.configure({ luanti: { target: world.script('start.sh', `"${target}" "$@"\nexit $?`), args, env } });
    const { ok, fails } = await world.server();
    await ok('games_start', luanti);

    const crash = await fails('games_batch', {
      steps: [
        { tool: 'node/set', arguments: { ...spot, name: 'default:sand' } },
        { wait: { event: 'player/joined' } },
      ],
    });
    expect(crash).toMatchObject({
      code: 'game_exited',
      exitCode: 1,
      outputTail: expect.stringMatching(/map_tools\.lua:\d+: sand is not allowed/),
    });

    expect((await ok('games_restart', luanti)).code).toBe('started_connected');
    await ok('node/set', { ...spot, name: 'default:stone' });
    expect((await ok('games_stop', luanti)).code).toBe('terminated');
  });

  test('passes its example and doctor --live, and fails clearly once the mod is broken', async () => {
    const { modDir, ...game } = await prepareLuanti();
    const { cli } = createWorld({ luanti: game });
    const examples = join(ROOT, 'examples/luanti');
    expect(await cli('test', examples)).toMatchObject({ code: 0 });

    await cli('games', 'start', 'luanti', '--wait');
    expect((await cli('games', 'doctor', 'luanti', '--live')).stdout).toContain('No departure');
    await cli('games', 'stop', 'luanti');

    breakMod(modDir, 'name = node.name', 'name = "air"');
    expect(await cli('test', examples)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(
        /build-a-floor\.yaml:\d+: expectation_failed: Expected "default:stone" at \/name, but found "air"/,
      ),
    });
  });
});
