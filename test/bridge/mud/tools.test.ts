import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ACCOUNT, startFakeMud } from '../../support/fake-mud.ts';
import { createWorld, eventually, ROOT } from '../../support/world.ts';

const town = { gameId: 'town' };
const LOGIN = { user: ACCOUNT.user, passwordEnv: 'MUD_PASSWORD' };
const env = { MUD_PASSWORD: ACCOUNT.password };

async function mudWorld(options = {}, bridge: object = LOGIN) {
  const mud = await startFakeMud(options);
  onTestFinished(() => mud.close());
  return {
    mud,
    world: createWorld({
      town: {
        launchMode: 'Attach',
        bridge: { type: 'mud', port: mud.port, denyCommands: ['quit'], ...bridge },
      },
    }),
  };
}

test('every tool works on a MUD unchanged', async () => {
  const { world, mud } = await mudWorld();
  const { ok, fails } = await world.server([], env);

  expect(await ok('games_start', town)).toMatchObject({
    code: 'started_connected',
    toolCount: 2,
    protocol: { wire: 'telnet+gmcp' },
  });
  expect(await ok('games_state', { select: 'Room.Info.name', delta: true })).toMatchObject({
    full: 'Town Square',
  });
  await ok('games_batch', {
    steps: [
      { tool: 'mud/send', arguments: { command: 'north' }, expect: "contains(text, 'Market Street')" },
      { wait: { event: 'gmcp/Room.Info', until: 'num == `2`' } },
      { wait: { event: 'beacon/Round' } },
      { tool: 'mud/send', arguments: { command: 'QUIT now' }, error: 'blocked_by_policy' },
      { tool: 'mud/send', arguments: { command: 'say a\nquit' }, error: true },
    ],
  });
  expect(await ok('games_state', { select: 'Room.Info.name', delta: true })).toMatchObject({
    changed: 'Market Street',
  });

  const waiting = fails('games_wait', { event: 'never' });
  await ok('games_status', town);
  mud.hangUp('The world ends.');
  expect(await waiting).toMatchObject({
    code: 'connection_lost',
    message: expect.stringContaining('The world ends.'),
  });
  expect((await ok('games_status', town)).status).toBe('disconnected');
});

test('a refused login and a full pool are reported at once', async () => {
  const refused = await (await mudWorld()).world.server([], { MUD_PASSWORD: 'not-the-one' });
  const error = await refused.fails('games_start', town);
  expect(error.code).toBe('login_failed');
  expect(JSON.stringify(error)).not.toContain('not-the-one');

  const full = await (await mudWorld({ maxConnections: 0 })).world.server([], env);
  expect((await full.fails('games_start', town)).message).toMatch(/pool .* is full/);
});

test('a password typed at the prompt reaches no report or export, which replays from the environment', async () => {
  const { world } = await mudWorld({}, {});
  const { ok } = await world.server();
  await ok('games_start', town);
  for (const command of [ACCOUNT.user, ACCOUNT.password, 'say hi']) await ok('mud/send', { command });
  await ok('games_playtest', { action: 'finding', type: 'BUG', title: 'Any' });

  const [exported, report] = [
    await ok('games_playtest', { action: 'export' }),
    await ok('games_playtest', { action: 'report' }),
  ];
  const everything =
    [exported.path, report.path].map((path) => readFileSync(path, 'utf8')).join() +
    JSON.stringify(await ok('games_events', { cursor: 0 }));
  expect(everything).not.toContain(ACCOUNT.password);
  expect(exported.env).toEqual(['GABS_SECRET_1']);

  const fresh = (await mudWorld({}, {})).world;
  expect(
    (await fresh.gabs(['test', exported.path], { env: { GABS_SECRET_1: ACCOUNT.password } }).done).code,
  ).toBe(0);
});

test("the example's invariant confines a tester to its rooms", async () => {
  const example = join(ROOT, 'examples/mud/stay-in-town.yaml');
  expect((await (await mudWorld()).world.gabs(['test', example], { env }).done).code).toBe(0);

  const { world } = await mudWorld();
  const astray = world.write(
    'astray.yaml',
    readFileSync(example, 'utf8').replace('command: south', 'command: north'),
  );
  expect(await world.gabs(['test', astray], { env }).done).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('An invariant failed after step 4'),
  });
});

test('gabs mud speaks JSON lines, and exits 1 on a failed login', async () => {
  const { world, mud } = await mudWorld();
  const adapter = (password) =>
    world.gabs(['mud', '--target', `127.0.0.1:${mud.port}`, '-user', ACCOUNT.user, '--password', password]);

  const { child, output, done } = adapter(ACCOUNT.password);
  await eventually(() => expect(output.stdout).toContain('logged_in'));
  child.stdin.write('say hello\n{"control":"quit"}\n');
  expect(await done).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/You say.*"disconnected"\}\n$/s),
  });
  expect(await adapter('wrong-one').done).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"type":"error"'),
  });
});

test('50 commands called at once through MCP all arrive, in order', async () => {
  const { world, mud } = await mudWorld();
  const { ok } = await world.server([], env);
  await ok('games_start', town);

  const commands = Array.from({ length: 50 }, (_, n) => `say line ${n}`);
  const replies = await Promise.all(
    commands.map((command) =>
      ok('games_call_tool', { tool: 'mud/send', arguments: { command }, timeout: 55 }),
    ),
  );
  expect(replies.map(({ text }) => /line \d+/.exec(text)?.[0])).toEqual(
    commands.map((command) => command.slice(4)),
  );
  expect(mud.accepted).toEqual(commands);
});

test.each([2, 3])(
  'a wait after a command that had to wait for a round gets a later beacon (commandsPerRound %i)',
  async (commandsPerRound) => {
    // With 3, the server drops the third command and GABS sends it again.
    const { world, mud } = await mudWorld({ roundMs: 0 }, { ...LOGIN, commandsPerRound });
    const { ok } = await world.server([], env);
    await ok('games_start', town);
    mud.nextRound();
    await ok('games_wait', { event: 'beacon/Round' });
    for (const command of ['look', 'look']) await ok('mud/send', { command });

    const paced = ok('mud/send', { command: 'north' });
    await eventually(() => expect(mud.dropped).toHaveLength(commandsPerRound - 2));
    await ok('games_status', town);
    mud.nextRound();
    await paced;
    mud.nextRound();
    expect((await ok('games_wait', { event: 'beacon/Round' })).value).toMatchObject({ room_id: 2 });
  },
);

test('denyCommands applies as soon as it is edited', async () => {
  const { world, mud } = await mudWorld();
  const { ok, fails } = await world.server([], env);
  await ok('mud/send', { command: 'look' });

  const bridge = { type: 'mud', port: mud.port, ...LOGIN, denyCommands: ['look'] };
  world.configure({ town: { launchMode: 'Attach', bridge } });
  expect((await fails('mud/send', { command: 'look' })).code).toBe('blocked_by_policy');
  expect(mud.accepted).toEqual(['look']);
});
