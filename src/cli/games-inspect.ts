import type { Command } from 'commander';
import type { JsonObject } from '../base/json.ts';
import { sleep } from '../base/waiting.ts';
import { bridgeWait } from './call.ts';
import type { Cli } from './cli.ts';
import { parseCount } from './flags.ts';

const FOLLOW_MS = 100;
const EVERYTHING = 1_000_000;

interface LogFlags {
  follow?: boolean;
  lines?: number;
  contains?: string;
  previous?: boolean;
  file?: string;
}

async function printLogs(cli: Cli, gameId: string, { follow, lines, ...query }: LogFlags): Promise<void> {
  let cursor: unknown;
  do {
    const reply = await cli.call('games_logs', {
      gameId,
      ...query,
      cursor,
      lines: cursor === undefined ? lines : EVERYTHING,
    });
    const { text, more, _gabs } = reply.value;
    if (cli.signal.aborted) return;

    if (cursor === undefined || text || reply.isError) {
      cli.report(reply, () => {
        cli.warn((_gabs as JsonObject | undefined)?.warnings);
        return text ? [String(text)] : [];
      });
    }
    if (reply.isError) return;

    cursor = reply.value.cursor;
    if (follow && !more) await sleep(FOLLOW_MS, cli.signal).catch(() => {});
  } while (follow);
}

export function addInspectCommands(games: Command, cli: Cli): void {
  games
    .command('logs')
    .description("Print the end of a game's output")
    .argument('<id>')
    .option('-f, --follow', 'keep printing, across restarts, until interrupted')
    .option('-n, --lines <count>', 'how many lines (default: 50)', parseCount)
    .option('--contains <text>', 'only lines with this text')
    .option('--previous', 'the launch before')
    .option('--file <file>', "one of the game's logFiles")
    .action((gameId: string, flags: LogFlags) => printLogs(cli, gameId, flags));

  games
    .command('tools')
    .description("List a running game's tools")
    .argument('<id>')
    .argument('[query...]', 'plain words, or part of a name')
    .action(async (gameId: string, query: string[]) => {
      const reply = await cli.call(
        'games_tool_names',
        { gameId, query: query.join(' '), brief: true, limit: EVERYTHING },
        bridgeWait(cli),
      );
      cli.report({ ...reply, isError: 'code' in reply.value }, (value) => {
        const tools = value.tools as { gabpName: string; summary?: string }[];
        const width = Math.max(...tools.map(({ gabpName }) => gabpName.length));
        return tools.map(({ gabpName, summary = '' }) => `${gabpName.padEnd(width)}  ${summary}`.trimEnd());
      });
    });

  games
    .command('doctor')
    .description('Show what would be launched, and each problem with its fix')
    .argument('<id>')
    .option('--live', 'also check the running mod against the protocol')
    .option(
      '--show-last-good',
      'also show the settings of the last launch that connected, and what has changed',
    )
    .action(async (id: string, flags: { live?: boolean; showLastGood?: boolean }) =>
      (await import('./doctor.ts')).doctor(cli, id, flags),
    );

  games
    .command('repair')
    .description('Write steam_appid.txt and switch SteamAppId to SteamManaged')
    .argument('<id>')
    .option('--forget-runtime', "instead, discard the record of the game's launch")
    .option('-y, --yes', 'do not ask first')
    .action(async (id: string, { forgetRuntime, yes }: { forgetRuntime?: boolean; yes?: boolean }) => {
      const repairs = await import('./repair.ts');
      await (forgetRuntime ? repairs.forgetRuntime(cli, id, yes === true) : repairs.repairSteam(cli, id));
    });
}
