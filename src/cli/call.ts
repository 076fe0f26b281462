import type { Command } from 'commander';
import { messageOf } from '../base/errors.ts';
import { isObject, type JsonObject, parseExactJson } from '../base/json.ts';
import type { CallerTraits } from '../calls/tool.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import { scriptCall } from '../tools/script-call.ts';
import { type Cli, EXIT } from './cli.ts';
import { parseCount } from './flags.ts';

/** A script's call often follows its start at once, so it waits as long as a start would. */
export const bridgeWait = (cli: Cli): CallerTraits => ({
  bridgeWaitMs: connectBudgetMs(cli.sessions.config.settings),
});

function parseArguments(json: string, command: Command): JsonObject {
  let problem = 'they must be a JSON object';
  try {
    const value = parseExactJson(json);
    if (isObject(value)) return value;
  } catch (error) {
    problem = messageOf(error);
  }
  return command.error(
    `error: the arguments are not usable: ${problem}. Write them as '{"x": 1}', minding your shell's quoting.`,
  );
}

export function addCallCommand(program: Command, cli: Cli): void {
  program
    .command('call')
    .description("Call a running game's tool, or a games_* tool, and print the whole result as JSON")
    .argument('<id>')
    .argument('<tool>')
    .argument('[json]', 'the arguments')
    .option('--select <expression>', 'reduce the result to what this JMESPath selects')
    .option('--timeout <seconds>', 'how long the call may take (default: 30)', parseCount)
    .action(
      async (
        gameId: string,
        tool: string,
        json: string | undefined,
        flags: { select?: string; timeout?: number },
        command: Command,
      ) => {
        const given = parseArguments(json ?? '{}', command);
        const { name, args } = scriptCall(gameId, tool, given, flags.timeout);

        const { value, isError } = await cli.call(
          name,
          args,
          bridgeWait(cli),
          flags.select ? { select: flags.select } : undefined,
        );
        cli.printJson(value);
        if (isError)
          cli.exitCode = value.code === 'invalid_expression' && !value.executed ? EXIT.usage : EXIT.failure;
      },
    );
}
