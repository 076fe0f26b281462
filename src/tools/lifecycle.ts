import * as z from 'zod';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { chooseGame, useGame } from '../calls/choose-game.ts';
import { isReady } from '../calls/lifecycle-client.ts';
import { captureScreen } from '../calls/screen.ts';
import {
  type Context,
  defineTool,
  gameId,
  jsonObject,
  msOf,
  optionalGameId,
  type Tool,
  waitMs,
} from '../calls/tool.ts';
import { isLaunchedByGabs } from '../config/bridge-types.ts';
import { connectBudgetMs, processStartMs } from '../config/defaults.ts';
import type { EventMode } from '../config/schema.ts';
import { EVENT_MODES } from '../config/schema.ts';
import { type Chosen, lastChosen } from '../launch/claim/last-launch.ts';
import type { StopAction } from '../os/platform.ts';
import type { Asked, Beginning } from '../replay/beginning.ts';
import { CONNECT_MS, connectGame } from '../session/lifecycle/connect.ts';
import { restartGame } from '../session/lifecycle/restart.ts';
import type { StartResult, StopResult } from '../session/lifecycle/results.ts';
import { type StartRequest, startGame } from '../session/lifecycle/start.ts';
import { stopGame } from '../session/lifecycle/stop.ts';
import type { Session } from '../session/session.ts';
import { firstSight } from './first-sight.ts';

const LONGEST_START_SECONDS = 3600;

const events = z.enum(EVENT_MODES).optional().describe('How events come with results');
const startTimeout = z.int().optional().describe('Seconds to keep dialling the mod');

const places = {
  checkpoint: z.string().trim().min(1).optional().describe('Start there: a name, or a scenario file'),
  scene: z.string().trim().min(1).optional().describe('Godot: start in this scene'),
  fixture: z.string().trim().min(1).optional().describe('Play on a copy of this folder of saves'),
  fresh: z.boolean().optional().describe('Play on no saves'),
};

/** Most launches begin as usual, and need none of the code for going back. */
async function beginningOf(
  session: Session,
  asked: Asked,
  last: Chosen,
  context: Context,
): Promise<Beginning> {
  const { seed = last.seed, frozen = last.frozen, ...place } = asked;
  const isUsual = [...Object.values(place), last.scene, last.scratch, last.checkpoint].every(
    (value) => value === undefined || value === false,
  );
  if (isUsual) return { request: { seed, frozen, chosen: { seed, frozen } } };
  return (await import('../replay/beginning.ts')).beginningAsked(session, asked, last, context);
}

/** What comes of a launch: the way to its place is played, and then the game is looked at. */
async function arrival(
  session: Session,
  started: StartResult,
  { arrive }: Beginning,
  context: Context,
): Promise<JsonObject> {
  const isNew = 'processStarted' in started && started.processStarted;
  const late = {
    stopped: { message: 'Nothing was played, as the bridge has not answered. Give a longer "timeout".' },
  };
  const replayed = arrive && isNew ? (isReady(started.code) ? await arrive() : late) : undefined;
  return { ...started, replayed, ...(await firstSight(session, context)) };
}

function startRequest(
  session: Session,
  timeout: number | undefined,
  { request, arrive }: Beginning,
  context: Context,
): StartRequest {
  if (timeout !== undefined && (timeout < 1 || timeout > LONGEST_START_SECONDS)) {
    throw new GabsError(
      'timeout_out_of_range',
      `timeout must be from 1 to ${LONGEST_START_SECONDS} seconds.`,
      { minimum: 1, maximum: LONGEST_START_SECONDS },
    );
  }

  const { settings } = context.sessions.config;
  const wait = arrive ? 'full' : (context.startWait ?? 'brief');
  const { launchMode } = session.game();
  if (wait !== 'brief' || !isLaunchedByGabs({ launchMode }))
    context.allow((msOf(timeout) ?? connectBudgetMs(settings)) + processStartMs(settings, launchMode));
  return { ...request, timeoutMs: msOf(timeout), wait };
}

function adopt(session: Session, eventMode: EventMode | undefined, { view }: Context): void {
  useGame(session, view);
  if (eventMode) view.note(session.id, { eventMode });
}

const start = defineTool({
  name: 'games_start',
  description:
    'Launch a game and connect to its mod. A slow boot returns started_bridge_pending and keeps connecting.',
  effect: 'starts',
  input: z.strictObject({
    gameId,
    profile: z.string().optional(),
    launchInputs: jsonObject.optional(),
    timeout: startTimeout,
    resetEndpoint: z.boolean().optional().describe('Choose a new port'),
    events,
    seed: z.int().optional().describe('Engines: replay exactly'),
    frozen: z.boolean().optional().describe('Engines: stop before the first frame'),
    ...places,
  }),

  async run(
    { gameId: reference, profile, launchInputs, timeout, resetEndpoint, events: mode, ...asked },
    context,
  ) {
    // A game added by the edit that broke the file is not "unknown".
    const { error } = context.sessions.config.current();
    if (error) throw error;

    const session = context.sessions.find(reference);
    const beginning = await beginningOf(session, asked, {}, context);
    const request = {
      ...startRequest(session, timeout, beginning, context),
      profile: profile ?? beginning.request.profile,
      inputs: { ...beginning.request.inputs, ...launchInputs },
      resetEndpoint,
    };
    adopt(session, mode, context);
    return { value: await arrival(session, await startGame(session, request, context), beginning, context) };
  },
});

/** A game that outlives a stop is often asking a question. */
async function pictureOfSurvivor(
  { code }: StopResult,
  session: Session,
  context: Context,
): Promise<Buffer[]> {
  const picture =
    code === 'action_succeeded_running' && (await captureScreen(context, session, context.signal));
  return picture ? [picture] : [];
}

function stopper(action: StopAction, description: string): Tool {
  return defineTool({
    name: `games_${action}`,
    description,
    effect: 'changes',
    input: z.strictObject({
      gameId: optionalGameId,
      pid: z.int().min(1).optional().describe('A reported outside instance'),
    }),
    async run({ gameId: reference, pid }, context) {
      const session = reference
        ? context.sessions.findEvenIfRemoved(reference)
        : await chooseGame(undefined, context, true);
      const value = await stopGame(session, action, pid, context);
      return { value, images: await pictureOfSurvivor(value, session, context) };
    },
  });
}

const restart = defineTool({
  name: 'games_restart',
  description: 'Stop a game, then start it the same way. Also after a crash.',
  effect: 'changes',
  input: z.strictObject({
    gameId: optionalGameId,
    timeout: startTimeout,
    force: z.boolean().optional().describe('Kill it if it will not stop'),
    replay: z
      .union([z.boolean(), z.int()])
      .optional()
      .describe('Seeded games: play back to the same frame, or to this one; -60 is 60 before'),
    ...places,
  }),

  async run({ gameId: reference, timeout, force, ...asked }, context) {
    const session = reference ? context.sessions.find(reference) : await chooseGame(undefined, context, true);
    useGame(session, context.view);
    const beginning = await beginningOf(session, asked, lastChosen(session.home), context);
    const request = { ...startRequest(session, timeout, beginning, context), force };
    const result = await restartGame(session, request, context);
    return result.restarted
      ? { value: await arrival(session, result.start, beginning, context), warnings: result.warnings }
      : {
          value: result.stop,
          failure: result.stop.code,
          images: await pictureOfSurvivor(result.stop, session, context),
        };
  },
});

const connect = defineTool({
  name: 'games_connect',
  description:
    'Connect to a running game and list its tools afresh. Calls connect by themselves; use this to take over from another GABS.',
  effect: 'starts',
  input: z.strictObject({
    gameId,
    forceTakeover: z.boolean().optional(),
    timeout: z.number().optional(),
    events,
  }),

  async run({ gameId: reference, forceTakeover, timeout, events: mode }, context) {
    const session = context.sessions.find(reference);
    adopt(session, mode, context);
    return {
      value: await connectGame(
        session,
        { timeoutMs: waitMs(timeout, CONNECT_MS, context), force: forceTakeover },
        context.signal,
      ),
    };
  },
});

export const lifecycleTools: Tool[] = [
  start,
  stopper('stop', 'Ask a game to quit, and wait for it. Never forces.'),
  stopper('kill', 'End a game by force. Unsaved work is lost.'),
  restart,
  connect,
];
