import type { Command } from 'commander';
import { messageOf } from '../base/errors.ts';
import { isObject, type JsonObject, parseExactJson } from '../base/json.ts';
import type { Manner } from '../calls/tool.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import { callTool } from '../tools/call.ts';
import { findTool } from '../tools/registry.ts';
import { type Cli, EXIT } from './cli.ts';
import { parseCount } from './flags.ts';

/** A script's call often follows its start at once, so it waits as long as a start would. */
export const bridgeWait = (cli: Cli): Manner => ({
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
        const core = findTool(tool);
        // There is no model to show an image to, or to spare tokens for.
        const { shape } = (core ?? callTool).input;
        const defaults = Object.entries({
          gameId,
          images: 'path',
          preset: 'full',
          timeout: flags.timeout,
        }).filter(([key]) => key in shape);
        const args = { ...Object.fromEntries(defaults), ...(core ? given : { tool, arguments: given }) };

        const { value, isError } = await cli.call(
          (core ?? callTool).name,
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
