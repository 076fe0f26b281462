import { homedir } from 'node:os';
import type { Command } from 'commander';
import { hasCode } from '../base/errors.ts';
import { type Cli, EXIT, GABS_SCRIPT } from './cli.ts';

async function setUp(cli: Cli, client: string, print: boolean): Promise<void> {
  const { setupClient } = await import('./setup/setup.ts');
  // The client will not start the server with our flags or our environment.
  const folder =
    cli.flags.configDir || process.env.GABS_CONFIG_DIR ? ['--configDir', cli.sessions.config.dir] : [];
  const server = { command: process.execPath, args: [GABS_SCRIPT, 'server', ...folder] };

  try {
    const result = await setupClient({
      client,
      print,
      ...server,
      env: process.env,
      home: homedir(),
      platform: process.platform,
    });
    if (print && !cli.flags.json) process.stderr.write(`For ${result.path}:\n`);
    const done = result.changed
      ? `Registered GABS in ${result.path}. Restart ${result.client} to use it.`
      : `GABS is already registered in ${result.path}.`;
    cli.succeed(result, () => [print ? result.snippet.trimEnd() : done]);
  } catch (error) {
    if (!hasCode(error, 'invalid_argument')) throw error;
    cli.fail(error.toResult(), EXIT.usage);
  }
}

/** The commands that stand on the client's side of a connection. */
export function addClientCommands(program: Command, cli: Cli): void {
  program
    .command('setup')
    .description('Register "gabs server" with an AI client')
    .argument('<client>', 'claude-code, claude-desktop, codex, cursor, vscode or gemini')
    .option('--print', 'print the entry instead of writing it')
    .action((client: string, { print }: { print?: boolean }) => setUp(cli, client, print === true));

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
