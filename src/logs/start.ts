import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, openSync, renameSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { argumentLogFile } from './game-logs.ts';
import { LogFile, type Position } from './log-file.ts';
import { LAUNCH_LOG, PREVIOUS_LOG, readLogRecord, SPARE_LOG, writeLogRecord } from './record.ts';

export interface LoggedLaunch {
  game: { logEncoding?: string };
  args: string[];
  logFiles: string[];
  cwd: string;
  dataDir: string;
}

/** Begins a launch's logs, keeping the last launch's output. Returns the descriptor for the game to write to. */
export function startLogs(folder: string, { game, args, logFiles, cwd, dataDir }: LoggedLaunch): number {
  const last = readLogRecord(folder)?.output;
  keepAsPrevious(join(folder, last?.name ?? LAUNCH_LOG), join(folder, PREVIOUS_LOG));
  const name = makeEmpty(join(folder, LAUNCH_LOG)) ? LAUNCH_LOG : SPARE_LOG;
  if (name === SPARE_LOG) makeEmpty(join(folder, SPARE_LOG));

  const named = argumentLogFile(args);
  const argumentFile = named && resolve(cwd, named);
  const paths = [...logFiles.map((path) => resolve(cwd, path)), ...(argumentFile ? [argumentFile] : [])];
  writeLogRecord(folder, {
    output: { id: randomUUID(), name },
    previousId: last?.id,
    encoding: game.logEncoding,
    cwd,
    dataDir,
    files: Object.fromEntries(paths.map((path) => [path, restingPosition(new LogFile(path))])),
    argumentFile,
  });
  return openSync(join(folder, name), 'a', 0o600);
}

const restingPosition = (file: LogFile): Position => ({ ...file.position(), modified: file.modified });

function succeeds(change: () => void): boolean {
  try {
    change();
    return true;
  } catch {
    return false;
  }
}

/** Windows will not rename a file that an editor or a log viewer has open, nor rename over one. */
function keepAsPrevious(path: string, previous: string): void {
  if (existsSync(path) && !succeeds(() => renameSync(path, previous)))
    succeeds(() => copyFileSync(path, previous));
}

const makeEmpty = (path: string): boolean => !existsSync(path) || succeeds(() => truncateSync(path));
