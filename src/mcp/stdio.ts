import type { Readable, Writable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { log } from '../base/log.ts';
import { onAbort } from '../base/waiting.ts';
import type { Sessions } from '../session/sessions.ts';
import { LineReader } from './lines.ts';
import { serialise } from './serialise.ts';
import { Calls, createServer } from './server.ts';

/** With this much unread by the client, no more requests are taken until it catches up. */
const BACKLOG_BYTES = 16 * 1024 * 1024;

/** The SDK's own transport misses EOF, crashes on EPIPE, reads in quadratic time and ignores bad lines. */
class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  #broken = false;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly ended: (why: string) => void,
  ) {}

  async start(): Promise<void> {
    const reader = new LineReader(({ message, refusal }) =>
      message ? this.onmessage?.(message) : void this.send(refusal),
    );

    this.input.on('data', (chunk: Buffer) => reader.push(chunk));
    this.input.on('error', () => this.ended('stdin failed'));
    this.input.on('end', () => {
      reader.endLine();
      this.ended('stdin ended');
    });
    this.output.on('drain', () => this.input.resume());
    this.output.on('error', () => {
      this.#broken = true;
      this.ended('stdout closed');
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#broken) return;
    for (const piece of serialise(message)) this.output.write(piece);
    if (this.output.writableLength > BACKLOG_BYTES) this.input.pause();
  }

  async close(): Promise<void> {
    this.input.pause();
    this.onclose?.();
  }
}

/** Serves one client until it goes away or `signal` aborts. */
export async function serveStdio(sessions: Sessions, signal: AbortSignal): Promise<void> {
  const calls = new Calls();
  const server = createServer(sessions, calls);

  const why = await new Promise<string>((resolve, reject) => {
    onAbort(signal, () => resolve('signal'));
    server.connect(new StdioTransport(process.stdin, process.stdout, resolve)).catch(reject);
  });
  log.info({ why }, 'leaving; games keep running');

  await calls.leave(sessions);
  await server.close();
}
