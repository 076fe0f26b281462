import { randomUUID } from 'node:crypto';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Agent } from '../calls/agent.ts';
import { answerPlainly, type Exchange, watchDelivery } from './http-exchange.ts';
import { cancelledId } from './messages.ts';
import { audienceOf, Notices } from './notices.ts';
import { GabsServer, type Peer } from './server.ts';
import type { Service } from './service.ts';

export const acceptsStream = ({ request }: Exchange): boolean =>
  request.headers.accept?.includes('text/event-stream') === true;

/** A client that opened with `initialize`, as revisions before 2026-07-28 do. It is one caller. */
export class HttpSession {
  readonly id: string = randomUUID();
  readonly transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => this.id });
  readonly #peer: Peer;
  readonly #server: GabsServer;
  #agent: Agent | undefined;

  constructor(service: Service) {
    this.#peer = {
      service,
      notices: new Notices(
        service.sessions,
        audienceOf(() => this.#server),
      ),
      agent: (name) => {
        this.#agent ??= service.newAgent(name);
        return this.#agent;
      },
    };
    this.#server = new GabsServer('legacy', this.#peer);
  }

  /** Answers the `initialize`, and says whether it was accepted. */
  async open(exchange: Exchange): Promise<boolean> {
    await this.#server.connect(this.transport);
    await this.post(exchange);
    return this.transport.sessionId !== undefined;
  }

  async post(exchange: Exchange): Promise<void> {
    if (!acceptsStream(exchange)) return answerPlainly(exchange, this.#peer);

    watchDelivery(exchange, this.#server);
    await this.transport.handleRequest(exchange.request, exchange.response, exchange.message);

    // The SDK holds a cancelled call's stream and its record of it until a reply, which it never sends.
    const id = cancelledId(exchange.message);
    if (id === undefined) return;
    this.transport.closeSSEStream(id);
    const error = { code: ProtocolErrorCode.InternalError, message: 'Cancelled.' };
    await this.transport.send({ jsonrpc: '2.0', id, error }).catch(() => {});
  }

  async close(): Promise<void> {
    this.#peer.notices.close();
    await Promise.all([this.transport.close(), this.#agent?.close()]);
  }
}
