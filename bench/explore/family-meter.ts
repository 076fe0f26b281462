import { readdirSync, readFileSync } from 'node:fs';
import { sum } from './scale.ts';

const TICKS_A_SECOND = 100;

/** Its own seconds of CPU, and those of the children that it has waited for. */
function cpuOf(pid: number | 'self'): { own: number; reaped: number } {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ')
    .map((field) => Number(field) / TICKS_A_SECOND);
  return { own: sum(fields.slice(11, 13)), reaped: sum(fields.slice(13, 15)) };
}

const childrenOf = (pid: number): number[] =>
  readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '))
    .filter(Boolean)
    .map(Number);

/** The CPU time of one child of ours and of all its descendants. No other child may end meanwhile. */
export class FamilyMeter {
  readonly #reapedBefore = cpuOf('self').reaped;
  readonly #lastSeen = new Map<number, number>();
  #seconds = 0;

  constructor(private readonly pid: number) {}

  /**
   * The greatest of three counts that can only fall short. The kernel's sums leave out a process that its parent never
   * waited for, as in a browser that is killed. Our samples leave out what a process did after the last of them.
   */
  read(): number {
    const living = this.#visit(this.pid);
    const ended = cpuOf('self').reaped - this.#reapedBefore;
    this.#seconds = Math.max(this.#seconds, living, ended, sum([...this.#lastSeen.values()]));
    return this.#seconds;
  }

  /** A parent is read before its children, so one that ends in between is not counted twice. */
  #visit(pid: number): number {
    try {
      const { own, reaped } = cpuOf(pid);
      this.#lastSeen.set(pid, own);
      return own + reaped + sum(childrenOf(pid).map((child) => this.#visit(child)));
    } catch {
      return 0; // It has just ended.
    }
  }
}
