import { randomInt } from 'node:crypto';
import { join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { asCancelled, toGabsError } from '../base/errors.ts';
import { maskResult } from '../base/secrets.ts';
import { cleanPath, gameFolder } from '../config/paths.ts';
import type { Explorer } from '../explore/explorer.ts';
import type { Finding } from '../explore/investigation.ts';
import { type Cli, EXIT } from './cli.ts';
import { parseCount } from './flags.ts';

const GOAL_MINUTES = 5;
const PROGRESS_MS = { terminal: 250, log: 60_000 };

interface ExploreFlags {
  seed?: number;
  steps?: number;
  minutes?: number;
  from?: string;
  tools?: string[];
  out?: string;
  jobs?: number;
  goal?: string;
  guide?: string;
  corpus?: string;
  report?: string;
  coverage?: string;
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

function parseCode(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("Write an expression in the engine's language.");
  return text;
}

const parsePath = (text: string): string => resolve(cleanPath(text));

function findingLines({ kind, message, file, steps, reproduced, trace }: Finding): string[] {
  const repeat = trace ? `It did not repeat. Its trace: gabs view "${trace}"` : 'It did not repeat.';
  return [
    `FOUND ${kind}: ${message}`,
    `  ${file} (${steps} ${steps === 1 ? 'step' : 'steps'})`,
    ...(reproduced ? [] : [`  ${repeat}`]),
  ];
}

async function explore(cli: Cli, gameId: string, flags: ExploreFlags): Promise<void> {
  const [{ Explorer: Explorers }, { baseScenario }, outputs, summaries, { ConsoleReporter }] =
    await Promise.all([
      import('../explore/explorer.ts'),
      import('../explore/base-scenario.ts'),
      import('../explore/outputs.ts'),
      import('../explore/summary.ts'),
      import('../playtest/reports/console.ts'),
    ]);
  const { config } = cli.sessions;
  const { seed = randomInt(1_000_000), steps = Number.POSITIVE_INFINITY, jobs = 1, goal, guide } = flags;
  const minutes = flags.minutes ?? (flags.steps ? Number.POSITIVE_INFINITY : goal ? GOAL_MINUTES : 1);
  const terminal = new ConsoleReporter(process.stderr);
  const isLive = process.stderr.isTTY && !process.env.CI;
  const printed = new Set<Finding>();
  let shownAt = Date.now();
  let explorer: Explorer | undefined;
  let problem: unknown;

  const print = (finding: Finding): void => {
    if (cli.flags.json || printed.has(finding)) return;
    printed.add(finding);
    terminal.clear();
    cli.print(...findingLines(finding));
  };
  const onProgress = (doing?: string): void => {
    const isDue = Date.now() - shownAt >= PROGRESS_MS[isLive ? 'terminal' : 'log'] || (isLive && doing);
    if (!explorer || !isDue) return;
    shownAt = Date.now();
    const text = summaries.progressOf(explorer, doing);
    if (isLive) terminal.progress([text]);
    else process.stderr.write(`… ${text}\n`);
  };

  try {
    const scenario = await baseScenario(gameId, flags.from, config);
    const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
    explorer = new Explorers(
      { scenario, options: { config, sessionOptions: cli.sessionOptions, ...cli.interrupts } },
      {
        seed,
        steps,
        ms: minutes * 60_000,
        globs: flags.tools?.flatMap((glob) => glob.split(',')) ?? [],
        codes: { ...(goal && { goal }), ...(guide && { guide }) },
        jobs,
        folder: flags.out ?? join(gameFolder(config.dir, scenario.game), '.explore', stamp),
        corpusFolder: flags.corpus,
        keepsPictures: flags.report !== undefined,
        onFinding: print,
        onProgress,
      },
    );
    const copies = await explorer.prepare();
    outputs.prepareOutputs(flags, config.game(scenario.game));
    if (copies < jobs) cli.warn('One copy runs, since the game does not have "parallel": true.');
    if (!cli.flags.json) cli.print(`Exploring ${scenario.game} with --seed ${seed}.`);
    await explorer.run(copies);
  } catch (error) {
    if (!cli.signal.aborted) problem = error;
  }

  const summary = explorer && summaries.summarise(explorer, seed, cli.signal.aborted);
  if (explorer && summary && summary.launches > 0 && (!problem || summary.steps > 0)) {
    if (flags.report) onProgress('writing the report');
    await outputs.writeOutputs(flags, explorer, summary).catch((error: unknown) => {
      problem ??= error;
    });
  }

  terminal.clear();
  const findings = summary?.findings ?? [];
  for (const finding of findings) print(finding);
  if (problem || !summary) {
    const failure = maskResult(toGabsError(problem ?? asCancelled(cli.signal.reason)).toResult());
    return cli.fail(
      findings.length > 0 || summary?.goal?.reached ? { ...failure, ...summary } : failure,
      findings.length > 0 ? EXIT.failure : EXIT.usage,
    );
  }

  cli.succeed({ ...summary }, () => [
    ...(summary.warnings ?? []),
    ...summaries.reachLines(summary, flags.coverage),
    ...(flags.report ? [`The report is ${flags.report}.`] : []),
    ...summaries.verdictLines(summary),
  ]);
  if (summary.goal ? !summary.goal.reached : findings.length > 0) cli.exitCode = EXIT.failure;
}

export function addExploreCommand(program: Command, cli: Cli): void {
  program
    .command('explore')
    .description('Search a game for bugs, or for a way to a goal, and write each as a short scenario')
    .argument('<id>')
    .option('--seed <n>', 'makes the same choices again (default: a random one)', parseSeed)
    .option('--steps <count>', 'end after this many moves', parseCount)
    .option(
      '--minutes <n>',
      'end after this long, not counting shrinking (default without --steps: 1, or 5 with --goal)',
      parseMinutes,
    )
    .option(
      '--from <scenario>',
      'a file or a checkpoint: its steps set the scene, and its invariants are watched',
    )
    .option('--tools <globs...>', "the tools that may be called; a mod's must be named")
    .option('--out <folder>', "where scenarios are written (default: under the game's folder)", parsePath)
    .option('--jobs <count>', 'run this many copies at once', parseCount)
    .option('--goal <code>', "search until this is true; it is in the engine's language", parseCode)
    .option('--guide <code>', 'each new value of this counts as a new place', parseCode)
    .option('--corpus <folder>', 'keep the places between runs, and go on from them', parsePath)
    .option('--report <file>', 'write a page of the findings, the screens and what never ran', parsePath)
    .option('--coverage <folder>', 'write lcov.info and index.html', parsePath)
    .action((gameId: string, flags: ExploreFlags) => explore(cli, gameId, flags));
}
