import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../support/server.ts';

const ANSWER_MS = 55_000;
const PROTOCOL = '2025-06-18';

/** One MCP session over HTTP. It speaks bare JSON-RPC, so that it decides when a cancellation arrives. */
export class Caller {
  readonly #headers: Record<string, string> = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  #lastId = 0;

  constructor(private readonly url: string) {}

  async open(): Promise<this> {
    const params = {
      protocolVersion: PROTOCOL,
      capabilities: {},
      clientInfo: { name: 'soak', version: '1' },
    };
    const response = await this.#send('POST', { id: 0, method: 'initialize', params });
    await response.text();
    this.#headers['mcp-session-id'] = response.headers.get('mcp-session-id') ?? '';
    this.#headers['mcp-protocol-version'] = PROTOCOL;
    await this.#send('POST', { method: 'notifications/initialized' });
    return this;
  }

  /** Throws unless the tool succeeds. */
  async ask(name: string, args: object): Promise<Json> {
    const text = await (await this.#call(++this.#lastId, name, args)).text();
    const messages = (text.match(/^(data: )?\{.*/gm) ?? []).map((line) =>
      JSON.parse(line.replace('data: ', '')),
    );
    const result = messages.find(({ method }) => !method)?.result;
    if (!result || result.isError) throw new Error(`${name} ${JSON.stringify(args)}: ${text}`);
    return result.structuredContent;
  }

  /** Cancels a call before or after its reply has left, and reads no reply either way. */
  async abandon(name: string, args: object, afterMs: number): Promise<void> {
    const id = ++this.#lastId;
    const response = await this.#call(id, name, args);
    await sleep(afterMs);
    await this.#send('POST', { method: 'notifications/cancelled', params: { requestId: id } });
    await response.text();
  }

  async close(): Promise<void> {
    await (await this.#send('DELETE')).text();
  }

  #call(id: number, name: string, args: object): Promise<Response> {
    return this.#send('POST', { id, method: 'tools/call', params: { name, arguments: args } });
  }

  #send(method: string, message?: object): Promise<Response> {
    const body = message && JSON.stringify({ jsonrpc: '2.0', ...message });
    return fetch(this.url, { method, headers: this.#headers, body, signal: AbortSignal.timeout(ANSWER_MS) });
  }
}
