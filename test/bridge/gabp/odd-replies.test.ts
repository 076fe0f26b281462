import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from '../../../src/bridge/gabp/connection.ts';
import { readTools } from '../../../src/bridge/gabp/descriptors.ts';
import { frame } from '../../support/raw-client.ts';
import { playing } from '../../support/world.ts';

const BROKEN = '{"x":1,5,"y":}';

test('a reply that is not JSON fails its own call at once, and no other', async () => {
  const { ok, fails } = await playing();
  const other = ok('time/barrier', { size: 2 });

  expect(await fails('raw/reply', { text: BROKEN })).toMatchObject({
    code: 'game_error',
    gabpCode: -32700,
    message: expect.stringMatching(/not valid JSON.*"x":1,5/),
  });
  expect(await Promise.all([other, ok('time/barrier', { size: 2 })])).toHaveLength(2);
});

test('nan, inf and a bare control character arrive, as Godot writes them', async () => {
  const { ok } = await playing();
  const text = '{"a":nan,"b":[inf,-inf],"c":"x\u0001\ty inf"}';
  const value = { a: 'NaN', b: ['Infinity', '-Infinity'], c: 'x\u0001\ty inf' };
  expect(await ok('raw/reply', { text })).toEqual(value);

  await ok('wire/write', { text: frame(`{"type":"event","channel":"tick","payload":${text}}`) });
  expect((await ok('games_events')).events[0].payload).toEqual(value);
});

test('a broken frame that names no request fails the only one, unless it is an event', async () => {
  const event = `{"type":"event","channel":"tick","payload":${BROKEN}}`;
  const frames = [frame(BROKEN), frame(event)];
  const server = createServer((socket) => socket.on('data', () => socket.write(frames.shift() ?? '')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const socket = connect((server.address() as AddressInfo).port, '127.0.0.1');
  onTestFinished(() => void [socket.destroy(), server.close()]);
  const connection = new Connection(socket, () => {}, { message() {}, irregular() {} });

  await expect(connection.request('a/b', {}, AbortSignal.timeout(30_000))).rejects.toThrow('not valid JSON');
  await expect(connection.request('a/b', {}, AbortSignal.timeout(1500))).rejects.toThrow('timeout');
});

test.each([[[{ name: 'a/b' }]], [['a/b']], [{ Tools: [{ name: 'a/b' }] }]])(
  'tools are read from %j',
  (result) => {
    expect(readTools(result)).toMatchObject([{ name: 'a/b', inputSchema: { type: 'object' } }]);
  },
);
