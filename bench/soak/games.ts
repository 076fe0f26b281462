import type { ChildProcess } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, type Sandbox } from '../support/sandbox.ts';
import { killAll, pidsNaming } from './processes.ts';

/** Any configured game, seen from outside GABS. */
export interface Target {
  id: string;
  entry: object;
  folder: string;
  pids(): number[];
  /** Returns whether there was anything to kill. */
  kill(): boolean;
}

export interface Style {
  id: string;
  bootMs: number;
  saveMs: number;
  /** Whether it has a stopProcessName. That can also catch a double launch, and so hide one. */
  named?: boolean;
  /** Started by a script that forks and exits. */
  wrapped?: boolean;
}

/** A game that keeps a record, with a stranger that bears its process name. */
export class Game implements Target {
  readonly id: string;
  readonly entry: object;
  readonly folder: string;
  readonly stranger: ChildProcess;
  readonly #recordFile: string;

  constructor(sandbox: Sandbox, { id, bootMs, saveMs, named, wrapped }: Style) {
    const home = join(sandbox.home, id);
    // Linux keeps 15 bytes of a name.
    const name = `${sandbox.home.slice(-6)}-${id}`.slice(0, 15);
    const [program, wrapper, lookalike] = [join(home, name), join(home, 'run.sh'), join(home, 'other', name)];
    this.id = id;
    this.folder = join(sandbox.configDir, id);
    this.#recordFile = join(home, 'record');

    mkdirSync(join(home, 'other'), { recursive: true });
    symlinkSync(process.execPath, program);
    writeFileSync(this.#recordFile, '');
    writeFileSync(wrapper, `#!/bin/sh\n"${program}" "$@" &\n`, { mode: 0o755 });
    // It handles no signal, so any that GABS sends ends it.
    writeFileSync(lookalike, '#!/bin/sh\nread line\n', { mode: 0o755 });

    this.stranger = sandbox.spawn([lookalike]);
    this.entry = {
      target: wrapped ? wrapper : program,
      args: [fromRoot('bench/games/soak-game.mjs'), this.#recordFile, String(bootMs), String(saveMs)],
      stopProcessName: named ? name : undefined,
    };
  }

  /** What its copies have written down. */
  records(kind: 'boot' | 'twin' | 'call' | 'fault'): string[] {
    return readFileSync(this.#recordFile, 'utf8').match(new RegExp(`(?<=^${kind} ).*`, 'gm')) ?? [];
  }

  /** Its live processes. Only they have this run's record file as an argument. */
  pids(): number[] {
    return pidsNaming(this.#recordFile);
  }

  kill(): boolean {
    return killAll(this.pids());
  }
}
