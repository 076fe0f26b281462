// The DevTools protocol over the browser's pipe: JSON messages, each ended by a NUL.

import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export class DevTools {
  readonly #events = new EventEmitter();
  readonly #pending = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  #lastId = 0;

  constructor(
    private readonly output: Writable,
    input: Readable,
  ) {
    let parts: string[] = [];
    output.on('error', () => {});
    input.on('error', () => {});
    input.setEncoding('utf8').on('data', (chunk: string) => {
      const [first = '', ...others] = chunk.split('\0');
      parts.push(first);
      for (const next of others) {
        this.#receive(parts.join(''));
        parts = [next];
      }
    });
  }

  /** Without a session, it goes to the browser itself. */
  send<Name extends keyof Commands>(
    method: Name,
    params?: Commands[Name]['paramsType'][0],
    sessionId?: string,
  ): Promise<Commands[Name]['returnType']> {
    const id = ++this.#lastId;
    this.output.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** A listener that fails has met a page that is going. */
  on<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name][0], sessionId?: string) => unknown,
  ): void {
    this.#events.on(
      name,
      (event, sessionId) => void Promise.resolve(listener(event, sessionId)).catch(() => {}),
    );
  }

  #receive(text: string): void {
    const { id, method, params, result, error, sessionId } = JSON.parse(text);
    if (method) return void this.#events.emit(method, params, sessionId);
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) request?.reject(new Error(error.message));
    else request?.resolve(result as never);
  }
}
