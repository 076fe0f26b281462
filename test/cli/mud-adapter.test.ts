import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { type MudAdapterOptions, runMudAdapter } from '../../src/cli/mud-adapter.ts';
import { eventually, fakeMud } from '../bridge/mud/harness.ts';
import { ACCOUNT, startFakeMud } from '../support/fake-mud.ts';

function run(options: MudAdapterOptions) {
  const io = { input: new PassThrough(), output: new PassThrough(), errors: new PassThrough() };
  const printed = { output: '', errors: '' };
  for (const name of ['output', 'errors']) {
    io[name].on('data', (chunk) => {
      printed[name] += chunk;
    });
  }

  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const events = () => (printed.output.match(/.+/g) ?? []).map((line) => JSON.parse(line));
  const states = () => events().flatMap(({ state }) => state ?? []);
  return { ...io, printed, events, states, stop, exit: runMudAdapter(options, io, stop.signal) };
}

function manifest(text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'gabs-manifest-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'run.yaml'), text);
  return join(folder, 'run.yaml');
}

const at = ({ port }) => `127.0.0.1:${port}`;

test('logs in, paces piped commands, and quits after them', async () => {
  const mud = await fakeMud();
  const { input, exit, events, states, printed } = run({ target: at(mud), ...ACCOUNT });
  input.write('north\r\n{"control":"wave"}\nsay a\n{"a":1}\nbell\x07\nsay b\n{"control":"quit"}\nsay late\n');

  expect(await exit).toBe(0);
  expect(mud.accepted).toEqual(['north', 'say a', '{"a":1}', 'say b']);
  expect(states()).toEqual(['connected', 'logged_in', 'disconnected']);
  expect(printed.output).not.toContain(ACCOUNT.password);

  const all = events();
  expect([all[0].state, all.at(-1).state]).toEqual(['connected', 'disconnected']);
  expect(all[all.findIndex(({ state }) => state === 'logged_in') - 1]).toMatchObject({
    type: 'gmcp',
    package: 'Room.Info',
    data: { num: 1 },
  });
  expect(all).toContainEqual({ type: 'beacon', event: 'Round', data: expect.objectContaining({ hp: 6 }) });
  expect(all).toContainEqual({ type: 'error', message: expect.stringContaining('control character') });
  expect(all).toContainEqual({
    type: 'output',
    text: expect.stringContaining('Market Street\n'),
    raw: expect.stringContaining('\x1b[1mMarket Street'),
  });
});

test('a login by hand is reported, and only the server ends the session after the input has', async () => {
  const mud = await fakeMud();
  const { input, exit, states, printed } = run({ target: at(mud) });
  input.end(`${ACCOUNT.user}\n${ACCOUNT.password}\nlook`);

  await eventually(() => expect(mud.accepted).toEqual(['look']));
  const later = mud.round + 4;
  await eventually(() => expect(printed.output).toContain(`"round":${later}`));
  mud.hangUp('Good night.');

  expect(await exit).toBe(0);
  expect(states()).toEqual(['connected', 'logged_in', 'disconnected']);
  expect(printed.output).toContain('Good night.');
});

test.each([
  ['a signal', ({ stop }) => stop.abort()],
  ['a broken output', ({ output }) => output.destroy(new Error('EPIPE'))],
  ['the server', (_adapter, mud) => mud.hangUp()],
])('%s ends it while the input is open', async (_name, end) => {
  const mud = await fakeMud();
  const adapter = run({ target: at(mud), ...ACCOUNT });
  adapter.input.write('look\n');
  await eventually(() => expect(mud.accepted).toEqual(['look']));
  end(adapter, mud);

  expect(await adapter.exit).toBe(0);
  expect(adapter.input.isPaused()).toBe(true);
  expect(adapter.printed.output).not.toContain('"type":"error"');
  await eventually(() => expect(mud.players.size).toBe(0));
});

test('a failed login is an error event and exit 1', async () => {
  const { exit, events } = run({ target: at(await fakeMud()), user: ACCOUNT.user, password: 'not-the-one' });

  expect(await exit).toBe(1);
  expect(events().slice(-2)).toEqual([
    { type: 'error', message: expect.stringContaining('Nope. Bye!') },
    { type: 'status', state: 'disconnected' },
  ]);
});

test('a failed dial is exit 1', async () => {
  const gone = await startFakeMud();
  const target = at(gone);
  await gone.close();
  const { exit, states, printed } = run({ target });

  expect(await exit).toBe(1);
  expect(states()).toEqual([]);
  expect(printed.errors).toContain(target);
});

test('the manifest fills in what the flags leave out', async () => {
  const mud = await fakeMud({ accounts: { ann: '007700' } });
  const file = manifest(`target: ${at(mud)}\nuser: bob\npassword: 007700\ngoals: [a, b]\n`);
  const { input, exit } = run({ manifest: file, user: 'ann' });
  input.write('{"control":"quit"}\n');

  expect(await exit).toBe(0);
  expect(mud.received).toEqual(['ann', '007700']);
});

test('a missing or bad target or manifest is exit 2', async () => {
  for (const [options, cause] of [
    [{}, 'There is no target'],
    [{ target: '127.0.0.1' }, 'not a host and a port'],
    [{ target: '127.0.0.1:99999' }, 'not a host and a port'],
    [{ manifest: `${manifest('')}.missing` }, 'ENOENT'],
    [{ manifest: manifest('- a list') }, 'plain values'],
    [{ manifest: manifest('password: "never-shown') }, 'Cannot use the manifest'],
  ]) {
    const { exit, printed } = run(options);
    expect(await exit).toBe(2);
    expect(printed).toEqual({ output: '', errors: expect.stringContaining(cause) });
    expect(printed.errors).not.toContain('never-shown');
  }
});
