// The least that a mod with attention does. A tool returns a value, or a string that is already JSON.

import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { frame, readFrames } from './frames.mjs';

const CHANNELS = ['world/tick', 'attention/opened', 'attention/updated', 'attention/cleared'];

// Even a run that is killed leaves no game behind for long.
setInterval(() => existsSync(process.env.SANDBOX) || process.exit(98), 500);
setTimeout(() => process.exit(99), 3_600_000);

export function serveMod(tools, onListening, { schemas = {}, state } = {}) {
  const clients = new Set();
  let seq = 0;

  const methods = {
    'session/hello': ({ token }) => {
      if (token !== process.env.GABP_TOKEN) throw Object.assign(new Error('Wrong token'), { code: -32101 });
      return {
        agentId: 'bench',
        app: { name: 'Bench', version: '1' },
        capabilities: { methods: Object.keys(methods), events: CHANNELS, resources: [] },
        schemaVersion: '1.0',
      };
    },
    'tools/list': () => ({
      tools: Object.keys(tools).map((name) => ({
        name,
        title: name,
        description: `Runs ${name.replace('/', ' ')} in the current world and reports what came of it.`,
        inputSchema: schemas[name] ?? { type: 'object' },
        outputSchema: { type: 'object' },
      })),
    }),
    'tools/call': (params, client) => {
      if (!tools[params.name]) throw Object.assign(new Error('No such tool'), { code: -32400 });
      return tools[params.name](params.arguments ?? params.parameters ?? {}, client.socket);
    },
    'events/subscribe': ({ channels }, client) => {
      for (const channel of channels) client.channels.add(channel);
      return { subscribed: channels };
    },
    ...(state && { 'state/get': () => ({ state: state(), timestamp: Date.now() }) }),
    'attention/current': () => ({ attention: null }),
    'attention/ack': ({ attentionId }) => ({ acknowledged: false, attentionId, currentAttention: null }),
  };

  async function answer({ id, method, params }, client) {
    let outcome;
    try {
      if (!methods[method]) throw Object.assign(new Error('No such method'), { code: -32601 });
      const result = await methods[method](params, client);
      outcome = `"result":${typeof result === 'string' ? result : JSON.stringify(result)}`;
    } catch ({ code = -32603, message }) {
      outcome = `"error":${JSON.stringify({ code, message })}`;
    }
    client.socket.write(frame(`{"v":"gabp/1","id":${JSON.stringify(id)},"type":"response",${outcome}}`));
  }

  const server = createServer({ noDelay: true }, (socket) => {
    const client = { socket, channels: new Set() };
    clients.add(client);
    socket.on('error', () => {}).on('close', () => clients.delete(client));
    readFrames(socket, (request) => void answer(request, client));
  });
  const listen = () =>
    server.listen(Number(process.env.GABP_SERVER_PORT), '127.0.0.1', () =>
      onListening?.(server.address().port),
    );
  listen();

  return {
    /** Returns how many clients were sent it. */
    emit(payload) {
      const channel = CHANNELS[0];
      const body = JSON.stringify({
        v: 'gabp/1',
        id: `e${seq}`,
        type: 'event',
        channel,
        seq: seq++,
        payload,
      });
      const listeners = [...clients].filter(({ channels }) => channels.has(channel));
      for (const { socket } of listeners) socket.write(frame(body));
      return listeners.length;
    },
    reload(downMs) {
      if (!server.listening) return;
      server.close();
      for (const { socket } of clients) socket.destroy();
      setTimeout(listen, downMs);
    },
  };
}
