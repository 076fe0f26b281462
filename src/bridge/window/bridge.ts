import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { abortable, within } from '../../base/waiting.ts';
import type { Bridge, Closure, GameTool } from '../bridge.ts';
import { Player } from '../play/player.ts';
import type { WindowDriver } from './driver.ts';
import { WINDOW_TOOLS } from './tools.ts';

export class WindowBridge implements Bridge {
  readonly protocol = { wire: 'window' };
  readonly closed: Promise<Closure>;
  readonly #closing = new AbortController();

  readonly #player: Player<WindowDriver>;

  constructor(private readonly driver: WindowDriver) {
    this.#player = new Player(driver);
    const { signal } = this.#closing;
    this.closed = new Promise((resolve) =>
      signal.addEventListener('abort', () => resolve({ error: signal.reason, redial: true })),
    );
  }

  async listTools(): Promise<GameTool[]> {
    return WINDOW_TOOLS.map(({ descriptor }) => descriptor);
  }

  async call(name: string, args: JsonObject, callSignal: AbortSignal, onSent: () => void): Promise<unknown> {
    const tool = WINDOW_TOOLS.find(({ descriptor }) => descriptor.name === name);
    if (!tool) throw new GabsError('tool_not_found', `The window has no tool "${name}".`);
    // The caller's signal holds the real deadline.
    return within(
      Number.POSITIVE_INFINITY,
      [callSignal, this.#closing.signal],
      () => undefined,
      (signal) => abortable(tool.run(args, this.#player, { signal, onSent }), signal),
    );
  }

  async close(): Promise<void> {
    this.#closing.abort(new GabsError('connection_lost', "The link to the game's window was closed."));
    await this.driver.releaseAll();
  }
}
