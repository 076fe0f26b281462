import { once } from 'node:events';
import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../base/errors.ts';
import type { Cli } from './cli.ts';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Write a port from 0 to 65535.');
}

async function openBrowser(url: string, cli: Cli): Promise<void> {
  const warn = (error: unknown): void =>
    cli.warn(`No browser opened (${messageOf(error)}). Open the address yourself.`);
  try {
    (await (await import('open')).default(url)).once('error', warn);
  } catch (error) {
    warn(error);
  }
}

export function addViewCommand(program: Command, cli: Cli): void {
  program
    .command('view')
    .description("Watch a game's trace in the browser, live or afterwards")
    .argument('[id-or-trace]', 'a game, a trace or a folder of traces (default: every game)')
    .option('--port <port>', 'listen on this loopback port (default: any free one)', parsePort)
    .option('--no-open', 'only print the address')
    .action(async (typed: string | undefined, flags: { port?: number; open: boolean }) => {
      const { serveViewer } = await import('../viewer/server.ts');
      const viewer = await serveViewer(typed, cli.sessions.config, flags.port ?? 0);

      cli.succeed({ url: viewer.url }, () => [viewer.url]);
      if (!cli.flags.json) process.stderr.write('The viewer is at this address until you press Ctrl+C.\n');
      if (flags.open) void openBrowser(viewer.url, cli);

      if (!cli.signal.aborted) await once(cli.signal, 'abort');
      viewer.close();
    });
}
