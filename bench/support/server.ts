import assert from 'node:assert/strict';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Command, Sandbox } from './sandbox.ts';

// biome-ignore lint/suspicious/noExplicitAny: replies are checked by assertions, not by types.
export type Json = any;

export interface Reply {
  result?: Json;
  error?: { code: number; message: string };
  /** From writing the request to the reply's last byte, so without the time to parse it here. */
  ms: number;
}

export interface ToolReply {
  value: Json;
  /** What a model reads. */
  text: string;
  ms: number;
}

const PATIENCE_MS = 300_000;
const NEWLINE = 10;

/** Drives `<program> server` with bare JSON-RPC lines, so that no client library is in the figures. */
export class Server {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves to the exit code or signal. */
  readonly exited: Promise<string>;
  /** Replies that nothing was waiting for. */
  readonly unexpected: Json[] = [];
  stderrTail = '';
  readonly #pending = new Map<number, (reply: Json, at: number) => void>();
  #lastId = 0;
  #chunks: Buffer[] = [];

  constructor(sandbox: Sandbox, program: Command, flags: string[] = []) {
    this.child = sandbox.spawn([...program, 'server', '--configDir', sandbox.configDir, ...flags]);
    this.child.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    this.child.stderr.on('data', (chunk: Buffer) => {
      this.stderrTail = (this.stderrTail + chunk).slice(-2000);
    });
    this.exited = new Promise((resolve) => {
      this.child.on('error', (error) => resolve(error.message));
      this.child.on('close', (code, signal) => resolve(String(code ?? signal)));
    });
    void this.exited.then((how) => {
      const error = { code: 0, message: `The server ended (${how}). ${this.stderrTail}` };
      for (const settle of this.#pending.values()) settle({ error }, performance.now());
    });
  }

  get pid(): number {
    return this.child.pid as number;
  }

  async initialize(): Promise<this> {
    const clientInfo = { name: 'bench', version: '1' };
    await this.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    this.notify('notifications/initialized', {});
    return this;
  }

  notify(method: string, params: object): void {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', method, params })}\n`);
  }

  /** The reply may never come. */
  send(method: string, params: object): { id: number; reply: Promise<Reply> } {
    const id = ++this.#lastId;
    const reply = new Promise<Reply>((resolve) => {
      const sentAt = performance.now();
      this.#pending.set(id, ({ result, error }, at) => resolve({ result, error, ms: at - sentAt }));
      this.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    });
    return { id, reply };
  }

  async request(method: string, params: object): Promise<Reply> {
    const timer = setTimeout(() => this.child.kill('SIGKILL'), PATIENCE_MS);
    const reply = await this.send(method, params).reply;
    clearTimeout(timer);
    if (reply.error) assert.fail(`${method}: ${reply.error.message}`);
    return reply;
  }

  /** Throws unless the tool succeeds. */
  async tool(name: string, args: object = {}): Promise<ToolReply> {
    const { result, ms } = await this.request('tools/call', { name, arguments: args });
    const { text } = result.content[0];
    if (result.isError) assert.fail(`${name}: ${text.slice(0, 500)}`);
    return { value: result.structuredContent, text, ms };
  }

  async close(patienceMs = 10_000): Promise<string> {
    const timer = setTimeout(() => this.child.kill('SIGKILL'), patienceMs);
    this.child.stdin.end();
    return this.exited.finally(() => clearTimeout(timer));
  }

  #read(chunk: Buffer): void {
    const at = performance.now();
    let rest = chunk;
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      const message = JSON.parse(Buffer.concat([...this.#chunks, rest.subarray(0, end)]).toString());
      this.#chunks = [];
      rest = rest.subarray(end + 1);
      if (message.method) continue;

      const settle = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (settle) settle(message, at);
      else this.unexpected.push(message);
    }
    if (rest.length > 0) this.#chunks.push(rest);
  }
}
