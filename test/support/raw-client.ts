import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished, vi } from 'vitest';

// biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever a game sends
export type Json = any;

export const TOKEN = 'c0ffee'.repeat(8);

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 30_000, interval: 10 });

export const frame = (body: string) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

/** A GABP client that shares no code with GABS and accepts only well-formed frames. It closes with the test. */
export async function connectRaw(port: number) {
  const socket = connect(port, '127.0.0.1').setNoDelay();
  await once(socket, 'connect');
  onTestFinished(() => void socket.destroy());

  /** Everything the game sent; a reply comes with the method it answers. */
  const received: { method?: string; message: Json }[] = [];
  const pending = new Map<
    string,
    { method: string; resolve(reply: Json): void; reject(error: Error): void }
  >();

  let unread = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (let end = unread.indexOf('\r\n\r\n'); end !== -1; end = unread.indexOf('\r\n\r\n')) {
      const header = /^Content-Length: (\d+)\r\nContent-Type: application\/json$/.exec(
        unread.toString('latin1', 0, end),
      );
      if (!header) throw new Error('The game sent a malformed header.');
      const next = end + 4 + Number(header[1]);
      if (unread.length < next) return;

      const message = JSON.parse(unread.toString('utf8', end + 4, next));
      unread = unread.subarray(next);
      received.push({ method: pending.get(message.id)?.method, message });
      pending.get(message.id)?.resolve(message);
      pending.delete(message.id);
    }
  });

  const closed = new Promise<void>((resolve) => socket.on('error', () => {}).on('close', () => resolve()));
  socket.on('close', () => {
    for (const { method, reject } of pending.values()) reject(new Error(`Closed during ${method}.`));
  });

  /** Resolves to the result, or rejects with an error that has the game's `code`, `message` and `data`. */
  async function request(method: string, params: object = {}, envelope: object = {}): Promise<Json> {
    const id = randomUUID();
    const reply: Json = await new Promise((resolve, reject) => {
      pending.set(id, { method, resolve, reject });
      socket.write(frame(JSON.stringify({ v: 'gabp/1', id, type: 'request', method, params, ...envelope })));
    });
    if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
    return reply.result;
  }

  return {
    socket,
    received,
    closed,
    request,
    hello: (token = TOKEN) =>
      request('session/hello', { token, bridgeVersion: '0.0.0', platform: 'linux', launchId: randomUUID() }),
    call: (name: string, args: object = {}) => request('tools/call', { name, arguments: args }),
    state: async (...components: string[]) =>
      (await request('state/get', components.length > 0 ? { components } : {})).state,
    events: (channel: string) =>
      received.filter(({ message }) => message.channel === channel).map(({ message }) => message.payload),
  };
}

export type RawClient = Awaited<ReturnType<typeof connectRaw>>;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a game with a port and a token, which `env` may override. It is killed when the test ends. */
export async function spawnGame(target: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const port = await freePort();
  // Two versions of Mesa that share a cache resize its index under each other, and one dies of SIGBUS.
  const inherited = { ...process.env, MESA_SHADER_CACHE_DISABLE: 'true' };
  const child = spawn(target, args, {
    env: { ...inherited, GABP_SERVER_PORT: String(port), GABP_TOKEN: TOKEN, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }

  const exitCode = once(child, 'close').then(([code]) => code as number | null);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exitCode;
  });

  const logged = (text: string) => eventually(() => expect(output).toContain(text));

  /** A client that has said hello and is subscribed to every channel. */
  async function join() {
    await logged(`127.0.0.1:${port}`);
    const client = await connectRaw(port);
    const welcome = await client.hello();
    await client.request('events/subscribe', { channels: welcome.capabilities.events });
    return { ...client, welcome };
  }

  return { port, child, exitCode, output: () => output, logged, join };
}

/** Matches the rejection of a request. */
export const refusal = (code: number, text = '') => ({ code, message: expect.stringContaining(text) });
