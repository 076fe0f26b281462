import * as z from 'zod';
import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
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
import { connectBudgetMs, processStartMs } from '../config/defaults.ts';
import { EVENT_MODES } from '../config/schema.ts';
import { readLastLaunch } from '../launch/last-launch.ts';
import type { StopAction } from '../os/platform.ts';
import { CONNECT_MS, connectGame } from '../session/lifecycle/connect.ts';
import { prepareLaunch, type StartRequest, startGame } from '../session/lifecycle/start.ts';
import { stopGame } from '../session/lifecycle/stop.ts';
import type { Session } from '../session/session.ts';

const LONGEST_START_SECONDS = 3600;

const events = z.enum(EVENT_MODES).optional().describe('How events ride on results');
const startTimeout = z.int().optional().describe('Seconds to keep dialling the mod');

function startRequest(session: Session, timeout: number | undefined, context: Context): StartRequest {
  if (timeout !== undefined && (timeout < 1 || timeout > LONGEST_START_SECONDS)) {
    throw new GabsError(
      'timeout_out_of_range',
      `timeout must be from 1 to ${LONGEST_START_SECONDS} seconds.`,
      { minimum: 1, maximum: LONGEST_START_SECONDS },
    );
  }

  const { settings } = context.sessions.config;
  const wait = context.startWait ?? 'brief';
  const { launchMode } = session.game();
  if (wait !== 'brief' || launchMode === 'Attach')
    context.allow((msOf(timeout) ?? connectBudgetMs(settings)) + processStartMs(settings, launchMode));
  return { timeoutMs: msOf(timeout), wait };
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
  }),

  async run(
    { gameId: reference, profile, launchInputs: inputs, timeout, resetEndpoint, events: mode },
    context,
  ) {
    // A game added by the edit that broke the file is not "unknown".
    const { error } = context.sessions.config.current();
    if (error) throw error;

    const session = context.sessions.find(reference);
    const request = { ...startRequest(session, timeout, context), profile, inputs, resetEndpoint };
    session.eventMode = mode ?? session.eventMode;
    return { value: await startGame(session, request, context.signal) };
  },
});

function stopper(action: StopAction, description: string): Tool {
  return defineTool({
    name: `games_${action}`,
    description,
    effect: 'changes',
    input: z.strictObject({ gameId, pid: z.int().min(1).optional().describe('A reported outside instance') }),
    run: async (args, context) => ({
      value: await stopGame(context.sessions.findEvenIfRemoved(args.gameId), action, args.pid, context),
    }),
  });
}

const restart = defineTool({
  name: 'games_restart',
  description: 'Stop a game, then start it with the same profile and inputs. Also after a crash.',
  effect: 'changes',
  input: z.strictObject({
    gameId: optionalGameId,
    timeout: startTimeout,
    force: z.boolean().optional().describe('Kill it if it will not stop'),
  }),

  async run({ gameId: reference, timeout, force }, context) {
    const session = await context.sessions.choose(reference, context.signal);
    const { claim, evidence } = await session.observe(context.signal);
    const last = readLastLaunch(session.home);
    const same =
      claim && claim.launchId !== last?.launchId ? { profile: claim.profile, inputs: undefined } : last;
    const lostInputs = claim?.appliedInputNames?.length && !same?.inputs;

    // A game that could not be started again is not stopped.
    const request = {
      ...startRequest(session, timeout, context),
      profile: same?.profile,
      inputs: same?.inputs,
    };
    await prepareLaunch(session, request, context.signal);

    const end = (action: StopAction): Promise<JsonObject> =>
      stopGame(session, action, undefined, context).catch((error: unknown) => {
        if (hasCode(error, 'game_not_running')) return { code: 'terminated' };
        if (force && action === 'stop' && hasCode(error, 'action_failed', 'action_timed_out'))
          return error.toResult();
        throw error;
      });

    if (evidence.verdict !== 'stopped' || session.operation) {
      let ended = await end('stop');
      if (ended.code !== 'terminated' && force) ended = await end('kill');
      if (ended.code !== 'terminated') {
        const nextActions = [
          nextAction('games_restart', session.id, 'Kill it, losing unsaved work', { force: true }),
        ];
        return {
          value: { ...ended, message: `Not restarted. ${ended.message}`, nextActions },
          failure: String(ended.code),
        };
      }
    }

    const warnings = lostInputs
      ? [
          `Go GABS does not record input values, so ${claim?.appliedInputNames?.join(', ')} could not be applied again.`,
        ]
      : [];
    return { value: await startGame(session, request, context.signal), warnings };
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
    session.eventMode = mode ?? session.eventMode;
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
