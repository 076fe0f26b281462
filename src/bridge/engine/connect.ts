import { isObject, type JsonObject } from '../../base/json.ts';
import type { Bridge, BridgeListener, GameTool, RunningGame } from '../bridge.ts';
import { gabpKind } from '../gabp/kind.ts';
import { parseKey } from '../play/keys.ts';
import { fitPicture } from '../play/picture.ts';
import { INPUT_TRAITS } from './input-traits.ts';

/**
 * Connects to the GABP bridge inside Godot or LÖVE, and does for it what is the same in both: the
 * engine gets only canonical key names, and may answer a capture at any size.
 */
export async function connectEngine(
  game: RunningGame,
  listener: BridgeListener,
  signal: AbortSignal,
): Promise<Bridge> {
  const engine = await gabpKind.connect(game, listener, signal);
  const ask = (name: string, args: JsonObject, waiting: AbortSignal): Promise<unknown> =>
    engine.call(name, args, waiting, () => {});
  let isInputUnseen = false;
  let pressed: { text: unknown; at: JsonObject } | undefined;

  return {
    protocol: engine.protocol,
    closed: engine.closed,
    capabilities: engine.capabilities,
    events: engine.events,
    state: engine.state,
    resources: engine.resources,
    attention: engine.attention,
    silentMs: engine.silentMs?.bind(engine),
    audit: engine.audit?.bind(engine),
    close: (graceMs) => engine.close(graceMs),
    listTools: async (waiting) =>
      (await engine.listTools(waiting)).filter(({ name }) => !name.startsWith('driver/')).map(withTraits),
    async askToClose(waiting) {
      await ask('driver/close', {}, waiting);
    },
    async finishInput(waiting) {
      if (!isInputUnseen) return;
      isInputUnseen = false;
      const now = await engine.state?.get({ components: ['frozen'] }, waiting);
      await ask('time/step', { frames: 1 }, waiting);
      if (isObject(now) && isObject(now.state) && !now.state.frozen) await ask('time/resume', {}, waiting);
    },
    async call(name, args, waiting, onSent) {
      // Pressing a thing may change its text.
      const { text, ...rest } = args;
      const isLettingGo = name === 'input/mouse' && args.action === 'up' && text === pressed?.text;
      const sent = isLettingGo && pressed ? { ...rest, ...pressed.at } : forEngine(name, args);
      const result = await engine.call(name, sent, waiting, onSent);
      if (name === 'input/mouse' && args.action !== 'move')
        pressed =
          args.action === 'down' && text && isObject(result)
            ? { text, at: { x: result.x, y: result.y } }
            : undefined;
      if (name.startsWith('input/') || name === 'time/step') isInputUnseen = name !== 'time/step';
      return name === 'screen/capture' ? fitted(result) : result;
    },
  };
}

const withTraits = (tool: GameTool): GameTool => ({ ...tool, ...INPUT_TRAITS.get(tool.name) });

function forEngine(name: string, args: JsonObject): JsonObject {
  if (name === 'input/key' && typeof args.key === 'string') return { ...args, key: parseKey(args.key).name };
  if (name === 'input/mouse' && args.action === undefined) {
    if (args.to !== undefined) return { ...args, action: 'drag' };
    if (args.wheel !== undefined) return { ...args, action: 'wheel' };
  }
  return args;
}

async function fitted(result: unknown): Promise<unknown> {
  if (!isObject(result) || typeof result.image !== 'string') return result;
  return { ...result, ...(await fitPicture(Buffer.from(result.image, 'base64'))) };
}
