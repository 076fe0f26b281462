import pino, { type Logger } from 'pino';
import { maskText } from './secrets.ts';

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error'];

// Stdout belongs to MCP. process.stderr queues when a client never reads it, where a direct write would block.
const BACKLOG_BYTES = 1024 * 1024;
let dropped = 0;

function write(line: string): void {
  if (process.stderr.writableLength > BACKLOG_BYTES) {
    dropped++;
    return;
  }
  if (dropped > 0)
    process.stderr.write(`{"level":40,"msg":"${dropped} log lines dropped: stderr was not read"}\n`);
  dropped = 0;
  process.stderr.write(maskText(line));
}

export const log: Logger = pino({ base: undefined, level: 'warn' }, { write });
