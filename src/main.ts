#!/usr/bin/env node
import { GabsError, systemCode } from './base/errors.ts';
import { log } from './base/log.ts';
import { abortable, atMost } from './base/waiting.ts';
import { run } from './cli/program.ts';

const FLUSH_MS = 5000;
/** Claude Code ends a server with two signals 0.1 s apart, which are one request to leave. */
const SAME_REQUEST_MS = 1000;

const [interrupted, hurried] = [new AbortController(), new AbortController()];

let firstSignalAt: number | undefined;

function interrupt(): void {
  firstSignalAt ??= Date.now();
  const isFurther = Date.now() - firstSignalAt > SAME_REQUEST_MS;
  (isFurther ? hurried : interrupted).abort(new GabsError('cancelled', 'Interrupted.'));
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);

// A reader that goes away, as `head` does, ends the command in good order.
process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') log.warn({ cause: error.message }, 'cannot write to stdout');
  interrupted.abort(new GabsError('cancelled', 'The output was closed.'));
});
process.stderr.on('error', () => {});

// Node ignores this signal and lets the write fail, but the libraries that clean up at exit would die of it.
process.on('SIGXFSZ', () => {});

// One stray fault must not cost every game its connection.
process.on('unhandledRejection', (error) => log.error({ err: error }, 'unhandled rejection'));

const exitCode = await run(process.argv.slice(2), { signal: interrupted.signal, hurry: hurried.signal });

// process.exit drops what a pipe has not yet taken. A slow reader of results is waited for, unless we are told to go.
const flushed = (stream: NodeJS.WriteStream): Promise<unknown> =>
  new Promise((resolve) => stream.write('', resolve));
const [patience, giveUp] = interrupted.signal.aborted
  ? [FLUSH_MS, hurried.signal]
  : [Number.POSITIVE_INFINITY, interrupted.signal];
await atMost(patience, [giveUp], (signal) => abortable(flushed(process.stdout), signal)).catch(() => {});
await atMost(100, [], (signal) => abortable(flushed(process.stderr), signal));

process.exit(exitCode);
