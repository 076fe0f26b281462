import { basename } from 'node:path';
import { jsonBytes } from '../base/json.ts';
import { keepEnd, SECRET_REACH, withoutOpenSecret } from './cuts.ts';
import { GameLogs } from './game-logs.ts';
import type { LogFile } from './log-file.ts';

/** Stands above a log's lines where several logs are shown together. */
export const logHeading = (file: LogFile): string => `==> ${basename(file.path)} <==`;

/** The end of the last launch's output and log files, at most `maxBytes` long as JSON, and not masked. */
export function outputTail(folder: string, maxBytes = 16 * 1024): string | undefined {
  return tailOf(new GameLogs({ folder }), maxBytes) || undefined;
}

export function tailOf(logs: GameLogs, maxBytes: number): string {
  // More is read than is kept, so that the cut can see what it would halve.
  const window = 2 * (maxBytes + SECRET_REACH);
  const parts = logs.files
    .map((file) => {
      const from = Math.max(logs.offsetIn(file), file.align(file.end - window * file.newline.length));
      return {
        file,
        text: withoutOpenSecret(file.text(file.wholeCharacters(file.read(from, file.end)))).trimEnd(),
      };
    })
    .filter(({ text }) => text !== '');

  // The shortest go first, and leave to the others what they do not need.
  let left = maxBytes;
  for (const [index, part] of parts.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    const heading = parts.length > 1 ? `${logHeading(part.file)}\n` : '';
    const share = Math.floor(left / (parts.length - index));
    part.text = heading + keepEnd(part.text, share - (heading ? jsonBytes(heading) : 0));
    left -= jsonBytes(part.text);
  }
  return parts.map(({ text }) => text).join('\n');
}
