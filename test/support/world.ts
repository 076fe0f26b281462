import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, normalize, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished } from 'vitest';
import type { Json } from './raw-client.ts';

export { eventually, freePort, type Json } from './raw-client.ts';

const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const ROOT = fromRoot('');
export const GABS = fromRoot('dist/gabs.js');
export const MOD = fromRoot('test/fixtures/mod.mjs');
export const DEMO = { target: process.execPath, args: [fromRoot('dist/demo-game.js')] };

export const onLinux = process.platform === 'linux';
export const onPosix = process.platform !== 'win32';

/** A game entry for the misbehaving mod. */
export const mod = (options: object = {}, entry: object = {}) => ({
  target: process.execPath,
  args: [MOD, JSON.stringify(options)],
  ...entry,
});

/** The same as a shell command. */
export const modCommand = (options: object = {}, program = process.execPath) =>
  `"${program}" "${MOD}" '${JSON.stringify(options)}'`;

export function isAlive(pid: number) {
  try {
    // Containers often have nobody to reap a zombie.
    return onLinux ? !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')) : process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A temporary home and config folder. Whatever is started in it is ended, by pid, when the test finishes. */
export function createWorld(games: object = {}, settings: object = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'gabs test ')));
  const dir = join(home, '.gabs');
  const pidsFile = join(home, 'pids');
  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    GABS_CONFIG_DIR: dir,
    TEST_PIDS: pidsFile,
    CI: 'true',
    DISPLAY: ':77',
  };
  const children: ChildProcess[] = [];
  const clients: Client[] = [];
  const gameIds = new Set<string>();

  function write(path: string, content: string | Buffer, mode?: number) {
    const file = join(home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  }

  function configure(entries: object, more: object = settings) {
    for (const id of Object.keys(entries)) gameIds.add(id);
    write('.gabs/config.json', JSON.stringify({ ...more, games: entries }, null, 2));
  }

  const read = (path: string) => readFileSync(join(home, path), 'utf8');
  const modPids = () => (existsSync(pidsFile) ? read('pids').trim().split('\n').map(Number) : []);
  const claim = (id = 'g'): Json =>
    existsSync(join(dir, id, 'runtime.json')) ? JSON.parse(read(`.gabs/${id}/runtime.json`)) : undefined;

  function start(command: string, args: string[], options: Json = {}) {
    const child = spawn(command, args, { cwd: home, ...options, env: { ...env, ...options.env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    child.stdin?.on('error', () => {});
    children.push(child);

    const done = once(child, 'close').then(([code]) => {
      const json: Json = /^\{.*\}\n$/.test(output.stdout) ? JSON.parse(output.stdout) : undefined;
      return { code, ...output, json };
    });
    return { child, output, done };
  }

  const gabs = (args: string[], options: Json = {}) => start(process.execPath, [GABS, ...args], options);

  function cli(...args: string[]) {
    const { child, done } = gabs(args);
    child.stdin.end();
    return done;
  }

  /** A spawned `gabs server`, with the SDK's client connected to it. */
  async function server(args: string[] = [], moreEnv: object = {}) {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [GABS, 'server', ...args],
      env: { ...env, ...moreEnv } as Json,
      cwd: home,
      stderr: 'ignore',
    });
    const client = new Client({ name: 'test', version: '1' });
    const notices: Json[] = [];
    client.fallbackNotificationHandler = async (notice) => void notices.push(notice);
    clients.push(client);
    await client.connect(transport);

    const raw = (name: string, input: object = {}, options?: Json): Promise<Json> =>
      client.callTool({ name, arguments: input as Json }, undefined, options);
    async function expecting(isError: boolean, name: string, input: object): Promise<Json> {
      const result = await raw(name, input);
      expect(result.isError ?? false, result.content[0].text).toBe(isError);
      expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
      return result.structuredContent;
    }

    const ok = (name: string, input: object = {}) => expecting(false, name, input);
    return {
      client,
      notices,
      pid: transport.pid as number,
      raw,
      ok,
      fails: (name: string, input: object = {}) => expecting(true, name, input),
      /** What the mod has been sent. */
      requests: async (): Promise<Json[]> =>
        (await ok('games_call_tool', { tool: 'proc/requests', maxBytes: 0 })).requests.map((text) =>
          JSON.parse(text),
        ),
    };
  }

  onTestFinished(async () => {
    await Promise.all(clients.map((client) => client.close()));
    for (const child of children) child.kill('SIGKILL');

    const claimed = [...gameIds].flatMap(
      (id) =>
        /"gamePid": ?(\d+)/.exec(
          existsSync(join(dir, id, 'runtime.json')) ? read(`.gabs/${id}/runtime.json`) : '',
        )?.[1] ?? [],
    );
    const known = [...modPids(), ...claimed.map(Number)];
    // A game may be in neither list, but it has inherited this world's variables.
    const all = onLinux ? readdirSync('/proc').map(Number).filter(Boolean) : known;
    for (const pid of all.filter(isAlive)) {
      try {
        const environ = onLinux ? readFileSync(`/proc/${pid}/environ`, 'utf8') : pidsFile;
        if (environ.includes(pidsFile) && (known.includes(pid) || environ.includes('GABS_LAUNCH_ID=')))
          process.kill(pid, 'SIGKILL');
      } catch {
        // It ended by itself just now.
      }
    }
    // Unlike rmSync, this also waits while Windows clears away a process whose folder it was.
    await rm(home, { recursive: true, force: true, maxRetries: 20 });
  });

  configure(games);
  const script = (path: string, body: string) => write(path, `#!/bin/sh\n${body}\n`, 0o755);
  return { home, dir, env, write, read, script, configure, claim, modPids, start, gabs, cli, server };
}

/** A server with the game `g` started and connected. */
export async function playing(game: object = mod(), settings: object = {}, serverArgs: string[] = []) {
  const world = createWorld({ g: game }, settings);
  const server = await world.server(serverArgs);
  const started = await server.ok('games_start', { gameId: 'g' });
  expect(started.code).toBe('started_connected');
  return { world, ...server, started };
}

/** A copy of Node at `folder/bin/node`. Some builds keep most of Node in libraries beside it. */
export function copyNode(folder: string) {
  const prefix = dirname(dirname(realpathSync(process.execPath)));
  const copy = (from: string, to: string) => {
    mkdirSync(dirname(join(folder, to)), { recursive: true });
    copyFileSync(from, join(folder, to));
    return join(folder, to);
  };
  const { sharedObjects } = process.report.getReport() as Json;
  for (const library of sharedObjects.map(normalize).filter((one) => one.startsWith(join(prefix, 'lib/'))))
    copy(library, relative(prefix, library));
  return copy(process.execPath, 'bin/node');
}
