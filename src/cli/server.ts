import type { Command } from 'commander';
import { log } from '../base/log.ts';
import { VERSION } from '../base/version.ts';
import type { Cli } from './cli.ts';

const UNREAD_MS = 5000;

export function addServerCommand(program: Command, cli: Cli): void {
  program
    .command('server')
    .description('Serve MCP on stdio, or over HTTP')
    .argument('[transport]', 'stdio (default) or http')
    // Go GABS ignores what it does not know here, and some client configs rely on that.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (transport: string | undefined) => {
      const { sessions, signal, flags } = cli;
      const { error, warnings } = sessions.config.current();
      log.info({ version: VERSION, config: sessions.config.path }, 'starting');
      for (const problem of error ? [error.message] : warnings) log.warn(problem);

      if (transport === 'http' || flags.http) {
        const { serveHttp } = await import('../mcp/http.ts');
        await serveHttp(sessions, flags.http ?? flags.addr ?? 'localhost:8080', signal);
      } else {
        const { serveStdio } = await import('../mcp/stdio.ts');
        await serveStdio(sessions, signal);
        await cli.leave();
        // Other commands wait for a slow reader of their output, but this one's reader has left.
        setTimeout(() => process.exit(cli.exitCode), UNREAD_MS).unref();
      }
    });
}
