import { createHash } from 'node:crypto';
import { mapLeaves, toJson } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import type { Size } from '../bridge/play/driver.ts';
import type { Agent } from '../calls/agent.ts';
import { type Screenshot, takeScreenshot } from '../calls/screen.ts';
import type { Session } from '../session/session.ts';

const LOOK_MS = 2000;
export const USUAL_SIZE: Size = { width: 640, height: 480 };

/** What the explorer can tell of the game between two moves. */
export interface Sight {
  /** The same wherever the game is in much the same state. */
  place: string;
  state?: unknown;
  size: Size;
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

export async function stateOf(agent: Agent, { id: gameId }: Session, signal: AbortSignal): Promise<unknown> {
  const { failure, seen } = await agent.invoke(
    'games_state',
    { gameId, preset: 'full' },
    { passive: true, signal },
  );
  return failure ? undefined : seen;
}

/** Looks at one launch of a game without frames, in the ways that it allows. Looking stands in no scenario. */
export class Observer {
  readonly #blind = new Set<string>();
  #size: Size | undefined;

  constructor(
    private readonly agent: Agent,
    private readonly session: Session,
  ) {}

  async look(signal: AbortSignal): Promise<Sight> {
    const hasMod = this.session.run?.modLink !== undefined;
    const [state, picture] = await Promise.all([
      hasMod
        ? this.#unlessBlind('state', signal, (waiting) => stateOf(this.agent, this.session, waiting))
        : undefined,
      hasMod && this.#size ? undefined : this.#capture(signal),
    ]);
    this.#size = picture ?? this.#size ?? USUAL_SIZE;
    return { place: !hasMod && picture ? await gistOf(picture) : outline(state), state, size: this.#size };
  }

  /** A mod's own picture may cost much, and says nothing of where a click goes. */
  async #capture(signal: AbortSignal): Promise<Screenshot | undefined> {
    const tool = this.session.catalog.tools.find(({ tool }) => tool.role === 'capture')?.tool.name;
    const options = { passive: true, isWindowOnly: true };
    const take = async (waiting: AbortSignal): Promise<Screenshot | undefined> =>
      (await takeScreenshot(this.agent, this.session, { ...options, signal: waiting })).screenshot;
    return tool ? this.#unlessBlind(tool, signal, take) : undefined;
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
