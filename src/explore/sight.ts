import { createHash } from 'node:crypto';
import { isObject, type JsonObject, mapLeaves, toJson } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import type { Size } from '../bridge/play/driver.ts';
import type { Agent } from '../calls/agent.ts';
import { type Screenshot, takeScreenshot } from '../calls/screen.ts';
import type { Session } from '../session/session.ts';

const LOOK_MS = 2000;
const USUAL_SIZE: Size = { width: 640, height: 480 };

/** What the explorer can tell of the game between two moves. */
export interface Sight {
  /** The same wherever the game is in much the same state. */
  place: string;
  state?: unknown;
  /** On the screen, where they can be clicked. */
  texts: string[];
  polledKeys: string[];
  width: number;
  height: number;
}

/** Small numbers are told apart, and large ones by their size, or every tick of a clock would be a new place. */
function roughly(leaf: unknown): unknown {
  if (typeof leaf === 'string')
    return leaf.replace(/[\w-]*\d[\w-]*/g, (word) => (/^\d$/.test(word) ? word : '#'));
  if (typeof leaf !== 'number' && typeof leaf !== 'bigint') return leaf;
  const size = Math.abs(Number(leaf));
  return Math.sign(Number(leaf)) * (size <= 5 ? Math.round(size) : 3 + Math.ceil(Math.log2(size)));
}

export const outline = (value: unknown): string =>
  createHash('sha1')
    .update(toJson(mapLeaves(value ?? null, roughly)))
    .digest('base64');

/** A few cells of a few shades, which tell one screen from another and overlook most animation. */
async function gistOf({ png }: Screenshot): Promise<string> {
  const { default: sharp } = await import('sharp');
  const cells = await sharp(png).resize(4, 3, { fit: 'fill' }).raw().toBuffer();
  return Buffer.from(cells.map((shade) => shade >> 5)).toString('base64');
}

/** Looks at one launch, in the ways that it allows. Looking is no move, and stands in no scenario. */
export class Observer {
  readonly #blind = new Set<string>();
  #size: Size | undefined;

  constructor(
    private readonly agent: Agent,
    private readonly session: Session,
    private readonly steppable: boolean,
  ) {}

  async look(signal: AbortSignal): Promise<Sight> {
    const { steppable, session } = this;
    const hasMod = session.run?.modLink !== undefined;
    const textTool = session.catalog.tools.find(({ tool }) => tool.role === 'text')?.tool.name;
    const [state, screen, picture] = await Promise.all([
      hasMod ? this.#ask('games_state', { preset: 'full' }, signal) : undefined,
      textTool && this.#ask(textTool, {}, signal),
      hasMod && this.#size ? undefined : this.#capture(signal),
    ]);
    this.#size = picture ?? this.#size ?? USUAL_SIZE;

    const items = isObject(screen) && Array.isArray(screen.items) ? screen.items.filter(isObject) : [];
    const {
      frame: _frame,
      keys,
      ...rest
    } = steppable && isObject(state) ? state : { frame: 0, keys: undefined, state };
    return {
      place: !hasMod && picture ? await gistOf(picture) : outline([rest, items.map(({ text }) => text)]),
      state,
      texts: items.flatMap(({ text, x }) =>
        x !== undefined && String(text).trim() ? String(text).trim().slice(0, 200) : [],
      ),
      polledKeys: isObject(keys) && Array.isArray(keys.polled) ? keys.polled.map(String) : [],
      width: this.#size.width,
      height: this.#size.height,
    };
  }

  /** A mod's own picture may cost much, and says nothing of where a click goes. */
  async #capture(signal: AbortSignal): Promise<Screenshot | undefined> {
    const tool = this.session.catalog.tools.find(({ tool }) => tool.role === 'capture')?.tool.name;
    const options = { passive: true, isWindowOnly: !this.steppable };
    const take = async (waiting: AbortSignal): Promise<Screenshot | undefined> =>
      (await takeScreenshot(this.agent, this.session, { ...options, signal: waiting })).screenshot;
    return tool ? this.#unlessBlind(tool, signal, take) : undefined;
  }

  #ask(name: string, args: JsonObject, signal: AbortSignal): Promise<unknown> {
    const gameId = this.session.id;
    const call: [string, JsonObject] =
      name === 'games_state' ? [name, { gameId, ...args }] : ['games_call_tool', { gameId, tool: name }];
    return this.#unlessBlind(name, signal, async (waiting) => {
      const { failure, seen } = await this.agent.invoke(...call, { passive: true, signal: waiting });
      return failure ? undefined : seen;
    });
  }

  /** Nothing if it fails, and then it is not tried again. Whatever is wrong, the next move meets it too. */
  async #unlessBlind<Seen>(
    name: string,
    signal: AbortSignal,
    look: (waiting: AbortSignal) => Promise<Seen | undefined>,
  ): Promise<Seen | undefined> {
    if (this.#blind.has(name)) return undefined;
    const seen = await atMost(LOOK_MS, [signal], look);
    if (seen === undefined) this.#blind.add(name);
    return seen;
  }
}
