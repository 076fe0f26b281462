import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { GabsError } from '../base/errors.ts';
import { hasAbility, typesTaking } from '../config/bridge-types.ts';
import { cleanPath } from '../config/paths.ts';
import { statOrNothing } from '../launch/plan/programs.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { type Cli, EXIT } from './cli.ts';

/** Showing a frame takes longer than the scenario's author allowed for. */
const STEP_SECONDS = 3600;
/** An engine takes a picture of every third frame. */
const FIRST_FILMED_FRAME = 3;

function formatOf(video: string): 'gif' | 'webp' {
  const format = /\.(gif|webp)$/i.exec(video)?.[1]?.toLowerCase();
  if (format) return format as 'gif' | 'webp';
  throw new GabsError('invalid_argument', `A film's name ends in .gif or .webp, and ${video} does not.`);
}

async function load(cli: Cli, file: string): Promise<ReadyScenario> {
  const [{ withoutSnapshots }, { loadReadyScenario }, { findTool, TOOL_NAMES }] = await Promise.all([
    import('../steps/scenario.ts'),
    import('../steps/ready-scenario.ts'),
    import('../tools/registry.ts'),
  ]);
  const { config } = cli.sessions;
  if (!statOrNothing(file)?.isFile())
    throw new GabsError('invalid_argument', `There is no scenario file ${file}.`);
  const scenario = loadReadyScenario(file, file, { findTool, toolNames: TOOL_NAMES }, config);

  const steps = withoutSnapshots(scenario.steps).map((step) =>
    /^(input\/|time\/step$)/.test(step.tool ?? '') ? { ...step, timeout: STEP_SECONDS } : step,
  );
  return { ...scenario, steps, timeout: undefined };
}

async function replay(cli: Cli, file: string, given: string | undefined): Promise<void> {
  const [{ assertDesktop, filmAttempt, freeCopy }, { runAttempt }, { failureText }] = await Promise.all([
    import('../playtest/filming.ts'),
    import('../playtest/attempt.ts'),
    import('../playtest/reports/text.ts'),
  ]);
  const video = given && resolve(cleanPath(given));
  const format = video && formatOf(video);
  const scenario = await load(cli, cleanPath(file));
  const { config } = cli.sessions;
  const gameId = scenario.game;
  if (video && !hasAbility(config.game(gameId), 'frames'))
    throw new GabsError(
      'unsupported',
      `A film needs a bridge of type ${typesTaking('seed').join(' or ')}, and "${gameId}" has none. Leave out --video.`,
    );
  if (video) mkdirSync(dirname(video), { recursive: true });
  else assertDesktop('Make a film with --video instead.');

  const showing = { gameId, isRealSpeed: true };
  const sessionOptions = {
    ...cli.sessionOptions,
    worker: freeCopy(config, gameId, cli.sessionOptions),
    showing,
  };
  const options = {
    config,
    sessionOptions,
    reuse: false,
    keepImages: false,
    updateSnapshots: false,
    ...cli.interrupts,
  };
  const { attempt, film } = format
    ? await filmAttempt(scenario, options, format)
    : { attempt: await runAttempt(scenario, options), film: undefined };
  const { failure, lastFrame: frame } = attempt;

  if (video && film) writeFileSync(video, film.bytes);
  if (video && !film) cli.warn('No film was written, as too few frames ran.');
  if (film && film.from > FIRST_FILMED_FRAME)
    cli.warn(`The film begins at frame ${film.from}: it holds only the last minute of a launch.`);
  cli.succeed({ frame, video: film && video, seconds: film?.seconds, failure }, () => [
    failure ? failureText(failure) : `Played ${file} to its end.`,
    ...(film ? [`Wrote ${video}: ${film.seconds} s.`] : []),
  ]);
  if (failure || (video && !film)) cli.exitCode = EXIT.failure;
}

export function addReplayCommand(program: Command, cli: Cli): void {
  program
    .command('replay')
    .description('Play a scenario at its real speed in a window, or into a film')
    .argument('<file>', 'a scenario, a recording, a checkpoint or a finding')
    .option('--video <file>', 'write a .gif or .webp film, and show no window')
    .action((file: string, { video }: { video?: string }) => replay(cli, file, video));
}
