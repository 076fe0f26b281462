import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  isInitializeRequest,
  isJSONRPCRequest,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { LRUCache } from 'lru-cache';
import { GabsError, messageOf } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';
import { log } from '../base/log.ts';
import { VERSION } from '../base/version.ts';
import { onAbort } from '../base/waiting.ts';
import type { Sessions } from '../session/sessions.ts';
import { createAgent } from '../tools/registry.ts';
import { checkKey, checkOrigin, configObstacle, parseAddress, type Refusal } from './http-guard.ts';
import { parseMessage } from './messages.ts';
import { Calls, createServer } from './server.ts';

/** Clients rarely say goodbye, so the least recently used session makes way. Its client gets 404 and starts anew. */
const MAX_CLIENTS = 64;

function respond(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(status === 405 && { allow: 'POST' }),
  });
  response.end(toJson(body));
}

/** Nothing if it passes the limit. The rest is still read, so that the client gets to see the answer. */
async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= LIMITS.requestBytes) chunks.push(chunk);
  }
  return bytes <= LIMITS.requestBytes ? Buffer.concat(chunks) : undefined;
}

export async function serveHttp(sessions: Sessions, addressText: string, signal: AbortSignal): Promise<void> {
  const address = parseAddress(addressText);
  const obstacle = configObstacle(sessions.config, address);
  if (obstacle) throw obstacle;

  const calls = new Calls();
  const sessionless = createAgent(sessions, { name: 'HTTP', kept: calls.kept });
  const clients = new LRUCache<string, StreamableHTTPServerTransport>({
    max: MAX_CLIENTS,
    dispose: (transport) => void transport.close(),
  });

  async function openSession(): Promise<StreamableHTTPServerTransport> {
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void clients.set(id, transport),
      onsessionclosed: (id) => void clients.delete(id),
    });
    await createServer(sessions, calls).connect(transport);
    return transport;
  }

  /** Go GABS's way: one message in, one JSON reply out, with no session. */
  async function answerAlone(message: JSONRPCMessage, response: ServerResponse): Promise<void> {
    if (!isJSONRPCRequest(message)) return void response.writeHead(204).end();

    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    ours.onmessage = (reply) => 'id' in reply && respond(response, 200, reply);
    // Also cancels the call, if the client hangs up first.
    response.once('close', () => void ours.close());
    await createServer(sessions, calls, sessionless).connect(theirs);
    await ours.send(message);
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    const { method = '', headers } = request;
    const [path] = (request.url ?? '').split('?');
    const sessionId = headers['mcp-session-id']?.toString();

    const foreign = checkOrigin(request, address);
    if (foreign) return foreign;
    if (path === '/health')
      return void respond(response, 200, { status: 'ok', server: 'gabs', version: VERSION });
    if (path !== '/mcp') return { status: 404, error: 'MCP is at /mcp.' };
    if (method !== 'POST' && !(sessionId && ['GET', 'DELETE'].includes(method)))
      return { status: 405, error: 'Use POST.' };

    const unauthorised = checkKey(request, sessions.config, address);
    if (unauthorised) return unauthorised;

    const transport = sessionId ? clients.get(sessionId) : undefined;
    if (sessionId && !transport) return { status: 404, error: 'That session has ended. Initialize again.' };
    if (transport && method !== 'POST') return void (await transport.handleRequest(request, response));

    const body = await readBody(request);
    if (!body)
      return {
        status: 413,
        error: `The request is larger than ${mebibytes(LIMITS.requestBytes)}. Send less.`,
      };
    const { message, refusal } = parseMessage(body);
    if (!message) return { status: 400, error: 'error' in refusal ? refusal.error.message : '' };

    const streams = headers.accept?.includes('text/event-stream');
    const handler = streams
      ? (transport ?? (isInitializeRequest(message) ? await openSession() : undefined))
      : undefined;
    await (handler ? handler.handleRequest(request, response, message) : answerAlone(message, response));
    return undefined;
  }

  const http = createHttpServer((request, response) => {
    route(request, response).then(
      (refusal) => refusal && respond(response, refusal.status, { error: refusal.error }),
      (error: unknown) => {
        log.warn({ cause: messageOf(error) }, 'HTTP request failed');
        response.destroy();
      },
    );
  });

  // Like Go, "localhost" means IPv4, which is what clients that resolve it either way fall back on.
  http.listen(
    address.port,
    address.host.toLowerCase() === 'localhost' ? '127.0.0.1' : address.host || undefined,
  );
  await once(http, 'listening').catch((error: unknown) => {
    throw new GabsError(
      'endpoint_unavailable',
      `Cannot listen on ${addressText}: ${messageOf(error)}. Choose another with --addr.`,
    );
  });
  log.info(
    { url: `http://${address.host || 'localhost'}:${(http.address() as AddressInfo).port}/mcp` },
    'listening',
  );

  await new Promise<void>((resolve) => onAbort(signal, resolve));
  http.close();
  await calls.leave(sessions);
  clients.clear();
  http.closeAllConnections();
}
