import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Command = [file: string, ...args: string[]];

export const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const GABS: Command = [process.execPath, fromRoot('dist/gabs.js')];

/**
 * All that floor and product inherit. Anything more can slow both alike and so flatter a ratio:
 * NODE_EXTRA_CA_CERTS alone triples the time of `node -e 0`.
 */
const INHERITED = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR)$/i.test(name),
  ),
);

const open = new Set<Sandbox>();

export function closeSandboxes(): void {
  for (const sandbox of open) sandbox.close();
}

process.on('exit', closeSandboxes);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

/** A temporary home and config folder. Closing it kills what it spawned; the games end when the folder goes. */
export class Sandbox {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'gabs-bench-')));
  readonly configDir = join(this.home, '.gabs');
  readonly #children = new Set<ChildProcessWithoutNullStreams>();

  constructor() {
    mkdirSync(this.configDir);
    open.add(this);
  }

  configure(games: Record<string, object>, settings: object = {}): this {
    const entries = Object.entries(games).map(([id, game]) => [
      id,
      { id, name: id, launchMode: 'DirectPath', target: process.execPath, ...game },
    ]);
    const config = { version: '1.0', ...settings, games: Object.fromEntries(entries) };
    writeFileSync(join(this.configDir, 'config.json'), JSON.stringify(config, null, 2));
    return this;
  }

  spawn([file, ...args]: Command, env: object = {}): ChildProcessWithoutNullStreams {
    const { home } = this;
    const child = spawn(file, args, {
      cwd: home,
      // On Windows a console game has a console, whoever starts it.
      windowsHide: true,
      env: { ...INHERITED, HOME: home, USERPROFILE: home, SANDBOX: home, ...env },
    });
    child.stdin.on('error', () => {});
    this.#children.add(child);
    child.on('exit', () => this.#children.delete(child));
    return child;
  }

  close(): void {
    const wasBusy = this.#children.size > 0;
    for (const child of this.#children) child.kill('SIGKILL');
    if (wasBusy) this.#killEngines();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
    open.delete(this);
  }

  /** An engine's game does not watch the folder, and a watchdog cannot find it once its claim has gone. */
  #killEngines(): void {
    for (const game of readdirSync(this.configDir)) {
      try {
        const { gamePid } = JSON.parse(readFileSync(join(this.configDir, game, 'runtime.json'), 'utf8'));
        if (readFileSync(`/proc/${gamePid}/environ`, 'utf8').includes(this.home)) process.kill(gamePid);
      } catch {
        // No game runs there.
      }
    }
  }
}
