import { launchLogPath, logSize } from '../launch/logs/files.ts';
import type { Session } from '../session/session.ts';

/** A place in a game's output. */
export type LogMark = number;

export const LOG_START: LogMark = 0;

/** Where the output stands now. This runs just before each game call is sent. */
export const markLog = ({ home }: Session): LogMark => logSize(launchLogPath(home.folder));
