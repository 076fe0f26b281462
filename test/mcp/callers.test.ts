import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { bareServer, connect, NEW, OLD } from '../support/mcp-clients.ts';
import { createWorld, DEMO, mod } from '../support/world.ts';

const delta = ({ ok }) => ok('games_call_tool', { tool: 'state/look', delta: true });

describe('two HTTP clients on one game', () => {
  test.each([
    ['sessions of the same name', OLD, 'same'],
    ['names without a session', NEW, 'other'],
  ])('two %s each have their own deltas, events and waits', async (_what, revision, secondName) => {
    const world = createWorld({ g: mod() });
    const { url } = await serveHttp(world);
    const [a, b] = [
      await connect(world, revision, url, 'same'),
      await connect(world, revision, url, secondName),
    ];
    await a.ok('games_start', { gameId: 'g' });

    await Promise.all([delta(a), delta(b)]);
    await a.ok('state/put', { value: { hp: 3 } });
    for (const caller of [a, b]) expect(JSON.stringify((await delta(caller)).changed)).toContain('3');
    for (const caller of [a, b]) expect((await delta(caller)).changed).toEqual({});

    expect(JSON.stringify((await a.ok('event/emit'))._gabs)).toContain('tick');
    expect(JSON.stringify((await b.ok('echo/args'))._gabs)).toContain('tick');
    for (const caller of [a, b]) expect((await caller.ok('games_events')).events).toHaveLength(1);

    // A wait looks back to its own caller's last action, however much another has done since.
    await a.ok('event/emit', { channel: 'unit/died' });
    await b.ok('echo/args');
    expect((await a.ok('games_wait', { event: 'unit/died', timeout: 5 })).matched).toBe(true);
    expect(
      (await b.raw('games_wait', { event: 'unit/died', timeout: 1 })).structuredContent.matched,
    ).not.toBe(true);
  });

  test('without a session one name is one caller, until 64 others have come', async () => {
    const world = createWorld({ g: mod() });
    const { url } = await serveHttp(world);
    const [first, again] = [await connect(world, NEW, url, 'one'), await connect(world, NEW, url, 'one')];
    await first.ok('games_start', { gameId: 'g' });

    expect(await delta(first)).toHaveProperty('full');
    expect((await delta(again)).changed).toEqual({});
    for (let n = 0; n < 64; n++) await (await connect(world, NEW, url, `other ${n}`)).ok('games_list');
    expect(await delta(again)).toHaveProperty('full');
  });
});

describe('a picture', () => {
  const steps = [{ tool: 'screen/capture' }, { tool: 'games_state', expect: { outcome: 'never' } }];

  async function seenBy(clientName: string) {
    const { initialize, call } = bareServer(createWorld({ g: DEMO }));
    await initialize(clientName);
    const started = await call('games_start', { gameId: 'g' });
    return { started, shot: await call('screen/capture'), failed: await call('games_batch', { steps }) };
  }
  const formOf = ({ content, structuredContent }) =>
    [...content.map(({ type }) => type), ...(structuredContent ? ['structured'] : [])].join();

  test.each([
    ['another', 'text,image,structured', 'text,image,structured'],
    ['codex-mcp-client', 'text,image', 'text,image'],
    ['gemini-cli-mcp-client', 'text,image,structured', 'text,structured'],
  ])('reaches %s as %s, and in a failure as %s', async (clientName, asSuccess, asFailure) => {
    const { started, shot, failed } = await seenBy(clientName);
    expect([started, shot, failed].map(formOf)).toEqual(['text,structured', asSuccess, asFailure]);
    expect(failed.isError).toBe(true);
    if (!asFailure.includes('image'))
      expect((await sharp(JSON.parse(failed.content[0].text)._gabs.images[0]).metadata()).format).toBe('png');
  });
});
