import type { IncomingMessage, ServerResponse } from 'node:http';
import { InMemoryTransport, type JSONRPCMessage } from '@modelcontextprotocol/server';
import { toJson } from '../base/json.ts';
import { GabsServer, type Peer } from './server.ts';

/** One POST. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  message: JSONRPCMessage;
}

export function respond(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(status === 405 && { allow: 'POST' }),
  });
  response.end(toJson(body));
}

/** Tells the server if the client hangs up before it has the whole reply. */
export function watchDelivery({ response, message }: Exchange, server: GabsServer): GabsServer {
  const { id } = 'method' in message && 'id' in message ? message : {};
  if (id !== undefined) response.once('close', () => response.writableFinished || server.deliveries.lose(id));
  return server;
}

/** Go GABS's way: one message in, one JSON reply out, whatever the headers say. */
export async function answerPlainly(exchange: Exchange, peer: Peer): Promise<void> {
  const { response, message } = exchange;
  if (!('method' in message && 'id' in message)) return void response.writeHead(204).end();

  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  ours.onmessage = (reply) => 'id' in reply && respond(response, 200, reply);
  // Also cancels the call, if the client hangs up first.
  response.once('close', () => void ours.close());
  await watchDelivery(exchange, new GabsServer('legacy', peer)).connect(theirs);
  await ours.send(message);
}
