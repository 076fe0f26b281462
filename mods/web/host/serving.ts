// Serves the project's folder, or starts its dev server.

import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect, type Server } from 'node:net';
import { join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ResultPromise } from 'execa';
import { split } from 'shlex';
import sirv from 'sirv';
import { GAME_HOST } from './browser.ts';
import { log, settings } from './settings.ts';

const DEV_SERVER_SECONDS = 120;
const DEV_SERVER_END_MS = 2000;

let devServer: ResultPromise | undefined;

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Whether that is a file of the game's. A link may lead out of the folder only to an installed package. */
function isServed(root: string, url: string): boolean {
  try {
    const parts = decodeURIComponent(new URL(url, 'http://x').pathname).split(/[\\/]/);
    if (parts.some((part) => part.startsWith('.') || part.includes(':'))) return false;
    const top = parts[1] === 'node_modules' ? realpathSync(join(root, 'node_modules')) : root;
    const way = relative(top, realpathSync.native(join(root, ...parts))).split(sep);
    return way.every(
      (part, index) =>
        !part.includes(':') && (!part.startsWith('.') || (top !== root && index === 0 && part === '.pnpm')),
    );
  } catch {
    return false;
  }
}

export function serveFolder(folder: string): Promise<number> {
  const root = realpathSync.native(folder);
  const send = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    // Another browser on this machine would name the port too.
    if (request.headers.host !== GAME_HOST) return void response.writeHead(403).end();
    if (!isServed(root, request.url ?? '')) return void response.writeHead(404).end();
    // Web builds with threads need these.
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'credentialless');
    send(request, response);
  });
  return listen(server);
}

async function answers(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export async function startDevServer(
  template: string,
  cwd: string,
  fail: (why: string) => void,
): Promise<number> {
  const probe = createServer();
  const port = await listen(probe);
  probe.close();
  const command = template.replaceAll('${port}', String(port));
  log(`GABS: serving the game with: ${command}`);

  const { execa } = await import('execa');
  const [program = '', ...args] = split(command.replaceAll('\\', '\\\\'));
  const env = { ...settings.childEnvironment, BROWSER: 'none', NO_COLOR: '1' };
  // Vite ends when its input does. The other pipe closes only when all that is behind an `npm run` has ended.
  const stdio = ['pipe', 'inherit', ['pipe', 'inherit']] as const;
  const options = { cwd, env, extendEnv: false, preferLocal: true, stdio, buffer: false, reject: false };
  const started = execa(program, args, options);
  devServer = started;
  const exited = new Promise<number | null>((resolve) => started.once('exit', resolve));
  const outlived = exited.then((exitCode) =>
    sleep(DEV_SERVER_END_MS, { exitCode: exitCode ?? undefined, code: undefined }),
  );
  void Promise.race([started, outlived]).then(({ exitCode, code }) =>
    fail(
      code === 'ENOENT'
        ? `The dev server's program, ${program}, was not found. Run npm install in ${cwd}, or correct bridge.serve.`
        : `The dev server has ended${exitCode === undefined ? '' : ` with code ${exitCode}`}. Run "${command}" in ${cwd} to see why.`,
    ),
  );

  for (const deadline = Date.now() + DEV_SERVER_SECONDS * 1000; !(await answers(port)); await sleep(50))
    if (Date.now() > deadline)
      throw new Error(
        `The dev server has not listened on 127.0.0.1:${port} in ${DEV_SERVER_SECONDS} s. Give it that host and \${port} in bridge.serve.`,
      );
  return port;
}

/** Waits until the dev server is gone, since Vite refuses to start while the project's last one exists. */
export async function stopDevServer(): Promise<void> {
  if (!devServer) return;
  // GABS made this process the leader of a group, which holds whatever the dev server has started.
  if (process.platform !== 'win32') {
    process.kill(-process.pid, 'SIGTERM');
    await Promise.race([devServer, sleep(DEV_SERVER_END_MS)]);
  }
  if (devServer.kill('SIGKILL')) await Promise.race([once(devServer, 'exit'), sleep(DEV_SERVER_END_MS)]);
}
