import { win32 } from 'node:path';
import { GabsError } from '../../base/errors.ts';
import type { Command } from '../platform.ts';

const LINE_LIMIT = 32_766;
const CMD_LINE_LIMIT = 8191;

/** By full path, so that a program of the same name in the game's folder is never run instead. */
export const systemProgram = (path: string): string =>
  win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', path);

/**
 * Quotes one word so that cmd.exe passes it on literally, also when the script forwards `%*`.
 * Inside quotes only `"` and `%` keep a meaning: the first is doubled, and the second is followed
 * by an expansion to nothing, which stops `%NAME%` from being seen as a variable.
 */
export function quoteForCmd(word: string): string {
  if (/[\r\n]/.test(word)) {
    throw new GabsError(
      'launch_input_invalid',
      'A .bat or .cmd target cannot be given a line break. Remove it.',
    );
  }
  // Scripts compare %1 with plain words, so those stay unquoted.
  if (/^[\w#$*+./:?@\\-]*[\w#$*+./:?@-]$/.test(word)) return word;

  // Backslashes before a quote are doubled for the program that finally splits the line.
  const escaped = word
    .replace(/(\\*)"/g, '$1$1""')
    .replace(/\\+$/, '$&$&')
    .replaceAll('%', '%%cd:~,%');
  return `"${escaped}"`;
}

function checkLength(line: string, limit: number, taker: string): void {
  if (line.length <= limit) return;
  throw new GabsError('spec_too_large', `${taker} takes at most ${limit} characters. Shorten args.`, {
    part: 'args',
  });
}

export function windowsCommand(file: string, args: string[]): Command {
  if (!/\.(bat|cmd)$/i.test(file)) {
    checkLength(commandLine({ file, args }), LINE_LIMIT, 'Windows');
    return { file, args };
  }

  const line = [file, ...args].map(quoteForCmd).join(' ');
  checkLength(line, CMD_LINE_LIMIT, 'cmd.exe');
  // /e:on enables the expansion above, /v:off keeps "!" literal, /d skips AutoRun, /s strips only the outer quotes.
  return {
    file: systemProgram('cmd.exe'),
    args: ['/e:on', '/v:off', '/d', '/s', '/c', `"${line}"`],
    verbatim: true,
  };
}

/** Quotes one word as the C runtime splits a command line. */
function quoteWord(word: string): string {
  if (/^[^\s"]+$/.test(word)) return word;
  return `"${word.replace(/(\\*)"/g, '$1$1\\"').replace(/\\+$/, '$&$&')}"`;
}

export function commandLine({ file, args, verbatim }: Command): string {
  return [quoteWord(file), ...(verbatim ? args : args.map(quoteWord))].join(' ');
}
