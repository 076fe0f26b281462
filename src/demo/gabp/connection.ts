import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import type { Socket } from 'node:net';
import { z } from 'zod';
import { encodeFrame, FrameReader } from '../../bridge/gabp/frames.ts';
import type { Game } from '../game/game.ts';
import { log } from '../log.ts';
import { Refusal } from '../refusal.ts';
import { type Caller, METHODS, WELCOME } from './methods.ts';

const MAX_UNSENT_BYTES = 16 * 1024 * 1024;

const identified = z.object({ id: z.string().min(1) });
const versioned = z.object({ v: z.literal('gabp/1') });
const requestSchema = z.object({
  type: z.literal('request'),
  method: z.string(),
  params: z.unknown().optional(),
});
const helloSchema = z.object({ token: z.string() });

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** One bridge, with its own authentication and subscriptions. */
export class Connection implements Caller {
  readonly subscriptions = new Set<string>();
  #authenticated = false;

  constructor(
    private readonly socket: Socket,
    private readonly token: string,
    readonly game: Game,
  ) {
    const reader = new FrameReader({
      message: (message: unknown): void => void this.#answer(message),
      irregular: (what: string): void => {
        if (what === 'unparseable')
          this.#refuse(randomUUID(), new Refusal('badJson', 'The body is not JSON.'));
      },
    });

    socket.setNoDelay();
    socket.on('error', () => socket.destroy());
    socket.on('data', (chunk: Buffer) => {
      try {
        reader.push(chunk);
      } catch {
        // The reader's own message may quote the bytes, and they may hold the token.
        this.#drop('it sent a garbled or oversize frame');
      }
    });
  }

  send(message: object): void {
    if (this.socket.writableLength > MAX_UNSENT_BYTES) this.#drop('it stopped reading');
    if (this.socket.writable) this.socket.write(encodeFrame(JSON.stringify({ v: 'gabp/1', ...message })));
  }

  #drop(why: string): void {
    if (!this.socket.destroyed) log(`Dropped a bridge: ${why}.`);
    this.socket.destroy();
  }

  #refuse(id: string, { code, message, data }: Refusal): void {
    this.send({ id, type: 'response', error: { code, message, data } });
  }

  async #answer(message: unknown): Promise<void> {
    const id = identified.safeParse(message).data?.id ?? randomUUID();
    try {
      // A plain result is sent at once: it may point at state that the next request changes.
      const result = this.#run(message);
      this.send({ id, type: 'response', result: result instanceof Promise ? await result : result });
    } catch (error) {
      if (error instanceof Refusal) return this.#refuse(id, error);

      log(`A request failed: ${error instanceof Error ? error.stack : error}`);
      this.#refuse(id, new Refusal('internal', `${error}. The game's log has the details.`));
    }
  }

  #run(message: unknown): unknown {
    const request = requestSchema.safeParse(message).data;
    if (!request || !identified.safeParse(message).success) {
      throw new Refusal('badRequest', 'Send an object with a string id, type "request" and a method.');
    }
    if (!versioned.safeParse(message).success) throw new Refusal('wrongVersion', 'Send v: "gabp/1".');

    if (request.method === 'session/hello') return this.#greet(request.params);
    if (!this.#authenticated) throw new Refusal('noToken', 'Send session/hello with the token first.');

    const method = METHODS.get(request.method);
    if (!method)
      throw new Refusal('unknownMethod', `There is no method "${request.method}". The welcome lists them.`);
    return method(request.params ?? {}, this);
  }

  #greet(params: unknown): object {
    const token = helloSchema.safeParse(params).data?.token ?? '';
    if (!timingSafeEqual(digest(token), digest(this.token))) {
      log('Refused a bridge: wrong token.');
      throw new Refusal('wrongToken', 'Wrong token. Send the GABP_TOKEN this game was started with.');
    }

    this.#authenticated = true;
    log('A bridge connected.');
    return WELCOME;
  }
}
