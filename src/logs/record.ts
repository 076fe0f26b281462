import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { toJson } from '../base/json.ts';
import { writeWhole } from '../config/write.ts';

// logs.json says where the last launch wrote, for a GABS that adopts the game or looks after it has ended.

export const LAUNCH_LOG = 'launch.log';
export const PREVIOUS_LOG = 'launch.previous.log';
/** In use only while another program lets nobody move or write launch.log. */
export const SPARE_LOG = 'launch.spare.log';

const position = z.object({ offset: z.int().min(0), check: z.string(), modified: z.number().optional() });
export const positionsSchema = z.record(z.string(), position);

const schema = z.object({
  output: z.object({ id: z.string(), name: z.enum([LAUNCH_LOG, SPARE_LOG]) }),
  previousId: z.string().optional(),
  encoding: z.string().optional(),
  cwd: z.string(),
  dataDir: z.string(),
  /** Each log file's path, and how far it had been written before the launch. */
  files: positionsSchema,
  /** The one of them that `-logFile` named. */
  argumentFile: z.string().optional(),
});

export type LogRecord = z.infer<typeof schema>;

/** These files are advisory, so a missing or damaged one counts as none. */
export function readAdvisory<T>(path: string, shape: z.ZodType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/** A full or read-only disk costs only what the file would have told. */
export function writeAdvisory(path: string, value: object): void {
  try {
    writeWhole(path, `${toJson(value)}\n`);
  } catch {}
}

export const readLogRecord = (folder: string): LogRecord | undefined =>
  readAdvisory(join(folder, 'logs.json'), schema);

export const writeLogRecord = (folder: string, record: LogRecord): void =>
  writeAdvisory(join(folder, 'logs.json'), record);
