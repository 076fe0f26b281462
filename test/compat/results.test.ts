// Plays a fixed script through the built program, and compares the keys, codes and routes that come back with
// those released. `GABS_RECORD=1 npx vitest run test/compat/results.test.ts` adds what is new; nothing removes.

import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RESULTS } from '../../scripts/generate/result-schemas.ts';
import { createWorld, eventually, freePort, type Json, mod, onPosix } from '../support/world.ts';

const SNAPSHOT = new URL('results.json', import.meta.url);
const released: Record<string, string[]> = JSON.parse(readFileSync(SNAPSHOT, 'utf8'));

/** Below these lie a game's or a user's own names. */
const OPAQUE = ['arguments', 'inputSchema', 'outputSchema', 'payload', 'actual', 'expected', 'result'];

function* keysOf(value: unknown, path = ''): Generator<string> {
  if (Array.isArray(value)) for (const item of value) yield* keysOf(item, `${path}[]`);
  else if (typeof value === 'object' && value !== null) {
    for (const [key, item] of Object.entries(value)) {
      const own = path ? `${path}.${key}` : key;
      yield ['code', 'status', 'causeClass'].includes(key) ? `${own} = ${item}` : own;
      if (!OPAQUE.includes(key)) yield* keysOf(item, own);
    }
  }
}

function check(name: string, value: unknown) {
  const seen = [...keysOf(value)];
  if (process.env.GABS_RECORD) {
    released[name] = [...new Set([...(released[name] ?? []), ...seen])].sort();
    const lines = Object.entries(released).map(
      (entry) => `  ${entry.map((part) => JSON.stringify(part)).join(': ')}`,
    );
    writeFileSync(SNAPSHOT, `{\n${lines.sort().join(',\n')}\n}\n`);
  }
  expect.soft(released[name], `${name} is not recorded`).toBeDefined();
  expect
    .soft(
      released[name]?.filter((key) => !seen.includes(key)),
      `${name} has lost keys`,
    )
    .toEqual([]);
}

const GAME = mod(
  { state: { hp: 1 }, attention: 'events', resources: { 'gabp://game/map': { content: 'text' } } },
  {
    description: 'A game',
    defaultProfile: 'plain',
    profiles: { plain: { description: 'Plain' } },
    launchInputs: { level: { description: 'Level', type: 'string', env: { LEVEL: '${value}' } } },
    policy: { deny: ['admin/*'] },
  },
);

async function recorder(world: ReturnType<typeof createWorld>, args: string[] = []) {
  const { raw } = await world.server(args);
  return async (label: string, input: object = {}): Promise<Json> => {
    const { structuredContent, isError } = await raw(label.split(':')[0], input);
    check(label, { ...structuredContent, ...(isError && { isError }) });
    const described = RESULTS[label.split(':')[0]];
    const { _gabs, ...result } = structuredContent;
    if (!isError && typeof described === 'object')
      expect
        .soft(described.safeParse(result).error?.message, `${label} is not as the reference says`)
        .toBeUndefined();
    return structuredContent;
  };
}

test('every tool keeps its result keys and codes', async () => {
  const world = createWorld({ g: GAME });
  const [call, other] = [await recorder(world), await recorder(world)];
  const g = { gameId: 'g' };

  await call('games_list');
  await call('games_show', g);
  await call('games_status: never started', g);
  await call('games_tool_names: stopped', g);
  await call('games_start: unknown game', { gameId: 'h' });
  await call('games_start: unknown argument', { gameID: 'g' });
  await call('games_start', { ...g, launchInputs: { level: 'one' } });
  await call('games_start: again', g);
  await call('games_status', { ...g, verbose: true });
  await call('games_status: every game');
  await call('games_connect', g);
  await other('games_connect: held elsewhere', g);
  await other('games_call_tool: held elsewhere', { ...g, tool: 'count/up' });
  await call('games_tool_names', { query: 'echo', brief: true });
  await call('games_tools', { limit: 1 });
  await call('games_tool_detail', { tool: 'echo/args' });
  await call('games_call_tool: events ride', { tool: 'event/emit' });
  await call('games_events', { cursor: 0, subscribe: ['tick'], unsubscribe: ['mod.log'] });
  await call('games_wait: event', { event: 'tick' });
  await call('games_wait: log', { log: 'listening', cursor: 0 });
  await call('games_wait: timeout', { state: true, until: 'hp > `5`', timeout: 1 });
  await call('games_logs');
  await call('games_state: first delta', { delta: true, select: '{a: hp}' });
  await call('games_state: set', { set: { hp: 2 } });
  await call('games_state: delta', { delta: true, select: '{a: hp}' });
  const { _gabs } = await call('games_call_tool: cut', { tool: 'data/big', arguments: { items: 5000 } });
  await call('games_read: page', { uri: _gabs.truncated.uri, offset: 0 });
  await call('games_read: list');
  await call('games_call_tool: mod error', { tool: 'error/throw', arguments: { data: 1 } });
  await call('games_call_tool: unknown tool', { tool: 'echo/arg' });
  await call('games_call_tool: denied', { tool: 'admin/wipe' });
  await call('games_call_tool: timeout', { tool: 'time/sleep', arguments: { ms: 400 }, timeout: 0.1 });
  await call('games_batch', { steps: [{ tool: 'count/up', expect: { count: 9 } }] });
  await call('games_call_tool: attention rides', { tool: 'mod/raise' });
  await call('games_call_tool: blocked', { tool: 'count/up' });
  const { attention } = await call('games_get_attention');
  await call('games_ack_attention', { attentionId: attention.attentionId });
  await call('games_playtest: goal', { action: 'goal', type: 'PASS', title: 'one' });
  await call('games_playtest: finding', { action: 'finding', type: 'BUG', title: 'two' });
  await call('games_playtest: report', { action: 'report' });
  await call('games_playtest: export', { action: 'export' });
  await call('games_restart', g);
  await call('games_call_tool: crash', { tool: 'proc/crash' });
  await call('games_status: crashed', g);
  await call('games_stop: not running', g);
  await call('games_start: after a crash', g);
  await other('games_connect: takeover', { ...g, forceTakeover: true });
  await other('games_kill', g);
});

test.runIf(onPosix)('starts and stops that fall short keep their keys and codes', async () => {
  const world = createWorld({
    slow: mod({ listen: false, ignoreTerm: true }),
    broken: mod({ exitAtBoot: 4 }),
    good: mod(),
  });
  const call = await recorder(world, ['--grace', '2s']);

  await call('games_start: exits', { gameId: 'broken' });
  await call('games_start: pending', { gameId: 'slow', timeout: 2 });
  await call('games_stop: ignored', { gameId: 'slow' });
  await call('games_restart: ignored', { gameId: 'slow' });
  await call('games_start: plain', { gameId: 'good' });
  await call('games_stop', { gameId: 'good' });
});

test('commands keep the keys of their JSON', async () => {
  const world = createWorld({ g: mod() });
  world.write('good.yaml', 'game: g\nsteps:\n  - tool: event/emit\n');
  world.write('bad.yaml', 'game: g\nsteps:\n  - tool: event/emit\n    expect: {emitted: 2}\n');

  for (const line of [
    'version',
    'games start g',
    'games stop g',
    'games doctor g',
    'test good.yaml bad.yaml',
  ])
    check(`gabs ${line}`, (await world.cli(...line.split(' '), '--json')).json);
});

test('HTTP keeps its routes', async () => {
  const port = await freePort();
  const { output } = createWorld({}, { apiKey: 'open sesame' }).gabs([
    'server',
    '--http',
    `127.0.0.1:${port}`,
  ]);
  await eventually(() => expect(output.stderr).toContain('listening'));

  const authorization = 'Bearer open sesame';
  const body = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'games_list' },
  });
  for (const [label, init] of Object.entries({
    'GET /health': {},
    'GET /mcp': {},
    'GET /elsewhere': {},
    'POST /mcp without the key': { body },
    'POST /mcp': { body, headers: { authorization } },
  })) {
    const [method, path] = label.split(' ');
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, ...init });
    check(label, { status: response.status, body: await response.json() });
  }
});
