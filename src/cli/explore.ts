import { randomInt } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { toGabsError } from '../base/errors.ts';
import { maskResult } from '../base/secrets.ts';
import { cleanPath, gameFolder } from '../config/paths.ts';
import type { Explorer } from '../explore/explorer.ts';
import type { Finding } from '../explore/investigation.ts';
import { type Cli, EXIT } from './cli.ts';
import { parseCount } from './flags.ts';

const PROGRESS_MS = 100;

interface ExploreFlags {
  seed?: number;
  steps?: number;
  minutes?: number;
  from?: string;
  tools?: string[];
  out?: string;
  jobs?: number;
}

function parseSeed(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) >= 2 ** 32)
    throw new InvalidArgumentError('Write a whole number from 0 to 4294967295.');
  return Number(text);
}

function parseMinutes(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Write a number above 0, such as 0.5 or 480.');
  return Number(text);
}

function findingLines({ kind, message, file, steps, reproduced, trace }: Finding): string[] {
  const repeat = trace ? `It did not repeat. Its trace: gabs view "${trace}"` : 'It did not repeat.';
  return [
    `FOUND ${kind}: ${message}`,
    `  ${file} (${steps} ${steps === 1 ? 'step' : 'steps'})`,
    ...(reproduced ? [] : [`  ${repeat}`]),
  ];
}

async function explore(cli: Cli, gameId: string, flags: ExploreFlags): Promise<void> {
  const [{ Explorer: Explorers }, { baseScenario }, { ConsoleReporter }] = await Promise.all([
    import('../explore/explorer.ts'),
    import('../explore/base-scenario.ts'),
    import('../playtest/reports/console.ts'),
  ]);
  const { config } = cli.sessions;
  const { seed = randomInt(1_000_000), steps = Number.POSITIVE_INFINITY, jobs = 1 } = flags;
  const minutes = flags.minutes ?? (flags.steps ? Number.POSITIVE_INFINITY : 1);
  const terminal = new ConsoleReporter(process.stderr);
  const printed = new Set<Finding>();
  let shownAt = 0;

  const print = (finding: Finding): void => {
    if (cli.flags.json || printed.has(finding)) return;
    printed.add(finding);
    terminal.clear();
    cli.print(...findingLines(finding));
  };

  let explorer: Explorer | undefined;
  let problem: unknown;
  try {
    const scenario = await baseScenario(gameId, flags.from, config);
    const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
    const folder = flags.out
      ? resolve(cleanPath(flags.out))
      : join(gameFolder(config.dir, scenario.game), '.explore', stamp);
    explorer = new Explorers(
      { scenario, options: { config, sessionOptions: cli.sessionOptions, ...cli.interrupts } },
      {
        seed,
        steps,
        ms: minutes * 60_000,
        globs: flags.tools?.flatMap((glob) => glob.split(',')) ?? [],
        jobs,
        folder,
        onFinding: print,
        onProgress(text) {
          if (Date.now() - shownAt < PROGRESS_MS && text.endsWith('exploring')) return;
          shownAt = Date.now();
          terminal.progress([text]);
        },
      },
    );
    const copies = await explorer.check();
    // A folder that cannot be written is better found out now than at the first finding.
    if (flags.out) mkdirSync(folder, { recursive: true });
    if (copies < jobs) cli.warn('One copy runs, since the game does not have "parallel": true.');
    if (!cli.flags.json) cli.print(`Exploring ${scenario.game} with --seed ${seed}.`);
    await explorer.run(copies);
  } catch (error) {
    if (!cli.signal.aborted) problem = error;
  }

  terminal.clear();
  const findings = explorer?.findings ?? [];
  for (const finding of findings) print(finding);
  const result = {
    seed,
    steps: explorer?.steps ?? 0,
    findings,
    interrupted: cli.signal.aborted || undefined,
  };
  if (problem) {
    const failure = maskResult(toGabsError(problem).toResult());
    return cli.fail(
      findings.length > 0 ? { ...failure, ...result } : failure,
      findings.length > 0 ? EXIT.failure : EXIT.usage,
    );
  }

  const found =
    findings.length === 0
      ? 'Nothing was found.'
      : `Found: ${findings.length}. "gabs test <file>" fails on each until it is fixed.`;
  cli.succeed(result, () => [
    `${result.interrupted ? 'Interrupted after' : 'Made'} ${result.steps} steps. ${found}`,
  ]);
  if (findings.length > 0) cli.exitCode = EXIT.failure;
}

export function addExploreCommand(program: Command, cli: Cli): void {
  program
    .command('explore')
    .description('Play a game at random, and write each bug that it meets as a short scenario')
    .argument('<id>')
    .option('--seed <n>', 'makes the same choices again (default: a random one)', parseSeed)
    .option('--steps <count>', 'end after this many moves', parseCount)
    .option(
      '--minutes <n>',
      'end after this long, not counting shrinking (default: 1, without --steps)',
      parseMinutes,
    )
    .option(
      '--from <scenario>',
      'a file or a checkpoint: its steps set the scene, and its invariants are watched',
    )
    .option('--tools <globs...>', "the tools that may be called; a mod's must be named")
    .option('--out <folder>', "where scenarios are written (default: under the game's folder)")
    .option('--jobs <count>', 'run this many copies at once', parseCount)
    .action((gameId: string, flags: ExploreFlags) => explore(cli, gameId, flags));
}
