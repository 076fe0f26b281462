import { expect, test } from 'vitest';
import { createWorld, mod, playing } from '../support/world.ts';

test('a denied tool is refused under every alias and on every route', async () => {
  const { ok, fails, world, client } = await playing(
    mod({ state: {} }, { policy: { deny: [' ADMIN.*', 'state/set'] }, stateTool: 'admin/wipe' }),
  );
  const attempts = [
    ...['g_admin_wipe', 'g.admin.wipe', 'g/admin/wipe', 'admin.wipe', 'Admin/Wipe', 'state.set'].map(
      (name) => [name, { ...(name === 'state.set' && { updates: {} }) }],
    ),
    ['games_call_tool', { tool: ' admin/wipe ' }],
    ['games_batch', { steps: [{ tool: 'games_call_tool', arguments: { tool: 'g_admin_wipe' } }] }],
    ['games_wait', { tool: 'admin/wipe' }],
    ['games_state', {}],
    ['games_state', { set: { a: 1 } }],
  ] as [string, object][];
  for (const [name, args] of attempts) expect((await fails(name, args)).code, name).toBe('blocked_by_policy');
  expect((await fails('hidden/tool')).code).toBe('tool_not_found');
  await ok('echo/args');
  await client.close();

  expect((await world.cli('call', 'g', 'admin/wipe')).json.code).toBe('blocked_by_policy');
  const scenario = world.write('s.yaml', 'game: g\nsteps:\n  - tool: admin/wipe');
  expect((await world.cli('test', scenario, '--reuse')).stdout).toContain('blocked_by_policy');

  world.configure({ g: mod() });
  expect((await world.cli('call', 'g', 'admin/wipe')).json).toEqual({ wiped: 1 });
});

test('allow admits nothing else, and deny wins', async () => {
  const { ok, fails } = await playing(
    mod({}, { policy: { allow: ['echo/*', 'count/*'], deny: ['count/up'] } }),
  );
  await ok('echo/args');
  for (const name of ['count/up', 'proc/info', 'hidden/tool'])
    expect((await fails(name)).code).toBe('blocked_by_policy');
});

test.each([
  { polcy: { deny: ['*'] } },
  { policies: {} },
  { deny: ['*'] },
  { policy: { denny: ['*'] } },
  { policy: { deny: '*' } },
])('%j disables the game, even while it runs', async (slip) => {
  const { ok, fails, world } = await playing();
  world.configure({ g: mod({}, slip) });

  expect((await fails('admin/wipe')).code).toBe('config_invalid');
  expect((await ok('games_stop', { gameId: 'g' })).code).toBe('terminated');
  expect((await fails('games_start', { gameId: 'g' })).message).toMatch(/disabled.*line \d+/);
});

test('a broken file keeps the last policy', async () => {
  const { fails, world } = await playing(mod({}, { policy: { deny: ['admin/*'] } }));
  world.write('.gabs/config.json', '{');
  expect((await fails('admin/wipe')).code).toBe('blocked_by_policy');
});

test('pacing delays calls past their own timeout rather than dropping them, in order', async () => {
  const { ok } = await createWorld({ g: mod({}, { policy: { maxCallsPerSecond: 4 } }) }).server();
  await ok('games_start', { gameId: 'g' });

  const order: string[] = [];
  const calls = Array.from({ length: 8 }, () =>
    ok('games_call_tool', { tool: 'count/up', timeout: 1 }).finally(() => order.push('call')),
  );
  await ok('games_get_attention').then(() => order.push('unpaced'));

  expect((await Promise.all(calls)).map(({ count }) => count)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(order.indexOf('unpaced')).toBeLessThan(7);
});
