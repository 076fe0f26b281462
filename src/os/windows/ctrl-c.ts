import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { toJson } from '../../base/json.ts';
import { abortable, within } from '../../base/waiting.ts';
import { withCtrlCOn } from './create-process.ts';

export interface CtrlCRequest {
  pids: number[];
}

export interface CtrlCAnswer {
  asked: number[];
  /** Other processes that share a console with the game, which was therefore left alone. */
  strangers: number[];
}

const ANSWER_MS = 30_000;
/** Starting the sender takes as long as many a game does, so it stays this long for the next restart. */
const OWED_ANSWER_MS = 10 * 60_000;

/** Runs ctrl-c-main.ts. It never keeps us alive, and ends with us. */
class Sender {
  readonly #child: ChildProcessByStdio<Socket, Socket, null>;
  readonly #waiting: { resolve(answer: CtrlCAnswer): void; reject(error: Error): void }[] = [];
  readonly #idle = setTimeout(() => this.#end(), OWED_ANSWER_MS).unref();
  hasEnded = false;

  constructor() {
    this.#child = spawn(process.execPath, [fileURLToPath(new URL('ctrl-c.js', import.meta.url))], {
      // In our folder it would keep that from being deleted.
      cwd: tmpdir(),
      env: { ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    }) as ChildProcessByStdio<Socket, Socket, null>;

    const { stdin, stdout } = this.#child;
    createInterface({ input: stdout }).on('line', (line) => this.#waiting.shift()?.resolve(JSON.parse(line)));
    this.#child.on('error', () => this.#end()).on('close', () => this.#end());
    stdin.on('error', () => this.#end());
    for (const part of [this.#child, stdin, stdout]) part.unref();
  }

  ask(request: CtrlCRequest): Promise<CtrlCAnswer> {
    this.#idle.refresh();
    this.#child.stdin.write(`${toJson(request)}\n`);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #end(): void {
    this.hasEnded = true;
    clearTimeout(this.#idle);
    this.#child.kill();
    for (const { reject } of this.#waiting.splice(0))
      reject(new Error('the program that sends Ctrl-C failed'));
  }
}

let sender: Sender | undefined;

export function sendCtrlC(pids: number[], signal: AbortSignal): Promise<CtrlCAnswer> {
  if (!sender || sender.hasEnded) sender = withCtrlCOn(() => new Sender());
  const answer = sender.ask({ pids });
  const late = (): Error => new Error('the program that sends Ctrl-C did not answer');
  return within(ANSWER_MS, [signal], late, (waiting) => abortable(answer, waiting));
}
