import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, cpSync, openSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execa, execaSync } from 'execa';
import { buildGames } from './games.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = ['package.json', 'dist', 'src', 'test', 'bench', 'scripts', 'examples', 'mods', 'schemas'];
const START_MS = 180_000;

export interface Wine {
  /** The copy of the project that runs there. */
  project: string;
  /** Runs Node for Windows in that copy, passes on its output as it comes, and gives its exit code. */
  node(args: string[], print?: (text: string) => void): Promise<number>;
  /** Ends every program in this Wine, and with them its display. */
  stop(): Promise<void>;
}

/** Copies the built project beside its packages for Windows, and starts a Wine that only this checkout uses. */
export async function startWine(): Promise<Wine> {
  const { stdout: installed } = await execa(join(ROOT, '.ci/install-windows'), { stderr: 'inherit' });
  const checkout = createHash('sha256').update(ROOT).digest('hex').slice(0, 8);
  const project = join(installed, `project-${checkout}`);
  const state = join(installed, '..', `running-${checkout}`);
  const games = join(state, 'games');

  for (const name of COPIED) {
    rmSync(join(project, name), { recursive: true, force: true });
    cpSync(join(ROOT, name), join(project, name), { recursive: true });
  }
  await buildGames(games);

  const env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    HOME: state,
    CI: process.env.CI,
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
    WINEPREFIX: join(state, 'prefix'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winebrowser.exe=',
    GABS_TEST_GAMES: `Z:${games.replaceAll('/', '\\')}`,
    GABS_TEST_WINE: '1',
  };
  const wineserver = (flag: string): Promise<{ failed: boolean }> =>
    execa('wineserver', [flag], { env, extendEnv: false, reject: false });

  if ((await wineserver('-k0')).failed) await boot(realpathSync(join(installed, 'prefix')), state, env);
  env.DISPLAY = readFileSync(join(state, 'display'), 'utf8');

  return {
    project,
    async node(args, print = (text) => process.stdout.write(text)) {
      // Node for Windows cannot write to a Linux pipe or terminal, but it can to a file.
      const log = join(state, `output-${process.pid}`);
      const child = spawnWine([join(installed, 'node', 'node.exe'), ...args], log, { cwd: project, env });
      let printed = 0;
      for (let running = true; running; await sleep(200)) {
        running = child.exitCode === null && child.signalCode === null;
        const text = readFileSync(log, 'utf8');
        print(text.slice(printed));
        printed = text.length;
      }
      rmSync(log);
      return child.exitCode ?? 1;
    },
    async stop() {
      await wineserver('-k');
      await wineserver('-w');
    },
  };
}

function spawnWine(args: string[], log: string, options: SpawnOptions): ChildProcess {
  const output = openSync(log, 'w');
  // Debian's Wine fails to start a program whose heap happens to lie on an address that Windows reserves.
  // Docker forbids turning the random addresses off.
  const flags = execaSync('setarch', ['-R', 'true'], { reject: false }).failed ? ['linux64'] : ['-R'];
  const child = spawn('setarch', [...flags, 'wine', ...args], {
    ...options,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  return child;
}

async function boot(template: string, state: string, env: NodeJS.ProcessEnv): Promise<void> {
  // Hard links make the copy at once. Only the registry is rewritten in place, so it is copied for real.
  const prefix = join(state, 'prefix');
  rmSync(prefix, { recursive: true, force: true });
  await execa('cp', ['-al', template, prefix]);
  for (const name of ['system.reg', 'user.reg', 'userdef.reg']) {
    rmSync(join(prefix, name));
    cpSync(join(template, name), join(prefix, name));
  }

  const xvfb = spawn(
    'Xvfb',
    ['-displayfd', '3', '-screen', '0', '1920x1080x24', '-nolisten', 'tcp', '-terminate', '20'],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
      detached: true,
    },
  );
  const numbers = xvfb.stdio[3] as Socket;
  const [number] = await once(numbers, 'data', { signal: AbortSignal.timeout(START_MS) });
  const DISPLAY = `:${String(number).trim()}`;
  writeFileSync(join(state, 'display'), DISPLAY);
  xvfb.unref();
  numbers.unref();

  // The first program with a window becomes the parent of Wine's desktop, so it must not be a game under test.
  const log = join(state, 'first-window.log');
  // It runs from a copy, since a running program cannot be rebuilt.
  cpSync(join(state, 'games', 'windowed.exe'), join(state, 'first-window.exe'));
  const first = [join(state, 'first-window.exe'), '--forever', '--title', 'First window'];
  spawnWine(first, log, { cwd: state, env: { ...env, DISPLAY }, detached: true }).unref();
  for (const until = Date.now() + START_MS; !readFileSync(log, 'utf8').includes('ready'); await sleep(100)) {
    if (Date.now() > until) throw new Error(`Wine did not open a window: ${readFileSync(log, 'utf8')}`);
  }
}
