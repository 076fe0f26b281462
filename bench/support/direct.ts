import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { frame, readFrames } from '../games/frames.mjs';
import { BENCH_GAME } from './playing.ts';
import type { Sandbox } from './sandbox.ts';
import type { Json } from './server.ts';

const TOKEN = 'direct';

/** The floor: the same game with nothing in between. It prints its port, so there is no polling either. */
export class DirectGame {
  #onReply: ((message: Json) => void) | undefined;

  private constructor(
    private readonly child: ChildProcess,
    private readonly socket: Socket,
  ) {
    readFrames(socket, (message) => this.#onReply?.(message));
    socket.on('error', () => {}).on('close', () => this.#onReply?.({ error: 'The game closed the socket.' }));
  }

  static async start(sandbox: Sandbox): Promise<DirectGame> {
    const child = sandbox.spawn([process.execPath, BENCH_GAME], { GABP_SERVER_PORT: '0', GABP_TOKEN: TOKEN });
    const [port] = await once(child.stdout, 'data');
    const game = new DirectGame(child, connect({ host: '127.0.0.1', port: Number(port), noDelay: true }));
    await game.#request('session/hello', { token: TOKEN });
    return game;
  }

  call(name: string, args: object): Promise<{ value: Json; ms: number }> {
    return this.#request('tools/call', { name, arguments: args });
  }

  async stop(): Promise<void> {
    this.child.kill();
    await once(this.child, 'exit');
  }

  async #request(method: string, params: object): Promise<{ value: Json; ms: number }> {
    const sentAt = performance.now();
    const { result, error, ms } = await new Promise<Json>((resolve) => {
      this.#onReply = (message) => resolve({ ms: performance.now() - sentAt, ...message });
      this.socket.write(frame(JSON.stringify({ v: 'gabp/1', id: 'r', type: 'request', method, params })));
    });
    assert.equal(error, undefined);
    return { value: result, ms };
  }
}
