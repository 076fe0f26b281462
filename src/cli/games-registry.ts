import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { toJson } from '../base/json.ts';
import { DEMO_SCRIPT } from '../base/package-files.ts';
import { isLaunchedByGabs } from '../config/bridge-types.ts';
import { cleanPath, gameIdProblem } from '../config/paths.ts';
import { isStoreMode, LAUNCH_MODES, type LaunchMode } from '../config/schema.ts';
import { looksLikePath, statOrNothing } from '../launch/plan/programs.ts';
import type { Cli } from './cli.ts';
import { collect, parseCount } from './flags.ts';
import { plainStatus } from './games-lifecycle.ts';
import type { GameAnswers } from './prompts.ts';

const DEMO: GameAnswers = {
  name: 'Wayfarers',
  description: "GABS's demo game: guide the walkers to the exit",
  target: process.execPath,
  arg: [DEMO_SCRIPT],
};

function parseMode(text: string): LaunchMode {
  const mode = LAUNCH_MODES.find((name) => name.toLowerCase() === text.toLowerCase().replace(/[\s_-]/g, ''));
  if (!mode) throw new InvalidArgumentError(`The modes are ${LAUNCH_MODES.join(', ')}.`);
  return mode;
}

/** The server runs in another folder than this command, so paths that are relative to here are made absolute. */
function toEntry(
  id: string,
  {
    name,
    mode = 'DirectPath',
    target = '',
    arg,
    workingDir,
    stopProcessName,
    description,
    port,
  }: GameAnswers,
): JsonObject {
  const path = mode === 'CustomCommand' ? target : cleanPath(target);
  const isHere =
    !workingDir &&
    !isStoreMode(mode) &&
    statOrNothing(path) &&
    (looksLikePath(path) || statOrNothing(path)?.isFile());

  return {
    id,
    name: name || id,
    launchMode: mode,
    target: isHere ? resolve(path) : path,
    args: arg,
    workingDir: workingDir ? resolve(cleanPath(workingDir)) : undefined,
    stopProcessName: stopProcessName || undefined,
    description: description || undefined,
    bridge: port && { port },
  };
}

function showLines({ game, profiles, launchInputs, defaultProfile, status }: JsonObject): string[] {
  const { gameId, name, launchMode, target, workingDir, args, stopProcessName, gabpMode, description } =
    game as JsonObject;
  const fields = {
    'Working Directory': workingDir,
    [profiles ? 'Base Arguments' : 'Arguments']: (args as string[])
      .map((word) => (/^[^\s"]+$/.test(word) ? word : toJson(word)))
      .join(' '),
    'Stop Process Name': stopProcessName,
    'GABP Mode': gabpMode,
    Description: description,
    Status: status,
  };
  const section = (title: string, rows: string[]): string[] =>
    rows.length > 0 ? [`  ${title}:`, ...rows.map((row) => `    ${row}`)] : [];

  return [
    `Game: ${gameId}`,
    `  Name: ${name}`,
    `  Launch Mode: ${launchMode}`,
    `  Target: ${target}`,
    ...Object.entries(fields).flatMap(([label, value]) => (value ? `  ${label}: ${value}` : [])),
    ...section(
      'Profiles',
      ((profiles ?? []) as JsonObject[]).map(
        (profile) =>
          `${profile.name}${profile.name === defaultProfile ? ' (default)' : ''}${profile.description ? `: ${profile.description}` : ''}`,
      ),
    ),
    ...section(
      'Launch Inputs',
      Object.entries((launchInputs ?? {}) as Record<string, JsonObject>).map(
        ([key, input]) => `${key} (${input.type}): ${input.description}`,
      ),
    ),
  ];
}

export function addRegistryCommands(games: Command, cli: Cli): void {
  games
    .command('list')
    .description('List the games')
    .action(async () => {
      cli.report(await cli.call('games_list', {}), (value) => {
        const rows = value.games as { gameId: string; name: string; status: string; disabled?: string }[];
        const width = Math.max(...rows.map(({ gameId }) => gameId.length));
        cli.warn(
          value.configWarnings,
          rows.map(({ disabled }) => disabled),
        );

        if (rows.length === 0)
          return [
            'No games are configured. Add one with "gabs games add <id>", or try "gabs games add demo --demo".',
          ];
        return rows.map(({ gameId, name, status, disabled }) =>
          process.stdout.isTTY
            ? `${gameId.padEnd(width)}  ${(disabled ? 'disabled' : plainStatus(status)).padEnd(14)}  ${name}`
            : gameId,
        );
      });
    });

  games
    .command('show')
    .description("Show a game's settings")
    .argument('<id>')
    .action(async (gameId: string) => {
      cli.report(await cli.call('games_show', { gameId }), (value) => {
        cli.warn(value.configWarnings, value.validationWarnings);
        return showLines(value);
      });
    });

  games
    .command('add')
    .description('Add a game. On a terminal, it asks for what the flags leave open')
    .argument('<id>')
    .option('--name <name>', 'the name to show')
    .option('--mode <mode>', `${LAUNCH_MODES.join(', ')} (default: DirectPath)`, parseMode)
    .option('--target <target>', 'the executable, command line or store id')
    .option('--arg <argument>', 'an argument for the game; repeat for more', collect)
    .option('--working-dir <folder>', 'the folder to run it in')
    .option('--stop-process-name <name>', "the exact name of the game's process")
    .option('--description <text>', 'a note for the agent')
    .option('--port <port>', "in Attach mode, the mod's port", parseCount)
    .option('--demo', 'register the bundled demo game')
    .action(async (id: string, { demo, ...flags }: GameAnswers & { demo?: boolean }) => {
      const { config, platform } = cli.sessions;
      const problem =
        gameIdProblem(id) ??
        (config.current().games.has(id)
          ? `The game "${id}" already exists. Remove it first, or choose another id.`
          : undefined);
      if (problem) throw new GabsError('invalid_argument', problem);

      const shouldAsk =
        !demo &&
        !flags.target &&
        !flags.port &&
        process.stdin.isTTY &&
        process.stdout.isTTY &&
        !cli.flags.json;
      const answers = shouldAsk
        ? await (await import('./prompts.ts')).askForGame(id, flags, platform, cli.signal)
        : { ...(demo && DEMO), ...flags };
      const entry = { ...toEntry(id, answers), ...(demo && { parallel: true }) };

      await (await import('../config/edit.ts')).addGame(config.path, id, entry, cli.signal);
      if (!answers.target && isLaunchedByGabs({ launchMode: answers.mode }))
        cli.warn(`"${id}" has no target yet. Set one in ${config.path}, or add the game with --target.`);
      cli.succeed({ gameId: id, added: true, configPath: config.path, game: entry }, () => [
        `Added "${id}" to ${config.path}. Check it with: gabs games doctor ${id}`,
      ]);
    });

  games
    .command('remove')
    .description("Remove a game from the config. The game's folder stays")
    .argument('<id>')
    .action(async (id: string) => {
      const { config } = cli.sessions;
      config.entry(id);

      await (await import('../config/edit.ts')).removeGame(config.path, id, cli.signal);
      if (cli.sessions.mayBeRunning(id))
        cli.warn(`"${id}" may still be running. "gabs games stop ${id}" still works.`);
      cli.succeed({ gameId: id, removed: true, configPath: config.path }, () => [
        `Removed "${id}" from ${config.path}.`,
      ]);
    });
}
