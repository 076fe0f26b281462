import type { Readable, Writable } from 'node:stream';
import type { JSONRPCMessage, RequestId, Transport } from '@modelcontextprotocol/server';
import { serveStdio as serveEitherRevision } from '@modelcontextprotocol/server/stdio';
import { toJson } from '../base/json.ts';
import { log } from '../base/log.ts';
import { type Disposer, onAbort } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import type { Sessions } from '../session/sessions.ts';
import { cancelledId, refuseWith } from './messages.ts';
import { audienceOf, listenedUris, Notices } from './notices.ts';
import { MessageReader } from './reader.ts';
import { GabsServer, logFault } from './server.ts';
import { Service } from './service.ts';

/** With this much unread by the client, no more requests are taken until it catches up. */
const BACKLOG_BYTES = 16 * 1024 * 1024;

/**
 * The SDK's own transport ignores bad lines, hangs up on a long one, rounds 64-bit integers, reads no
 * Content-Length, and at EOF drops the replies that are still owed.
 */
class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly reader = new MessageReader(({ message, refusal }) =>
    message ? this.#receive(message) : void this.send(refusal),
  );
  /** The open `subscriptions/listen` requests that watch resources. */
  readonly #listens = new Map<RequestId | undefined, Disposer>();
  #broken = false;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly notices: Notices,
    private readonly ended: (why: string) => void,
  ) {}

  async start(): Promise<void> {
    this.input.on('data', (chunk: Buffer) => this.reader.push(chunk));
    this.input.on('error', () => this.ended('stdin failed'));
    this.input.on('end', () => {
      this.reader.end();
      this.ended('stdin ended');
    });
    this.output.on('drain', () => this.input.resume());
    this.output.on('error', () => {
      this.#broken = true;
      this.ended('stdout closed');
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('error' in message) this.#endListen(message.id);
    if (this.#broken) return;
    const json = toJson(message);
    const parts = this.reader.isFramed
      ? [`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n`, json]
      : [json, '\n'];
    // One write is quicker, but joining would copy a large result once more.
    for (const part of json.length > BACKLOG_BYTES ? parts : [parts.join('')]) this.output.write(part);
    if (this.output.writableLength > BACKLOG_BYTES) this.input.pause();
  }

  async close(): Promise<void> {
    this.input.pause();
    this.onclose?.();
  }

  #receive(message: JSONRPCMessage): void {
    this.#endListen(cancelledId(message));
    const uris = listenedUris(message);
    if (uris.length > 0 && 'id' in message) {
      try {
        this.#endListen(message.id);
        this.#listens.set(message.id, this.notices.watch(uris));
      } catch (error) {
        return void this.send(refuseWith(message.id, error));
      }
    }
    this.onmessage?.(message);
  }

  #endListen(id: RequestId | undefined): void {
    this.#listens.get(id)?.();
    this.#listens.delete(id);
  }
}

/** Serves one client until it goes away or `signal` aborts. */
export async function serveStdio(sessions: Sessions, signal: AbortSignal): Promise<void> {
  let server: GabsServer | undefined;
  let agent: Agent | undefined;
  let leave: (why: string) => void;
  const left = new Promise<string>((resolve) => {
    leave = resolve;
  });
  onAbort(signal, () => leave('signal'));

  const service = new Service(sessions);
  const notices = new Notices(
    sessions,
    audienceOf(() => server),
  );
  const transport = new StdioTransport(process.stdin, process.stdout, notices, (why) => leave(why));

  // A client that probes for the new revision and then falls back gets a second server.
  const connection = serveEitherRevision(
    ({ era }) => {
      server = new GabsServer(era, {
        service,
        notices,
        isScript: transport.reader.isFramed,
        agent(name) {
          agent ??= service.newAgent(name);
          return agent;
        },
      });
      return server;
    },
    { transport, onerror: logFault },
  );
  const why = await left;
  log.info({ why }, 'leaving; games keep running');

  await service.endCalls({ mayBeRead: why === 'stdin ended' });
  notices.close();
  await Promise.all([connection.close(), agent?.close()]);
}
