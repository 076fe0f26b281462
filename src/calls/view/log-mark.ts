import type { Positions } from '../../logs/log-file.ts';
import type { Session } from '../../session/session.ts';

/** A place in a game's output and log files. */
export type LogMark = Positions;

export const LOG_START: LogMark = {};

/** Where the logs stand now. This runs just before each game call is sent. */
export const markLog = ({ logs }: Session): LogMark => logs.now();
