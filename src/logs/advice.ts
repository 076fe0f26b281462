import { hasAbility } from '../config/bridge-types.ts';
import type { Game } from '../config/schema.ts';
import type { LogFile } from './log-file.ts';

const SAMPLE_BYTES = 512;

const BUFFERING_ADVICE =
  'The game may be buffering its output, as C and Python programs do when it goes to a file. Have it flush each line (setvbuf, PYTHONUNBUFFERED=1, or stdbuf -oL on Linux), or put its own log in "logFiles".';

/** The engines that GABS starts itself flush each line, on every system. */
export const bufferingAdvice = (game: Game | undefined): string | undefined =>
  hasAbility(game, 'errors') ? undefined : BUFFERING_ADVICE;

/** Why a log's text may not be what the game wrote. */
export function readingProblem(file: LogFile): string | undefined {
  const sample = file.decode(file.read(Math.max(file.first, file.align(file.end - SAMPLE_BYTES)), file.end));
  const nuls = sample.split('\0').length - 1;
  return nuls > 2 && nuls > sample.length / 8
    ? `${file.path} is full of NULs, as UTF-16 is. Set the game's "logEncoding" to "utf-16le".`
    : file.problem;
}
