import { messageOf } from '../../base/errors.ts';
import { isObject, type JsonObject } from '../../base/json.ts';
import { maskResult } from '../../base/secrets.ts';
import { sleep } from '../../base/waiting.ts';
import type { Agent } from '../../calls/agent.ts';
import { callsOf, stopOrKill } from '../../calls/lifecycle-client.ts';
import { saveImage } from '../../calls/reply/images.ts';
import { takeScreenshot } from '../../calls/screen.ts';
import type { CallerTraits } from '../../calls/tool.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import type { Game } from '../../config/schema.ts';
import { describeExit } from '../../session/run.ts';

/** A window comes early in a boot, and a mod late. */
const startSeconds = (bridge: Game['bridge']): number => (bridge?.type === 'none' ? 30 : 60);
const BLANK_MS = 10_000;
/** A game that has no window is watched for this long, in case it ends at once. */
const SETTLE_MS = 1000;

export interface Seen {
  failure?: JsonObject;
  toolCount?: number;
  screenshot?: string;
  isBlank?: boolean;
  /** The errors that the game printed or raised. */
  errors: JsonObject[];
  warnings: string[];
}

class Failed {
  constructor(readonly value: JsonObject) {}
}

async function isBlank(png: Buffer): Promise<boolean> {
  const { default: sharp } = await import('sharp');
  const { channels } = await sharp(png).stats();
  return channels.every(({ min, max }) => max - min < 8);
}

/** Launches the game, looks at it and ends it. One that was running already is left so. */
export async function check(agent: Agent, game: Game, signal: AbortSignal): Promise<Seen> {
  const gameId = game.id;
  const seen: Seen = { errors: [], warnings: [] };

  async function call(tool: string, args: JsonObject = {}, traits: CallerTraits = {}): Promise<JsonObject> {
    const { value, isError } = await agent.call(tool, { gameId, ...args }, { ...traits, signal });
    const { errors = [], warnings = [] } = (value._gabs ?? {}) as Partial<Seen>;
    seen.errors.push(...errors);
    seen.warnings.push(...warnings, ...((value.startWarnings ?? []) as string[]));
    if (isError) throw new Failed(value);
    return value;
  }

  const wasRunning = !/^(stopped|stale)/.test(
    String((await agent.call('games_status', { gameId })).value.status),
  );
  try {
    const started = wasRunning
      ? await call('games_connect')
      : await call('games_start', { timeout: startSeconds(game.bridge) }, { startWait: 'full' });
    if (started.code === 'started_bridge_pending') throw new Failed(neverAnswered(game, started));
    seen.toolCount = started.toolCount as number | undefined;

    const session = agent.request.sessions.of(gameId);
    const canBeSeen = hasAbility(game, 'picture')
      ? !game.bridge?.headless || hasAbility(game, 'headless picture')
      : game.window;
    for (const until = Date.now() + BLANK_MS; canBeSeen; await sleep(250, signal)) {
      const { screenshot, error } = await takeScreenshot(agent, session, { signal, passive: true });
      if (error) throw new Failed(maskResult(error.toResult()));
      if (!screenshot) break;
      seen.isBlank = await isBlank(screenshot.png);
      if (seen.isBlank && Date.now() < until) continue;
      seen.screenshot = saveImage(session, screenshot.png);
      break;
    }
    if (!canBeSeen) await sleep(SETTLE_MS, signal);

    const { status, lastExit } = await call('games_status');
    if (lastExit && /^(stopped|stale)/.test(String(status)))
      throw new Failed({
        code: 'game_exited',
        message: `Game "${gameId}" ${describeExit(lastExit)}.`,
        lastExit,
      });
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    const { lastExit } = error.value;
    seen.failure = { ...(isObject(lastExit) && { outputTail: lastExit.outputTail }), ...error.value };
  } finally {
    // Also after Ctrl-C, so not under `signal`. A start that was refused launched nothing of ours.
    const isOurs =
      !wasRunning &&
      seen.failure?.code !== 'operation_in_progress' &&
      seen.failure?.code !== 'external_instance_detected';
    if (isOurs)
      await stopOrKill(gameId, callsOf(agent, gameId)).catch((error) => seen.warnings.push(messageOf(error)));
  }
  return seen;
}

function neverAnswered({ id, bridge }: Game, { gabpError }: JsonObject): JsonObject {
  const advice = bridge?.type === 'none' ? ' If it has no window, remove "window" from its entry.' : '';
  return {
    code: 'bridge_not_connected',
    message: `Gave up after ${startSeconds(bridge)} s. ${gabpError ?? ''}${advice}`,
    nextActions: [{ command: `gabs games logs ${id}`, reason: 'Read its output' }],
  };
}
