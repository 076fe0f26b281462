import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, type Sandbox } from '../support/sandbox.ts';
import type { Target } from './games.ts';
import { killAll, pidsNaming, procText } from './processes.ts';

/** A window that draws seldom, since a virtual display draws with the processor. */
const IDLE_WINDOW = 'function love.update() love.timer.sleep(0.2) end\n';

const STEP = { tool: 'time/step', arguments: { frames: 2 } };

/** A real engine. It keeps no record, so the process table alone speaks for it. */
export class Engine implements Target {
  readonly folder: string;
  readonly entry: object;
  readonly canReplay: boolean;
  readonly #mark: string;

  constructor(
    sandbox: Sandbox,
    readonly id: string,
    /** A call that only a live game can answer. */
    readonly move: { tool: string; arguments?: object },
    { args = [], ...entry }: { args?: string[]; [key: string]: unknown },
  ) {
    this.folder = join(sandbox.configDir, id);
    this.canReplay = move === STEP;
    this.#mark = `--soak-mark=${this.folder.replaceAll('/', '_')}`;
    this.entry = { ...entry, args: [...args, this.#mark], env: { SOUND: '1' } };
  }

  /** A child that has forked but not yet become another program is no second copy. */
  pids(): number[] {
    const all = pidsNaming(this.#mark);
    const parentOf = (pid: number): number => Number(procText(pid, 'stat').split(') ')[1]?.split(' ')[1]);
    return all.filter((pid) => parentOf(pid) >= 0 && !all.includes(parentOf(pid)));
  }

  /** Its Xvfb, the display's watcher and the parts of a browser, which all name its folder. */
  helpers(): number[] {
    return pidsNaming(this.folder);
  }

  kill(): boolean {
    return killAll(this.pids());
  }
}

export function makeEngines(sandbox: Sandbox, godot: string): Engine[] {
  const [project, idle] = [join(sandbox.home, 'godot-project'), join(sandbox.home, 'idle-window')];
  cpSync(fromRoot('bench/games/planted/godot'), project, { recursive: true });
  mkdirSync(idle);
  writeFileSync(join(idle, 'main.lua'), IDLE_WINDOW);

  const still = { headless: true, frozen: true, seed: 1 };
  return [
    new Engine(sandbox, 'love', STEP, {
      target: 'love',
      bridge: { type: 'love', project: fromRoot('bench/games/planted/love'), ...still },
    }),
    new Engine(sandbox, 'godot', STEP, { target: godot, bridge: { type: 'godot', project, ...still } }),
    new Engine(sandbox, 'web', STEP, {
      target: process.env.CHROME || '/usr/bin/chromium',
      bridge: { type: 'web', project: fromRoot('test/conformance/games/web'), ...still },
    }),
    new Engine(sandbox, 'pygame', STEP, {
      target: process.env.PYTHON || '/usr/bin/python3',
      bridge: { type: 'pygame', project: fromRoot('test/conformance/games/pygame/main.py'), ...still },
    }),
    new Engine(
      sandbox,
      'window',
      { tool: 'window/capture' },
      { target: 'love', args: [idle], bridge: { type: 'none' }, window: true, display: 'virtual' },
    ),
  ];
}
