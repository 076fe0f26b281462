import { Command, CommanderError } from 'commander';
import { hasCode, toGabsError } from '../base/errors.ts';
import { LOG_LEVELS, log } from '../base/log.ts';
import { maskResult } from '../base/secrets.ts';
import { COMMIT, VERSION } from '../base/version.ts';
import { addCallCommand } from './call.ts';
import { Cli, EXIT, type Interrupts } from './cli.ts';
import { addClientCommands } from './clients.ts';
import { addExploreCommand } from './explore.ts';
import { logLevelOf, normaliseArguments, parseBackoff, parseDuration, parseLogLevel } from './flags.ts';
import { addInspectCommands } from './games-inspect.ts';
import { addLifecycleCommands } from './games-lifecycle.ts';
import { addRegistryCommands } from './games-registry.ts';
import { addInitCommand } from './init/command.ts';
import { addRecordCommand } from './record.ts';
import { addReplayCommand } from './replay.ts';
import { addServerCommand } from './server.ts';
import { addTestCommand } from './test.ts';
import { addViewCommand } from './view.ts';

/** Commands that older guides name, and the ones to use now. */
const RENAMED = {
  run: 'gabs games start <id>, or gabs server for an AI client',
  start: 'gabs games start <id>',
  stop: 'gabs games stop <id>',
  status: 'gabs games status [id]',
  list: 'gabs games list',
};

export function createProgram(interrupts: Interrupts): { program: Command; cli: Cli } {
  const program = new Command('gabs')
    .description('Game Agent Bridge Server: lets an AI agent launch, play, watch and test games.')
    .option(
      '--configDir <folder>',
      'the config folder, also --config-dir (default: $GABS_CONFIG_DIR, or ~/.gabs)',
    )
    .option(
      '--log-level <level>',
      `${LOG_LEVELS.join(', ')} (default: $GABS_LOG_LEVEL, or info for the server and warn otherwise)`,
      parseLogLevel,
    )
    .option('--json', 'print the result as JSON')
    .option('--grace <duration>', 'how long a stop waits for the game (default: 15s)', parseDuration)
    .option(
      '--reconnectBackoff <min..max>',
      'the pause between attempts to dial a mod (default: 2ms..250ms)',
      parseBackoff,
    )
    .option('--addr <host:port>', 'where "server http" listens (default: localhost:8080)')
    .option('--http <host:port>', 'with "server": serve HTTP at this address')
    .option('--version', 'print the version')
    .exitOverride()
    .showHelpAfterError('(add --help for usage)')
    .configureHelp({ showGlobalOptions: true });
  const cli = new Cli(program, interrupts);

  program.hook('preAction', (_program, command) => {
    const fromEnvironment = logLevelOf(process.env.GABS_LOG_LEVEL);
    log.level = program.opts().logLevel ?? fromEnvironment ?? (command.name() === 'server' ? 'info' : 'warn');
  });

  addInitCommand(program, cli);
  addServerCommand(program, cli);
  const games = program.command('games').description('Manage, launch and inspect games');
  addRegistryCommands(games, cli);
  addLifecycleCommands(games, cli);
  addInspectCommands(games, cli);
  addCallCommand(program, cli);
  addTestCommand(program, cli);
  addRecordCommand(program, cli);
  addReplayCommand(program, cli);
  addExploreCommand(program, cli);
  addViewCommand(program, cli);
  addClientCommands(program, cli);

  program
    .command('version')
    .description('Print the version')
    .action(() => cli.succeed({ version: VERSION, commit: COMMIT }, () => [`gabs ${VERSION} (${COMMIT})`]));

  for (const [name, now] of Object.entries(RENAMED)) {
    program
      .command(name, { hidden: true })
      .allowUnknownOption()
      .allowExcessArguments()
      .action(() =>
        cli.fail(
          { code: 'invalid_argument', message: `There is no "gabs ${name}". Use ${now}.` },
          EXIT.usage,
        ),
      );
  }
  return { program, cli };
}

/** Runs one command line and returns its exit code. */
export async function run(words: string[], interrupts: Interrupts): Promise<number> {
  const { program, cli } = createProgram(interrupts);

  try {
    await program.parseAsync(normaliseArguments(words, program), { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.success : EXIT.usage;

    const error = toGabsError(thrown);
    if (hasCode(error, 'internal_error')) log.error({ err: thrown }, 'the command failed');
    cli.fail(maskResult(error.toResult()));
  } finally {
    await cli.leave();
  }
  return cli.exitCode;
}
