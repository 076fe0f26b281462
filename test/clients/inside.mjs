// Runs in a network namespace that has only loopback: the mock model, and a client that talks to it.
// The argument is a file with the plan. What the model was sent is written beside it.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { serveModel } from './mock-model.mjs';

const [planFile] = process.argv.slice(2);
const { port, script, command, env } = JSON.parse(readFileSync(planFile, 'utf8'));

execFileSync('ip', ['link', 'set', 'lo', 'up'], { env: { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' } });
const { requests } = await serveModel(port, script);

const client = spawn(command[0], command.slice(1), {
  env,
  stdio: ['ignore', 'inherit', 'inherit'],
  timeout: 240_000,
});
const [code] = await once(client, 'exit');
writeFileSync(`${planFile}.requests`, JSON.stringify(requests));
process.exit(code ?? 1);
