import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import type { Agent } from '../calls/agent.ts';
import { answerPlainly, type Exchange, respond, watchDelivery } from './http-exchange.ts';
import { refuseWith } from './messages.ts';
import { listenedUris, Notices } from './notices.ts';
import { GabsServer, logFault, type Peer } from './server.ts';
import type { Service } from './service.ts';

/** Nothing says when such a caller has gone, so the least recently heard makes way. */
const MAX_CALLERS = 64;

/** Requests that belong to no session. They are one caller for each client name, and one in all if unnamed. */
export class Sessionless {
  readonly #peer: Peer;
  readonly #handler: McpHttpHandler;
  readonly #exchanges = new WeakMap<Request, Exchange>();
  readonly #agents = new LRUCache<string, Agent>({
    max: MAX_CALLERS,
    dispose: (agent, _name, reason) => reason === 'evict' && void agent.close(),
  });

  constructor(service: Service) {
    this.#handler = createMcpHandler(
      ({ requestInfo }) =>
        watchDelivery(
          this.#exchanges.get(requestInfo as Request) as Exchange,
          new GabsServer('modern', this.#peer),
        ),
      { legacy: 'reject', onerror: logFault },
    );
    this.#peer = {
      service,
      notices: new Notices(service.sessions, this.#handler.notify),
      agent: (name) => {
        const agent = this.#agents.get(name ?? '') ?? service.newAgent(name);
        this.#agents.set(name ?? '', agent);
        return agent;
      },
    };
  }

  /** A request of revision 2026-07-28. */
  async answerModern(exchange: Exchange): Promise<void> {
    const { request, response, message } = exchange;
    try {
      response.once('close', this.#peer.notices.watch(listenedUris(message)));
    } catch (error) {
      return respond(response, 200, refuseWith('id' in message ? message.id : undefined, error));
    }

    const fetch = (webRequest: Request): Promise<Response> => {
      this.#exchanges.set(webRequest, exchange);
      return this.#handler.fetch(webRequest, { parsedBody: message });
    };
    // Given the message itself, the adapter would serialise it again, and fail on a 64-bit integer.
    await toNodeHandler({ fetch })(request, response, null);
  }

  answerOlder(exchange: Exchange): Promise<void> {
    const isScript = exchange.request.headers['mcp-protocol-version'] === undefined;
    return answerPlainly(exchange, { ...this.#peer, isScript });
  }

  async close(): Promise<void> {
    this.#peer.notices.close();
    await Promise.all([this.#handler.close(), ...[...this.#agents.values()].map((agent) => agent.close())]);
  }
}
