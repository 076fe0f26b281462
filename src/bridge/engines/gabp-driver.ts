import type { JsonObject } from '../../base/json.ts';
import type { Bridge } from '../bridge.ts';
import type { Call, Driver, Items, Pace, Plan, Ran } from '../play/driver.ts';
import { fitPicture, type Picture } from '../play/picture.ts';

const METHODS = ['run', 'capture', 'items', 'freeze', 'eval', 'close', 'actions'] as const;

/** By their whole names, since a racing game may well have a `driver/…` of its own. */
export const DRIVER_TOOLS = METHODS.map((method) => `driver/${method}`);

/** The driver inside an engine, reached through its GABP tools. */
export class GabpDriver implements Driver {
  readonly hasLayout = false;
  /** The game has not yet had a frame in which to see the end of the last input. */
  isInputUnseen = false;
  /** The engine releases these when the connection ends. */
  readonly #down = new Set<string>();

  constructor(
    private readonly engine: Bridge,
    readonly pace: Pace,
  ) {}

  ask<Reply>(
    method: (typeof METHODS)[number],
    args: object,
    signal: AbortSignal,
    onSent = (): void => {},
  ): Promise<Reply> {
    return this.engine.call(`driver/${method}`, args as JsonObject, signal, onSent) as Promise<Reply>;
  }

  isDown(key: string): boolean {
    return this.#down.has(key);
  }

  run(plan: Plan, { signal, onSent }: Call): Promise<Ran> {
    return this.ask('run', plan, signal, () => {
      for (const event of plan.events)
        if (event.type === 'key') this.#down[event.down ? 'add' : 'delete'](event.key);
      this.isInputUnseen = plan.events.length > 0;
      onSent();
    });
  }

  async capture(_what: object, signal: AbortSignal): Promise<Picture & JsonObject> {
    const { image, ...rest } = await this.ask<{ image: string }>('capture', {}, signal);
    return { ...(await fitPicture(Buffer.from(image, 'base64'))), ...rest };
  }

  items(signal: AbortSignal): Promise<Items> {
    return this.ask('items', {}, signal);
  }

  freeze(frozen: boolean, { signal, onSent }: Call): Promise<{ frame: number; frozen: boolean }> {
    return this.ask('freeze', { frozen }, signal, onSent);
  }

  eval(code: string, { signal, onSent }: Call): Promise<JsonObject> {
    return this.ask('eval', { code }, signal, onSent);
  }
}
