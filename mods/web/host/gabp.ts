// The host's GABP server.

import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { isObject, type JsonObject } from '../../../src/base/json.ts';
import { encodeFrame, FrameReader } from '../../../src/bridge/gabp/frames.ts';
import { CODES, Refusal } from '../protocol.ts';
import { settings } from './settings.ts';

const MOST_CALLERS = 16;
const MOST_UNSENT_BYTES = 64 << 20;
const LARGEST_HELLO = 16 << 10;
const HELLO_MS = 10_000;
const MOST_KEPT_ERRORS = 100;
const CHANNELS = ['error/raised', 'sound/played', 'dialog/opened'];

export interface Caller {
  socket: Socket;
  isTrusted: boolean;
  channels: Set<unknown>;
}

export interface Tool {
  name: string;
  description?: string;
  inputSchema?: object;
  tags?: string[];
  run(args: never, caller: Caller): unknown;
}

export interface Served {
  tools: Tool[];
  state(): JsonObject;
  onLeave(caller: Caller): void;
}

const callers = new Set<Caller>();
const sequences = new Map<string, number>();
/** Those that came while nobody was listening, as all do that come as the page loads. */
let unheard: unknown[] = [];

const digest = (text: unknown): Buffer => createHash('sha256').update(String(text)).digest();

function send({ socket }: Caller, message: object): void {
  if (socket.writableLength > MOST_UNSENT_BYTES) socket.destroy();
  if (socket.writable) socket.write(encodeFrame(JSON.stringify({ v: 'gabp/1', ...message })));
}

export function publish(channel: string, payload: unknown): void {
  const listeners = [...callers].filter(({ channels }) => channels.has(channel));
  if (listeners.length === 0 && channel === 'error/raised' && unheard.length < MOST_KEPT_ERRORS)
    unheard.push(payload);
  if (listeners.length === 0) return;
  const seq = sequences.get(channel) ?? 0;
  sequences.set(channel, seq + 1);
  for (const caller of listeners) send(caller, { id: randomUUID(), type: 'event', channel, seq, payload });
}

function subscribe(caller: Caller, asked: unknown): object {
  const subscribed = CHANNELS.filter((channel) => Array.isArray(asked) && asked.includes(channel));
  for (const channel of subscribed) caller.channels.add(channel);
  const missed = unheard;
  unheard = [];
  for (const error of missed) publish('error/raised', error);
  return { subscribed };
}

function methodsOf({
  tools,
  state,
}: Served): Record<string, (params: JsonObject, caller: Caller) => unknown> {
  return {
    'tools/list': () => ({
      tools: tools.map(({ run: _run, ...tool }) => ({ inputSchema: { type: 'object' }, ...tool })),
    }),
    'tools/call'({ name, arguments: args = {} }, caller) {
      const tool = tools.find((one) => one.name === name);
      if (!tool) throw new Refusal(CODES.unknownTool, `There is no tool "${name}".`);
      return tool.run(args as never, caller);
    },
    'events/subscribe': ({ channels }, caller) => subscribe(caller, channels),
    'events/unsubscribe': ({ channels }, caller) => ({
      unsubscribed: [channels].flat().filter((one) => caller.channels.delete(one)),
    }),
    'state/get': () => ({ state: state(), timestamp: Math.floor(Date.now() / 1000) }),
  };
}

export async function serve(served: Served): Promise<void> {
  const methods = methodsOf(served);

  async function run({ method, params }: JsonObject, caller: Caller): Promise<unknown> {
    const given = isObject(params) ? params : {};
    if (method === 'session/hello') {
      if (!timingSafeEqual(digest(given.token), digest(settings.token)))
        throw new Refusal(CODES.wrongToken, 'That is the wrong token.');
      caller.isTrusted = true;
      const capabilities = {
        methods: ['session/hello', ...Object.keys(methods)],
        events: CHANNELS,
        resources: [],
      };
      return {
        agentId: 'gabs-web',
        app: { name: 'Browser game', version: '1' },
        schemaVersion: '1.0',
        capabilities,
      };
    }
    if (!caller.isTrusted) throw new Refusal(CODES.noToken, 'Send session/hello with the token first.');
    if (!Object.hasOwn(methods, String(method)))
      throw new Refusal(CODES.unknownMethod, `There is no method "${method}".`);
    return methods[String(method)]?.(given, caller);
  }

  async function answer(request: unknown, caller: Caller): Promise<void> {
    if (!isObject(request)) return void caller.socket.destroy();
    const outcome = await run(request, caller).then(
      (result) => ({ result }),
      (error: Error) => ({
        error: { code: error instanceof Refusal ? error.code : CODES.exception, message: error.message },
      }),
    );
    send(caller, { id: request.id, type: 'response', ...outcome });
  }

  const server = createServer((socket) => {
    const caller = { socket, isTrusted: false, channels: new Set() };
    const reader = new FrameReader({ message: (request) => void answer(request, caller) });
    // A page can open a connection too, and must not keep a place from GABS.
    const stranger = [...callers].find(({ isTrusted }) => !isTrusted);
    if (callers.size >= MOST_CALLERS) (stranger ?? caller).socket.destroy();
    callers.add(caller);
    setTimeout(() => caller.isTrusted || socket.destroy(), HELLO_MS);

    socket.setNoDelay().on('error', () => {});
    socket.on('close', () => {
      callers.delete(caller);
      served.onLeave(caller);
    });
    socket.on('data', (chunk: Buffer) => {
      try {
        reader.push(chunk);
        if (!caller.isTrusted && socket.bytesRead > LARGEST_HELLO) socket.destroy();
      } catch {
        socket.destroy();
      }
    });
  });
  await once(server.listen(settings.port, '127.0.0.1'), 'listening');
}
