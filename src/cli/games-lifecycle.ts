import type { Command } from 'commander';
import type { JsonObject } from '../base/json.ts';
import { isReady, whyNotThere } from '../calls/lifecycle-client.ts';
import type { Reply } from '../calls/reply/reply.ts';
import { inputsFromText } from '../launch/plan/plan.ts';
import type { Asked } from '../replay/beginning.ts';
import { divergenceText } from '../replay/fingerprints.ts';
import type { Replayed } from '../replay/play-back.ts';
import { describeExit } from '../session/run.ts';
import { type Cli, EXIT } from './cli.ts';
import { collect, parseCount, parseInteger } from './flags.ts';

const ALIVE = ['running', 'connected', 'shared-running', 'running-disconnected'];

/** A command has no connection of its own, so the shades of "running" mean nothing to it. */
export function plainStatus(status: string): string {
  if (ALIVE.includes(status)) return 'running';
  return status === 'stale-runtime-cleaned' ? 'stopped' : status;
}

interface StartFlags extends Asked {
  profile?: string;
  input?: string[];
  wait?: boolean;
  timeout?: number;
  resetEndpoint?: boolean;
  force?: boolean;
}

function reportStart(cli: Cli, { value, isError }: Reply): void {
  const { code, gameId, pid, port, toolCount } = value;
  if (!cli.flags.json)
    cli.warn(
      value.startWarnings,
      value.dialog && code !== 'started_bridge_pending' && value.message,
      value.validationWarnings,
      (value._gabs as JsonObject | undefined)?.warnings,
    );
  if (isError || !isReady(code)) {
    cli.fail(value);
    return;
  }
  const stopped = whyNotThere(value);
  if (stopped) {
    cli.fail({ ...value, ...stopped.toResult() });
    return;
  }

  const where = [pid && `pid ${pid}`, port && `bridge 127.0.0.1:${port}`].filter(Boolean).join(', ');
  const next =
    code === 'started_connected'
      ? `answered with ${toolCount} tools`
      : code === 'started'
        ? 'is running'
        : 'was launched, and the first call will connect';
  const { frame, diverged } = (value.replayed ?? {}) as Replayed;
  cli.succeed(value, () => [
    `${code}: '${gameId}' ${next}${where && ` (${where})`}`,
    ...(frame === undefined ? [] : [`Played to frame ${frame}.`]),
    ...(diverged ? [divergenceText(diverged)] : []),
  ]);
}

function statusLine({
  gameId,
  status,
  phase,
  activeProfile,
  pid,
  lastExit,
  diagnostics,
}: JsonObject): string {
  const { code, message } = diagnostics as JsonObject;
  const shown = plainStatus(String(status));
  const exit = lastExit as JsonObject | undefined;

  const claim = phase ? ` — phase ${phase}${activeProfile ? `, profile ${activeProfile}` : ''}` : '';
  const ended =
    exit &&
    (exit.requested ? `by ${exit.requested} at ${exit.at}` : `it ${describeExit(exit)} at ${exit.at}`);
  return `${gameId}: ${shown}${claim} (${[pid && `pid ${pid}`, ended, code !== 'healthy' && message].filter(Boolean).join('; ') || 'no launch on record'})`;
}

export function addLifecycleCommands(games: Command, cli: Cli): void {
  const launching = (name: string, description: string): Command =>
    games
      .command(name)
      .description(description)
      .argument('<id>')
      .option('--wait', 'succeed only once the mod has answered')
      .option('--timeout <seconds>', 'how long --wait waits', parseCount)
      .option('--checkpoint <name>', 'start at this checkpoint, or at the end of this scenario file')
      .option('--scene <scene>', 'Godot: start in this scene')
      .option('--fixture <folder>', 'play on a copy of these saves')
      .option('--fresh', 'play on no saves');

  launching('start', 'Launch a game, which outlives this command')
    .option('--profile <name>', 'the profile to launch')
    .option('--input <name=value>', 'a launch input; repeat for more', collect)
    .option('--reset-endpoint', 'choose a new port')
    .option('--seed <number>', 'engines: make the play exact', parseInteger)
    .option('--frozen', 'engines: stop before the first frame')
    .action(async (gameId: string, { input = [], wait, ...flags }: StartFlags, command: Command) => {
      const pairs = input.map(
        (pair) =>
          /^([^=]+)=(.*)$/s.exec(pair)?.slice(1) ??
          command.error(`error: --input takes name=value, not "${pair}"`),
      );
      const launchInputs = inputsFromText(cli.sessions.config.game(gameId), Object.fromEntries(pairs));
      reportStart(
        cli,
        await cli.call(
          'games_start',
          { gameId, launchInputs, ...flags },
          { startWait: wait ? 'full' : 'none' },
        ),
      );
    });

  launching('restart', 'Stop a game, and start it with the same profile and inputs')
    .option('--force', 'kill it if it will not stop')
    .option('--replay [frame]', 'play back to the same frame, or to this one', parseInteger)
    .action(async (gameId: string, { wait, ...flags }: StartFlags) => {
      reportStart(
        cli,
        await cli.call('games_restart', { gameId, ...flags }, { startWait: wait ? 'full' : 'none' }),
      );
    });

  games
    .command('status')
    .description('Show whether games are running')
    .argument('[id]')
    .option('--verbose', 'with --json, include all the evidence')
    .action(async (gameId: string | undefined, { verbose }: { verbose?: boolean }) => {
      const reply = await cli.call('games_status', { gameId, verbose });
      // In Go GABS an unknown game is simply not running.
      if (reply.value.code === 'game_not_found')
        return cli.succeed(reply.value, () => [`${gameId}: stopped (${reply.value.message})`]);

      const rows = (gameId ? [reply.value] : (reply.value.games ?? [])) as JsonObject[];
      cli.report(reply, () => (rows.length > 0 ? rows.map(statusLine) : ['No games are configured.']));
      if (rows.some(({ status, phase }) => status === 'unknown' && !phase) || reply.value.configError)
        cli.exitCode = EXIT.failure;
      if (!cli.flags.json) cli.warn(reply.value.configError);
    });

  for (const [action, description] of [
    ['stop', 'Ask a game to quit, and wait for it'],
    ['kill', 'End a game by force'],
  ] as const) {
    games
      .command(action)
      .description(description)
      .argument('<id>')
      .option('--pid <pid>', 'a copy of the game that GABS did not start', parseCount)
      .action(async (gameId: string, { pid }: { pid?: number }) => {
        const { value } = await cli.call(`games_${action}`, { gameId, pid });
        const code = String(value.code);

        // Scripts stop a game to be sure that it is stopped, so having nothing to do is a success.
        if (code === 'game_not_running' || code === 'game_not_found')
          cli.succeed(value, () => [
            `Nothing to ${action}. ${String(value.message).replace(/ It ended.*/, '')}`,
          ]);
        else if (code === 'terminated' || code === 'action_succeeded_running')
          cli.succeed(value, () => [`${gameId}: ${code} — ${value.message ?? value.evidence}`]);
        else cli.fail(value);
      });
  }
}
