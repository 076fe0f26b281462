import { serve } from './gabp/server.ts';
import { log } from './log.ts';

function fail(message: string): never {
  process.stderr.write(`[demo] ${message}\n`);
  process.exit(1);
}

const port = Number(process.env.GABP_SERVER_PORT);
const token = process.env.GABP_TOKEN;
if (!token || !Number.isInteger(port) || port < 1 || port > 65_535) {
  fail('GABP_SERVER_PORT (1 to 65535) and GABP_TOKEN must be set. Run `gabs demo`, which sets both.');
}

for (const signal of ['SIGTERM', 'SIGINT']) {
  process.on(signal, () => {
    log(`Stopping on ${signal}.`);
    process.exit(0);
  });
}

const { play } = await serve(port, token).catch((error: Error) =>
  fail(`Cannot listen on port ${port}: ${error.message}. Choose another GABP_SERVER_PORT.`),
);
log(`Loaded level ${play.level.id} with ${play.walkers.length} walkers.`);
log(`Listening on 127.0.0.1:${port}.`);
