import type { RequestId } from '@modelcontextprotocol/server';
import type { Reply } from '../calls/reply/reply.ts';

/** A cancellation that crosses its reply follows closely, so only the latest replies are remembered. */
const REMEMBERED = 32;

/** Takes back what a reply advanced in its caller's view, if the client turns out never to have read it. */
export class Deliveries {
  readonly #running = new Map<RequestId, { isLost: boolean }>();
  readonly #sent = new Map<RequestId, () => void>();

  async track(id: RequestId, call: Promise<Reply>): Promise<Reply> {
    const state = { isLost: false };
    this.#sent.delete(id);
    this.#running.set(id, state);
    const reply = await call.finally(() => this.#running.delete(id));

    if (state.isLost) reply.takeBack();
    else this.#sent.set(id, reply.takeBack);
    if (this.#sent.size > REMEMBERED) this.#sent.delete(this.#sent.keys().next().value as RequestId);
    return reply;
  }

  /** The client has cancelled this request, or its connection closed before the whole reply was written. */
  lose(id: RequestId): void {
    const state = this.#running.get(id);
    if (state) state.isLost = true;
    this.#sent.get(id)?.();
    this.#sent.delete(id);
  }
}
