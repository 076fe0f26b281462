import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { GabsError } from '../base/errors.ts';
import { hasAbility, typesTaking } from '../config/bridge-types.ts';
import { freePath, slug } from '../config/new-file.ts';
import { cleanPath } from '../config/paths.ts';
import type { Recording } from '../playtest/recording.ts';
import { divergenceText } from '../replay/fingerprints.ts';
import { isScenarioPath } from '../steps/checkpoint-files.ts';
import { type Cli, EXIT } from './cli.ts';

interface RecordFlags {
  out?: string;
  checkpoint?: string;
}

function fileFor(gameId: string, out: string | undefined): string {
  if (out === undefined) return freePath(resolve('.'), `${slug(gameId)}-recording`, '.yaml');
  const file = resolve(cleanPath(out));
  if (!isScenarioPath(file))
    throw new GabsError('invalid_argument', `A scenario's name ends in .yaml, and ${out} does not.`);
  const taken = [file, `${file}-saves`, `${file}-snapshots`].find((path) => existsSync(path));
  if (taken)
    throw new GabsError('invalid_argument', `${taken} exists. Delete it, or give --out another name.`);
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

function summaryOf({
  path,
  steps,
  frames,
  crashed,
  same,
  unchecked,
  diverged,
  failure,
  env,
}: Recording): string[] {
  const verdict = same
    ? 'Replayed once, it came out the same.'
    : 'Replayed once, it did not come out the same.';
  return [
    `Wrote ${path}: ${steps} steps, ${frames} frames.`,
    ...(crashed ? ['The game crashed or hung, so the scenario fails until that is fixed.'] : []),
    ...(env ? [`Set ${env.join(', ')} to what was typed into password fields.`] : []),
    same === undefined ? `Its replay has not been checked. ${unchecked}` : verdict,
    ...(diverged ? [divergenceText(diverged)] : []),
    ...(failure ? [`It fails at line ${failure.line}: ${failure.message}`] : []),
  ];
}

async function record(cli: Cli, reference: string, { out, checkpoint }: RecordFlags): Promise<void> {
  const [{ recordPlay }, { assertDesktop }] = await Promise.all([
    import('../playtest/recording.ts'),
    import('../playtest/filming.ts'),
  ]);
  const { config } = cli.sessions;
  const game = config.game(reference);
  if (!hasAbility(game, 'frames'))
    throw new GabsError(
      'unsupported',
      `Play can be recorded only through a bridge of type ${typesTaking('seed').join(' or ')}, and "${game.id}" has none.`,
    );
  assertDesktop('Run this where you can play.');
  if (game.bridge?.headless && !hasAbility(game, 'headless picture'))
    cli.warn(
      `"${game.id}" is headless, so gabs test cannot take the snapshot. Give it "display": "virtual" instead.`,
    );

  const recording = await recordPlay(game.id, {
    config,
    sessionOptions: cli.sessionOptions,
    file: fileFor(game.id, out),
    checkpoint,
    ...cli.interrupts,
    onPlaying: () =>
      process.stderr.write(
        'Recording. Play, then close the window or press Ctrl-C here. A second window then replays it.\n',
      ),
  });
  cli.succeed(recording, () => summaryOf(recording));
  if (recording.same === false) cli.exitCode = EXIT.failure;
}

export function addRecordCommand(program: Command, cli: Cli): void {
  program
    .command('record')
    .description("Play in the game's window, and get a scenario that repeats it")
    .argument('<id>')
    .option('--out <file>', 'the scenario to write (default: <id>-recording.yaml)')
    .option('--checkpoint <name>', 'start at this checkpoint, or at the end of this scenario file')
    .action((gameId: string, flags: RecordFlags) => record(cli, gameId, flags));
}
