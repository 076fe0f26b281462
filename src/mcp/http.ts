import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { classifyInboundRequest, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { GabsError, messageOf } from '../base/errors.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';
import { log } from '../base/log.ts';
import { VERSION } from '../base/version.ts';
import { onAbort } from '../base/waiting.ts';
import type { Sessions } from '../session/sessions.ts';
import { type Exchange, respond } from './http-exchange.ts';
import { checkKey, checkOrigin, configObstacle, parseAddress, type Refusal } from './http-guard.ts';
import { acceptsStream, HttpSession } from './http-session.ts';
import { Sessionless } from './http-sessionless.ts';
import { parseMessage } from './messages.ts';
import { Service } from './service.ts';

/** Clients rarely say goodbye, so the least recently used session makes way. Its client gets 404 and starts anew. */
const MAX_SESSIONS = 64;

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

  const service = new Service(sessions);
  const sessionless = new Sessionless(service);
  const clients = new LRUCache<string, HttpSession>({
    max: MAX_SESSIONS,
    dispose: (client) => void client.close(),
  });

  async function openSession(exchange: Exchange): Promise<void> {
    const client = new HttpSession(service);
    clients.set(client.id, client);
    client.transport.onclose = () => clients.delete(client.id);
    if (!(await client.open(exchange))) clients.delete(client.id);
  }

  async function answerWithoutSession(exchange: Exchange): Promise<Refusal | undefined> {
    const { request, response, message } = exchange;
    const version = request.headers['mcp-protocol-version']?.toString();
    const route = classifyInboundRequest({
      httpMethod: 'POST',
      protocolVersionHeader: version,
      body: message,
    });

    if (route.kind === 'reject') {
      const error = { code: route.code, message: route.message, data: route.data };
      respond(response, route.httpStatus, { jsonrpc: '2.0', id: 'id' in message ? message.id : null, error });
    } else if (route.kind === 'modern') {
      await sessionless.answerModern(exchange);
    } else if (version !== undefined && !SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
      const known = SUPPORTED_PROTOCOL_VERSIONS.join(', ');
      return { status: 400, error: `MCP-Protocol-Version is none of 2026-07-28, ${known}.` };
    } else if (route.reason === 'initialize' && acceptsStream(exchange)) {
      await openSession(exchange);
    } else {
      await sessionless.answerOlder(exchange);
    }
    return undefined;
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

    const unauthorised = await checkKey(request, sessions.config, address);
    if (unauthorised) return unauthorised;

    const client = sessionId ? clients.get(sessionId) : undefined;
    if (sessionId && !client) return { status: 404, error: 'That session has ended. Initialize again.' };
    if (client && method !== 'POST') return void (await client.transport.handleRequest(request, response));

    const body = await readBody(request);
    if (!body)
      return {
        status: 413,
        error: `The request is larger than ${mebibytes(LIMITS.requestBytes)}. Send less.`,
      };
    const { message, refusal } = parseMessage(body);
    if (!message) return { status: 400, error: 'error' in refusal ? refusal.error.message : '' };

    const exchange = { request, response, message };
    return client ? void (await client.post(exchange)) : answerWithoutSession(exchange);
  }

  const http = createServer((request, response) => {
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
  await service.endCalls();
  await Promise.all([sessionless.close(), ...[...clients.values()].map((client) => client.close())]);
  http.closeAllConnections();
}
