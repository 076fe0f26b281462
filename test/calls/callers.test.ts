import { describe, expect, test } from 'vitest';
import { createWorld, eventually, isAlive, mod, playing } from '../support/world.ts';

const units = (hp: number) => Array.from({ length: 20 }, (_, id) => ({ id, hp: id === 15 ? hp : 10 }));

describe('a call without gameId', () => {
  test("restarts the caller's crashed game, and not another server's", async () => {
    const world = createWorld({ mine: mod(), theirs: mod() });
    const [me, them] = [await world.server(), await world.server()];
    const theirs = await them.ok('games_start', { gameId: 'theirs' });
    await me.ok('games_start', { gameId: 'mine' });
    await me.fails('proc/crash');

    expect(await me.ok('games_restart')).toMatchObject({ gameId: 'mine', code: 'started_connected' });
    expect(await me.ok('games_stop')).toMatchObject({ gameId: 'mine', code: 'terminated' });
    expect(await me.fails('games_kill')).toMatchObject({ gameId: 'mine', code: 'game_not_running' });
    expect(isAlive(theirs.pid)).toBe(true);
  });

  test('reports the crash of a second game after the first was stopped', async () => {
    const { ok, fails } = await createWorld({ a: mod(), b: mod() }).server();
    await ok('games_start', { gameId: 'a' });
    await ok('games_kill', { gameId: 'a' });
    await ok('games_start', { gameId: 'b' });
    await ok('proc/crash', { code: 5, afterMs: 50 });
    await ok('games_wait', { status: 'stopped' });

    expect(await fails('games_state')).toMatchObject({
      gameId: 'b',
      lastExit: { exitCode: 5, outputTail: expect.stringContaining('panic') },
    });
  });

  test('does not turn to another game of its own when the one in use crashes', async () => {
    const { ok, fails } = await createWorld({ a: mod(), b: mod() }).server();
    const a = await ok('games_start', { gameId: 'a' });
    await ok('games_start', { gameId: 'b' });
    await fails('b_proc_crash');

    expect((await ok('games_restart')).gameId).toBe('b');
    expect(isAlive(a.pid)).toBe(true);
  });
});

describe('what a caller was not shown', () => {
  const delta = { tool: 'games_state', arguments: { delta: true } };
  const cancelled = (raw, steps) =>
    raw(
      'games_batch',
      { steps: [...steps, { tool: 'time/sleep', arguments: { ms: 1500 } }] },
      { timeout: 700 },
    ).catch(() => {});

  test.each([
    ['a compact read', ({ ok }) => ok('games_state')],
    ['a read that was cut short', ({ ok }) => ok('games_state', { preset: 'full', maxBytes: 150 })],
    [
      'a step whose expectation fails',
      ({ fails }) => fails('games_batch', { steps: [{ ...delta, expect: { no: 1 } }] }),
    ],
    ['a cancelled batch', ({ raw }) => cancelled(raw, [delta])],
  ])('is in the delta after %s', async (_name, glimpse) => {
    const game = await playing(mod({ state: { units: units(10) } }));
    await game.ok('games_state', { delta: true });
    await game.ok('state/put', { value: { units: units(3) } });
    await glimpse(game);

    expect(await game.ok('games_state', { delta: true })).toEqual({ changed: { units: { 15: { hp: 3 } } } });
  });

  test('rides on the reply after a cancelled call', async () => {
    const { ok, raw } = await playing();
    await cancelled(raw, [{ tool: 'event/emit', arguments: { count: 2 } }]);
    await eventually(async () => expect((await ok('count/up'))._gabs?.events.tick.count).toBe(2));
  });

  test('stays unread after a read of one channel', async () => {
    const { ok } = await playing();
    for (const channel of ['tick', 'unit/died', 'tick']) await ok('event/emit', { channel });
    const numbers = async (input = {}) => (await ok('games_events', input)).events.map(({ seq }) => seq);

    expect(await numbers({ channels: ['unit/*'] })).toEqual([2]);
    expect(await numbers()).toEqual([1, 3]);
    expect(await numbers()).toEqual([]);
  });
});

test('no reply holds half a character', async () => {
  const { raw } = await playing();
  const texts = [
    await raw('raw/reply', { text: '{"name":"\\ud83d","\\udc00":1}' }),
    await raw('games_call_tool', { tool: `${'x'.repeat(199)}😀` }),
    await raw('games_call_tool', { tool: 'echo/args', arguments: { text: '😀'.repeat(500) }, maxBytes: 301 }),
  ].map((result) => JSON.stringify(result));

  expect(texts[0]).toContain('"name":"\uFFFD"');
  for (const text of texts) expect(text).not.toMatch(/\\ud[89a-f]/i);
});

test('a 64-bit id that a batch saves goes back to the game as the number it was', async () => {
  const { ok, requests } = await playing();
  const { results } = await ok('games_batch', {
    steps: [
      { tool: 'raw/reply', arguments: { text: '{"id":9007199254740993}' }, save: 'unit' },
      { tool: 'count/up', arguments: { id: '${unit.id}' } },
    ],
  });

  expect(results[0]).toEqual({ id: '9007199254740993' });
  expect(typeof (await requests()).at(-2).params.arguments.id).toBe('number');
});

test('an attention item rides once, and is not repeated beside a refusal', async () => {
  const { raw } = await playing(mod({ attention: 'events' }));
  const mentions = async (tool) => (await raw(tool)).content[0].text.split('"blocking"').length - 1;
  expect([await mentions('mod/raise'), await mentions('mod/status'), await mentions('count/up')]).toEqual([
    1, 0, 1,
  ]);
});

describe('masking', () => {
  test.each(['test', 'start', 'connected'])(
    'with the secret "%s" leaves ids, codes and tool names alone',
    async (apiKey) => {
      const { ok, fails } = await createWorld({ testmud: mod() }, { apiKey }).server();
      const gameId = 'testmud';

      expect(await fails('games_call_tool', { gameId, tool: 'count/up' })).toMatchObject({
        gameId,
        message: expect.stringContaining('"testmud"'),
        nextActions: [{ tool: 'games_start', arguments: { gameId } }],
      });
      expect(await ok('games_start', { gameId })).toMatchObject({ gameId, code: 'started_connected' });
      expect((await ok('games_list')).games[0].gameId).toBe(gameId);
    },
  );

  test('hides a secret that a step has matched', async () => {
    const { ok } = await playing(mod({ banner: 'key hunter22 loaded' }), { apiKey: 'hunter22' });
    const steps = [
      { tool: 'games_logs', expect: "contains(text, 'key hunter22')" },
      { tool: 'games_logs', select: 'text' },
    ];
    const shown = JSON.stringify(await ok('games_batch', { steps }));

    expect(shown).toContain('key *** loaded');
    expect(shown).not.toContain('hunter22');
  });
});
