import { chmodSync, cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { copyNode, createWorld, GABS, mod, onLinux, ROOT } from '../support/world.ts';

const MiB = 2 ** 20;
const CAPPED = { NODE_OPTIONS: '--max-old-space-size=400' };
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

async function capped() {
  const world = createWorld({ g: mod({}, { unsetEnv: ['NODE_OPTIONS'] }) });
  const server = await world.server([], CAPPED);
  await server.ok('games_start', { gameId: 'g' });
  return { world, ...server };
}

describe('each limit, just under and just over, under a memory cap', () => {
  test('a GABP frame', async () => {
    const { ok, fails } = await capped();
    expect((await ok('data/frame', { bytes: 64 * MiB }))._gabs.truncated.bytes).toBeGreaterThan(
      64 * MiB - 200,
    );
    expect((await fails('data/frame', { bytes: 64 * MiB + 1 })).code).toBe('too_large');
    await ok('echo/args');
  });

  test('an MCP request', async () => {
    const { child, done } = createWorld().gabs(['server'], { env: CAPPED });
    const ping = (id, bytes) => `${'{"jsonrpc":"2.0","method":"ping",'.padEnd(bytes - 7)}"id":${id}}\n`;
    child.stdin.end(ping(1, 16 * MiB) + ping(2, 16 * MiB + 1) + ping(3, 100));

    const replies = (await done).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(replies.sort((a, b) => a.id - b.id)).toMatchObject([
      { id: 1, result: {} },
      { id: 2, error: { data: { code: 'too_large' } } },
      { id: 3, result: {} },
    ]);
  });

  test('a config and a scenario file', async () => {
    const { write, gabs } = createWorld();
    const run = (...words) => gabs(words, { env: CAPPED }).done;
    const config = JSON.stringify({ games: { g: mod() } });
    const scenario = 'game: g\nsteps: [{tool: count/up}]\n#';

    write('.gabs/config.json', config.padEnd(4 * MiB));
    expect((await run('test', write('a.yaml', scenario.padEnd(4 * MiB)))).code).toBe(0);
    expect(await run('test', write('a.yaml', scenario.padEnd(4 * MiB + 1)))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('4 MiB'),
    });
    write('.gabs/config.json', config.padEnd(4 * MiB + 1));
    expect(await run('games', 'list')).toMatchObject({ code: 1, stderr: expect.stringContaining('4 MiB') });
  });

  test('JSON nesting, both ways', async () => {
    const { ok, fails, world } = await capped();
    await ok('raw/reply', { text: nested(256) });
    for (const depth of [257, 200_000])
      expect((await fails('raw/reply', { text: nested(depth) })).code).toBe('too_large');

    await ok('count/up', { deep: JSON.parse(nested(255)) });
    expect((await fails('count/up', { deep: JSON.parse(nested(257)) })).code).toBe('too_large');

    const event = `{"type":"event","channel":"tick","payload":${nested(257)}}`;
    await ok('wire/write', { text: `Content-Length: ${event.length}\r\n\r\n${event}` });
    expect(await ok('games_events')).toMatchObject({ events: [], dropped: 1 });

    world.write('.gabs/config.json', `{"x": ${nested(100_000)}}`);
    expect((await ok('games_list')).configError).toContain('nested');
  });

  test('the event log, by count and by bytes', async () => {
    const counted = await capped();
    await counted.ok('event/emit', { count: 10_000 });
    expect(await counted.ok('games_events', { cursor: 0, limit: 1 })).not.toHaveProperty('dropped');
    await counted.ok('event/emit');
    expect(await counted.ok('games_events', { cursor: 0, limit: 1 })).toMatchObject({
      dropped: 1,
      events: [{ seq: 2 }],
    });

    const weighed = await capped();
    await weighed.ok('event/emit', { count: 16, pad: MiB - 20 });
    expect(await weighed.ok('games_events', { cursor: 0, channels: ['none'] })).not.toHaveProperty('dropped');
    await weighed.ok('event/emit', { pad: 200 });
    expect((await weighed.ok('games_events', { cursor: 0, channels: ['none'] })).dropped).toBe(1);
  });

  test('kept results', async () => {
    const { ok, fails } = await capped();
    const keep = async (n) => (await ok('data/big', { chars: 16 * MiB - 1000 - n }))._gabs.truncated.uri;
    const length = (uri) => ({ uri, offset: 0, maxBytes: 100 });

    // Eight fit. The one that was read since is not the one to go.
    const uris = [await keep(0), await keep(1), await keep(2), await keep(3)];
    await ok('games_read', length(uris[0]));
    for (const n of [4, 5, 6, 7, 8]) await keep(n);
    await ok('games_read', length(uris[0]));
    expect((await fails('games_read', length(uris[1]))).code).toBe('resource_not_found');
  });

  test('steps in a batch', async () => {
    const { ok, fails } = await capped();
    expect((await ok('games_batch', { steps: Array(200).fill({ tool: 'count/up' }) })).results).toHaveLength(
      200,
    );
    expect((await fails('games_batch', { steps: Array(201).fill({ tool: 'count/up' }) })).code).toBe(
      'too_large',
    );
  });
});

describe.runIf(onLinux)('a disk that takes no more', () => {
  /** A file size limit cuts writes short just as a full disk does, and needs no mount. */
  const withRoomFor = (world, blocks, ...words) =>
    world.start('sh', [
      '-c',
      `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`,
      'sh',
      process.execPath,
      GABS,
      ...words,
    ]).done;

  test('leaves the config whole, launches nothing, and still lets a game be stopped', async () => {
    const world = createWorld({ g: mod({}, { description: 'x'.repeat(5000) }) });
    const before = world.read('.gabs/config.json');

    expect(await withRoomFor(world, 2, 'games', 'add', 'h')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('file_error'),
    });
    expect([world.read('.gabs/config.json'), readdirSync(world.dir)]).toEqual([before, ['config.json']]);
    expect((await withRoomFor(world, 0, 'games', 'start', 'g')).stderr).toContain('file_error');
    expect([world.modPids(), world.claim()]).toEqual([[], undefined]);

    await world.cli('games', 'start', 'g', '--wait');
    expect((await withRoomFor(world, 0, 'call', 'g', 'count/up')).json).toEqual({ count: 1 });
    expect((await withRoomFor(world, 0, 'games', 'stop', 'g')).stdout).toContain('terminated');
  });

  test("leaves an AI client's file whole", async () => {
    const world = createWorld();
    const before = JSON.stringify({ history: 'x'.repeat(5000) });
    world.write('.cursor/mcp.json', before);

    expect(await withRoomFor(world, 2, 'setup', 'cursor')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('file_error'),
    });
    expect(world.read('.cursor/mcp.json')).toBe(before);
  });

  test('a read-only config folder gives a clear error, and can still be read', async () => {
    const world = createWorld({ g: mod() });
    // Root may write anywhere, so it runs a copy of the program as nobody.
    const asUser = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
    cpSync(join(ROOT, 'dist'), join(world.home, 'dist'), { recursive: true });
    const node = copyNode(world.home);
    world.write('package.json', '{"type":"module"}');
    const run = (...words) =>
      world.start(node, ['dist/gabs.js', ...words], { ...asUser, env: { OPENSSL_CONF: '/dev/null' } }).done;

    chmodSync(world.home, 0o755);
    chmodSync(world.dir, 0o555);
    const [added, listed] = [await run('games', 'add', 'h'), await run('games', 'list')];
    chmodSync(world.dir, 0o755);

    expect(added).toMatchObject({ code: 1, stderr: expect.stringMatching(/^file_error: .*--configDir/) });
    expect(listed.stdout).toBe('g\n');
  });
});
