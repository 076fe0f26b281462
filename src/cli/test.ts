import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { toGabsError } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import type { SuiteReport } from '../playtest/results.ts';
import { visibleText } from '../shape/visible.ts';
import { type Cli, EXIT } from './cli.ts';
import { collect, parseCount, parseShard } from './flags.ts';

interface TestFlags {
  junit?: string;
  report?: string;
  jobs?: number;
  shard?: { index: number; count: number };
  repeat?: number;
  tag?: string[];
  reuse?: boolean;
}

async function writeReports({ junit, report: html }: TestFlags, report: SuiteReport): Promise<void> {
  if (junit) writeFileSync(junit, (await import('../playtest/reports/junit.ts')).junitReport(report));
  if (html) writeFileSync(html, (await import('../playtest/reports/html.ts')).htmlReport(report));
}

async function runTests(cli: Cli, paths: string[], flags: TestFlags): Promise<void> {
  const [{ loadSuite }, { SuiteRunner }, { ConsoleReporter }] = await Promise.all([
    import('../playtest/suite.ts'),
    import('../playtest/runner.ts'),
    import('../playtest/reports/console.ts'),
  ]);
  const { jobs = 1, repeat = 1, reuse = false, shard, tag: tags = [] } = flags;
  const { config } = cli.sessions;

  const { scenarios, problems } = loadSuite(paths, { tags, shard }, config);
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
    const filters = tags.length > 0 || shard ? ' that matches --tag and --shard' : '';
    return cli.fail(
      {
        code: 'invalid_argument',
        message: `There is no scenario (.yaml or .yml) in ${paths.join(', ')}${filters}.`,
      },
      EXIT.usage,
    );
  }

  const reporter = cli.flags.json ? undefined : new ConsoleReporter(process.stdout);
  const runner = new SuiteRunner(scenarios, config, cli.sessionOptions, {
    ...cli.interrupts,
    jobs,
    repeat,
    reuse,
    keepImages: flags.report !== undefined,
    onProgress: (running) => reporter?.progress(running),
    onScenario: (report) => reporter?.scenario(report),
  });

  try {
    // A report that cannot be written is better found out before the run than after it.
    for (const file of [flags.junit, flags.report].flatMap((path) => path ?? [])) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, '', { flag: 'a' });
    }
    await runner.checkGames();
  } catch (error) {
    return cli.fail(toGabsError(error).toResult(), EXIT.usage);
  }

  const report = await runner.run();
  await writeReports(flags, report);
  if (reporter) reporter.summary(report);
  else
    cli.printJson({
      ...report,
      scenarios: report.scenarios.map((one) => ({
        ...one,
        steps: one.steps.map(({ images: _images, ...step }) => step),
      })),
    });
  if (report.failed > 0 || report.interrupted) cli.exitCode = EXIT.failure;
}

export function addTestCommand(program: Command, cli: Cli): void {
  program
    .command('test')
    .description('Run scenario files, each in a fresh launch')
    .argument('<paths...>', 'scenario files, or folders of them')
    .option('--junit <file>', 'write JUnit XML')
    .option('--report <file>', 'write an HTML report')
    .option('--jobs <count>', 'run this many scenarios at once', parseCount)
    .option('--shard <i/n>', 'run the i-th of n parts of the suite', parseShard)
    .option('--repeat <count>', 'run each scenario this often, to show flakiness', parseCount)
    .option('--tag <tag>', 'only scenarios with this tag; repeat for any of several', collect)
    .option('--reuse', 'use a game that is already running, and leave it running')
    .action((paths: string[], flags: TestFlags) => runTests(cli, paths, flags));
}
