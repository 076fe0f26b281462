import { basename } from 'node:path';
import type { Command } from 'commander';
import { hasCode } from '../base/errors.ts';
import { GABS_SCRIPT } from '../base/package-files.ts';
import { type Cli, EXIT } from './cli.ts';
import { CLIENTS, type Client, thisMachine } from './setup/clients.ts';
import { lastingPath } from './setup/lasting-path.ts';

function secretVariables(cli: Cli): string[] {
  const { games, error } = cli.sessions.config.current();
  if (error)
    cli.warn(`No game's password or token is forwarded, since the config is unreadable: ${error.message}`);
  const bridges = [...games.values()].map(({ loaded }) => loaded.game?.bridge);
  return [...new Set(bridges.flatMap((bridge) => bridge?.passwordEnv ?? bridge?.tokenEnv ?? []))];
}

async function setUp(cli: Cli, client: string, { print = false, approve = false }): Promise<void> {
  const { setupClient } = await import('./setup/setup.ts');
  const { installSkill } = await import('./setup/skill.ts');
  // The client will not start the server with our flags or our environment.
  const folder =
    cli.flags.configDir || process.env.GABS_CONFIG_DIR ? ['--configDir', cli.sessions.config.dir] : [];
  const { execPath, env } = process;

  try {
    const result = await setupClient({
      client,
      print,
      approve,
      command: lastingPath(execPath, basename(execPath), env.PATH),
      args: [lastingPath(GABS_SCRIPT, 'gabs', env.PATH), 'server', ...folder],
      secrets: secretVariables(cli),
      ...thisMachine(),
    });
    const { skills }: Client = CLIENTS[result.client];
    const skill = installSkill(skills?.(thisMachine()), print);
    const isAmiss = skill.state === 'edited' || skill.state === 'failed';
    const warnings = [...result.warnings, ...(isAmiss ? [skill.message] : [])];

    if (print && !cli.flags.json) process.stderr.write(`${skill.message}\nFor ${result.path}:\n`);
    const done = result.changed
      ? `Registered GABS in ${result.path}. Restart ${result.client} to use it.`
      : `GABS is already registered in ${result.path}.`;
    cli.succeed({ ...result, warnings, skill }, () =>
      print
        ? [result.snippet.trimEnd()]
        : [done, ...(isAmiss ? [] : [skill.message]), ...(result.hint ? [result.hint] : [])],
    );
    if (!cli.flags.json) cli.warn(warnings);
  } catch (error) {
    if (!hasCode(error, 'invalid_argument')) throw error;
    cli.fail(error.toResult(), EXIT.usage);
  }
}

/** The commands that stand on the client's side of a connection. */
export function addClientCommands(program: Command, cli: Cli): void {
  program
    .command('setup')
    .description('Register "gabs server" with an AI client, and install the skill that teaches it')
    .argument('<client>', 'claude-code, claude-desktop, codex, cursor, vscode or gemini')
    .option('--print', 'print the entry, and write nothing')
    .option('--approve', "codex: also let it call GABS's tools without asking")
    .action((client: string, flags: { print?: boolean; approve?: boolean }) => setUp(cli, client, flags));

  program
    .command('demo')
    .description('Play the bundled game through a real "gabs server", in a temporary config folder')
    .action(async () => (await import('./demo.ts')).playDemo(cli));

  program
    .command('mud')
    .description('Talk to a MUD in JSON lines on stdin and stdout')
    .option('--target <host:port>', 'the server')
    .option('--user <name>', 'the account')
    .option('--password <password>', 'its password')
    .option('--manifest <file>', 'a YAML file with target, user and password')
    .action(async (flags: { target?: string; user?: string; password?: string; manifest?: string }) => {
      const { runMudAdapter } = await import('./mud-adapter.ts');
      cli.exitCode = await runMudAdapter(
        flags,
        { input: process.stdin, output: process.stdout, errors: process.stderr },
        cli.signal,
      );
    });
}
