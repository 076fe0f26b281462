import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Game } from '../game/game.ts';
import { log } from '../log.ts';
import { Connection } from './connection.ts';

const MAX_CONNECTIONS = 32;

/** Starts a game and serves it. Resolves once the port is open. */
export async function serve(port: number, token: string): Promise<Game> {
  const connections = new Set<Connection>();
  const nextSeq = new Map<string, number>();

  const game = new Game((channel: string, payload: object): void => {
    const seq = nextSeq.get(channel) ?? 0;
    nextSeq.set(channel, seq + 1);
    log(`${channel} ${JSON.stringify(payload)}`);

    const event = { id: randomUUID(), type: 'event', channel, seq, payload };
    for (const connection of connections) {
      if (connection.subscriptions.has(channel)) connection.send(event);
    }
  });

  const server = createServer((socket) => {
    const connection = new Connection(socket, token, game);
    connections.add(connection);
    socket.on('close', () => connections.delete(connection));
  });
  server.maxConnections = MAX_CONNECTIONS;

  await once(server.listen(port, '127.0.0.1'), 'listening');
  return game;
}
