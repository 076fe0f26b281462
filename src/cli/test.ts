import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { GabsError, toGabsError } from '../base/errors.ts';
import { remove } from '../base/remove.ts';
import { mask } from '../base/secrets.ts';
import { statOrNothing } from '../launch/plan/programs.ts';
import type { SuiteReport } from '../playtest/results.ts';
import { visibleText } from '../shape/visible.ts';
import { type Cli, EXIT } from './cli.ts';
import { collect, parseCount, parseShard } from './flags.ts';

interface TestFlags {
  junit?: string;
  report?: string;
  coverage?: string;
  jobs?: number;
  shard?: { index: number; count: number };
  repeat?: number;
  tag?: string[];
  reuse?: boolean;
  grep?: string;
  trace?: string;
  retries?: number;
  updateSnapshots?: boolean;
}

async function writeReports({ junit, report: html }: TestFlags, report: SuiteReport): Promise<void> {
  if (junit) writeFileSync(junit, (await import('../playtest/reports/junit.ts')).junitReport(report));
  if (html) writeFileSync(html, await (await import('../playtest/reports/html.ts')).htmlReport(report));
}

async function runTests(cli: Cli, paths: string[], flags: TestFlags): Promise<void> {
  const [{ loadSuite }, { SuiteRunner }, { ConsoleReporter }, { measureSuite }] = await Promise.all([
    import('../playtest/suite.ts'),
    import('../playtest/runner.ts'),
    import('../playtest/reports/console.ts'),
    import('../playtest/measuring.ts'),
  ]);
  const {
    jobs = 1,
    repeat = 1,
    retries = 0,
    reuse = false,
    updateSnapshots = false,
    shard,
    grep,
    tag: tags = [],
  } = flags;
  const { config } = cli.sessions;

  const { scenarios, problems } = await loadSuite(paths, { tags, shard, grep }, config);
  if (problems.length > 0) {
    const lines = mask(problems).map(({ file, line, message }) => `${file}:${line}: ${message}`);
    if (!cli.flags.json) process.stderr.write(`${visibleText(lines.join('\n'))}\n`);
    return cli.fail(
      {
        code: 'invalid_argument',
        message: 'Nothing was run. Correct the scenario files.',
        problems: mask(problems),
      },
      EXIT.usage,
    );
  }
  if (scenarios.length === 0) {
    const filters = tags.length > 0 || shard || grep ? ' that matches --tag, --grep and --shard' : '';
    return cli.fail(
      {
        code: 'invalid_argument',
        message: `There is no scenario (.yaml or .yml) in ${paths.join(', ')}${filters}.`,
      },
      EXIT.usage,
    );
  }

  const reporter = cli.flags.json ? undefined : new ConsoleReporter(process.stdout);
  const measuring = flags.coverage === undefined ? undefined : measureSuite(flags.coverage);
  const runner = new SuiteRunner(scenarios, {
    config,
    sessionOptions: { ...cli.sessionOptions, coverage: measuring?.coverage },
    traceFolder: flags.trace,
    retries,
    updateSnapshots,
    ...cli.interrupts,
    jobs,
    repeat,
    reuse,
    keepImages: flags.report !== undefined,
    onProgress: (running) => reporter?.progress(running),
    onScenario: (report) => reporter?.scenario(report),
  });

  try {
    measuring?.prepare(scenarios, config, reuse);
    await runner.checkGames();
    if (flags.trace) mkdirSync(flags.trace, { recursive: true });
    // A report that cannot be written is better found out before the run than after it.
    for (const file of [flags.junit, flags.report].flatMap((path) => path ?? [])) {
      if (/\.ya?ml$/i.test(file))
        throw new GabsError(
          'invalid_argument',
          `A report would overwrite ${file}. Give the report a name of its own.`,
        );
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, '', { flag: 'a' });
    }
  } catch (error) {
    return cli.fail(toGabsError(error).toResult(), EXIT.usage);
  }

  const report = await runner.run().finally(() => measuring?.coverage.dispose());
  await writeReports(flags, report);
  const measured = await measuring?.report();
  if (reporter) {
    if (measured) process.stdout.write(`\n${visibleText(measured.text)}\n`);
    reporter.summary(report);
  } else
    cli.printJson({
      ...report,
      coverage: measured?.summary,
      scenarios: report.scenarios.map((one) => ({
        ...one,
        film: undefined,
        failure: one.failure && {
          ...one.failure,
          film: undefined,
          pictures: one.failure.pictures?.map(({ image: _image, ...picture }) => picture),
        },
        steps: one.steps.map(({ images: _images, ...step }) => step),
      })),
    });
  if (report.failed > 0 || report.interrupted) cli.exitCode = EXIT.failure;
}

/** CI would publish the last run's green report beside a run that never began. Only a report of ours is removed. */
function removeOldReports(words: string[]): void {
  for (const word of words) {
    const [, file] = /^--(?:junit|report)=(.+)/s.exec(word) ?? [];
    if (!file || !statOrNothing(file)?.isFile()) continue;
    const start = readFileSync(file).toString('utf8', 0, 1000);
    if (/<testsuites|<title>GABS playtests/.test(start)) remove(file);
  }
}

export function addTestCommand(program: Command, cli: Cli): void {
  // Before the flags are read, since a bad one ends the run too.
  program.hook('preSubcommand', (_program, command) => {
    if (command.name() === 'test') removeOldReports(program.args);
  });
  program
    .command('test')
    .description('Run scenario files, each in a fresh launch')
    .argument('<paths...>', 'scenario files, folders of them, or wildcards')
    .option('--junit <file>', 'write JUnit XML')
    .option('--report <file>', 'write an HTML report')
    .option(
      '--coverage <folder>',
      "write the line coverage of the game's scripts, as lcov.info and index.html",
    )
    .option('--jobs <count>', 'run this many scenarios at once', parseCount)
    .option('--shard <i/n>', 'run the i-th of n parts of the suite', parseShard)
    .option('--repeat <count>', 'run each scenario this often, to show flakiness', parseCount)
    .option('--tag <tag>', 'only scenarios with this tag; repeat for any of several', collect)
    .option('--grep <text>', 'only scenarios whose name holds this text')
    .option('--retries <count>', 'try a failed scenario again this often; a pass is then flaky', (text) =>
      text === '0' ? 0 : parseCount(text),
    )
    .option('--update-snapshots', 'write the baselines that are missing or differ')
    .option('--trace <folder>', 'keep the trace of each failed attempt here')
    .option('--reuse', 'use a game that is already running, and leave it running')
    .action((paths: string[], flags: TestFlags) => runTests(cli, paths, flags));
}
