import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { connectMud } from '../../../src/bridge/mud/bridge.ts';
import { type GmcpMessage, parseGmcp, StateTree } from '../../../src/bridge/mud/gmcp.ts';
import type { MudTarget } from '../../../src/bridge/mud/target.ts';
import { OPTION, TelnetParser } from '../../../src/bridge/mud/telnet.ts';
import { joinOutput, type Output, TextStream } from '../../../src/bridge/mud/text.ts';
import { ACCOUNT, type FakeMudOptions, startFakeMud } from '../../support/fake-mud.ts';

export const patient = () => AbortSignal.timeout(55_000);

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 20_000, interval: 10 });

export async function fakeMud(options: FakeMudOptions = {}) {
  const mud = await startFakeMud(options);
  onTestFinished(() => mud.close());
  return mud;
}

/** A server that does only what the test says. Returns its port. */
export async function scripted(script: (socket: Socket) => void) {
  const sockets: Socket[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket.on('error', () => socket.destroy()));
    script(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

export async function connect(port: number, settings: Partial<MudTarget> = {}, signal = patient()) {
  const events: { channel: string; payload }[] = [];
  const listener = { event: (channel, payload) => events.push({ channel, payload }), attention() {} };
  const bridge = await connectMud({ type: 'mud', host: '127.0.0.1', port, ...settings }, listener, signal);
  onTestFinished(() => bridge.close(0));

  const on = (name: string) => events.filter(({ channel }) => channel === name).map(({ payload }) => payload);
  return {
    bridge,
    events,
    on,
    heard: () => joinOutput(on('mud/output')).text,
    send: (command, more = {}, until = patient(), onSent = () => {}) =>
      bridge.call('mud/send', { command, ...more }, until, onSent),
    read: (args = {}) => bridge.call('mud/read', args, patient(), () => {}),
    state: async (params = {}) => (await bridge.state.get(params, patient())).state,
  };
}

export async function play(options: FakeMudOptions = {}, settings: Partial<MudTarget> = {}) {
  const mud = await fakeMud(options);
  return { mud, ...(await connect(mud.port, { ...ACCOUNT, ...settings })) };
}

/** Everything that the parsers make of `bytes`, fed in reads whose sizes cycle through `sizes`. */
export function decode(bytes: Buffer, sizes: number[] = [bytes.length]) {
  const stream = new TextStream();
  const tree = new StateTree();
  const pieces: Output[] = [];
  const messages: GmcpMessage[] = [];
  const commands: unknown[] = [];

  const parser = new TelnetParser({
    data: (data) => pieces.push(...stream.push(data)),
    prompt: () => pieces.push(...stream.prompt()),
    negotiation: (verb, option) => commands.push([verb, option]),
    subnegotiation: (option, frame) => option === OPTION.GMCP && messages.push(parseGmcp(frame)),
    oversized: (option, size) => commands.push(['oversized', option, size]),
  });
  for (let at = 0, read = 0; at < bytes.length; read++) {
    const size = sizes[read % sizes.length];
    parser.push(bytes.subarray(at, at + size));
    at += size;
  }

  for (const message of messages) tree.apply(message);
  return { ...joinOutput([...pieces, ...stream.flush()]), messages, commands, state: tree.snapshot() };
}
