import type { JsonObject } from '../../base/json.ts';
import { Notifier } from '../../base/waiting.ts';
import type { Bridge } from '../bridge.ts';
import type {
  Aim,
  Aiming,
  Call,
  Capturing,
  Drawing,
  Drawn,
  Driver,
  Looking,
  Pace,
  Plan,
  Ran,
} from '../play/driver.ts';

const METHODS = [
  'run',
  'capture',
  'items',
  'aim',
  'freeze',
  'frame',
  'eval',
  'close',
  'actions',
  'call',
] as const;

/** By their whole names, since a racing game may well have a `driver/…` of its own. */
export const DRIVER_TOOLS = METHODS.map((method) => `driver/${method}`);

/** An engine that numbers its lists may send a mere index for an item that is as it was in the list `since`. */
type SentDrawing = Omit<Drawing, 'items'> & { items: (Drawn | number)[]; list?: number };

/** The driver inside an engine, reached through its GABP tools. */
export class GabpDriver implements Driver {
  readonly hasLayout = false;
  /** Fires as a request that may change the game goes out, and again when it is over. */
  readonly changed = new Notifier();
  aim: Driver['aim'];
  hasJournal = false;
  /** The game has not yet had a frame in which to see the end of the last input. */
  isInputUnseen = false;
  /** The engine releases these when the connection ends. */
  readonly #down = new Set<string>();
  #isFrozen = false;
  #underWay = 0;
  #known: { list?: number; items: Drawn[] } = { items: [] };

  constructor(
    private readonly engine: Bridge,
    readonly pace: Pace,
  ) {}

  get isAtRest(): boolean {
    return this.#isFrozen && this.#underWay === 0;
  }

  enableAiming(): void {
    this.aim = (aiming: Aiming, signal: AbortSignal): Promise<Aim> => this.ask('aim', aiming, signal);
  }

  ask<Reply>(
    method: (typeof METHODS)[number],
    args: object,
    signal: AbortSignal,
    onSent = (): void => {},
  ): Promise<Reply> {
    return this.engine.call(`driver/${method}`, args as JsonObject, signal, onSent) as Promise<Reply>;
  }

  /** Calls any tool of the engine's that may change the game. */
  change<Reply>(name: string, args: object, { signal, onSent, id }: Call): Promise<Reply> {
    return this.changing(() =>
      this.hasJournal && id
        ? this.ask<Reply>('call', { call: id, name, arguments: args }, signal, onSent)
        : (this.engine.call(name, args as JsonObject, signal, onSent) as Promise<Reply>),
    );
  }

  /** Makes any request that may change the game. */
  async changing<Reply>(request: () => Promise<Reply>): Promise<Reply> {
    this.#underWay++;
    this.changed.notify();
    try {
      return await request();
    } catch (error) {
      // A request that was given up may still be running frames.
      this.#isFrozen = false;
      throw error;
    } finally {
      this.#underWay--;
      this.changed.notify();
    }
  }

  isDown(key: string): boolean {
    return this.#down.has(key);
  }

  async run(plan: Plan, call: Call): Promise<Ran> {
    const onSent = (): void => {
      for (const event of plan.events)
        if (event.type === 'key') this.#down[event.down ? 'add' : 'delete'](event.key);
      if (plan.events.length > 0 || plan.frames > 0) this.isInputUnseen = plan.events.length > 0;
      call.onSent();
    };
    const ran = await this.change<Ran & { frozen: boolean }>('driver/run', plan, { ...call, onSent });
    this.#isFrozen = ran.frozen;
    return ran;
  }

  async capture(
    { collisions }: Capturing,
    signal: AbortSignal,
  ): Promise<{ screen: Buffer; more: JsonObject }> {
    const { image, ...more } = await this.ask<{ image: string }>('capture', { collisions }, signal);
    return { screen: Buffer.from(image, 'base64'), more };
  }

  async items(looking: Looking, signal: AbortSignal): Promise<Drawing> {
    const known = this.#known;
    const { list, ...sent } = await this.ask<SentDrawing>('items', { ...looking, since: known.list }, signal);
    const items = sent.items.map((item) => (typeof item === 'number' ? (known.items[item] as Drawn) : item));
    this.#known = { list, items };
    this.#isFrozen = sent.frozen;
    return { ...sent, items };
  }

  async freeze(frozen: boolean, { signal, onSent }: Call): Promise<{ frame: number; frozen: boolean }> {
    this.#isFrozen = false;
    return this.changing(() => this.ask('freeze', { frozen }, signal, onSent));
  }

  eval(code: string, call: Call): Promise<JsonObject> {
    return this.change('driver/eval', { code }, call);
  }
}
