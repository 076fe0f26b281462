// A program of its own that presses Ctrl-C in a game's console. That takes joining the console, which GABS
// cannot do itself: it would lose its own, with its signal handlers. It ends when its input does.

import { createInterface } from 'node:readline';
import { toJson } from '../../base/json.ts';
import type { CtrlCAnswer, CtrlCRequest } from './ctrl-c.ts';
import { win32 } from './win32.ts';

const MOST_ATTACHED = 1024;

const freeConsole = win32<[]>('kernel32', 'int FreeConsole()');
const attachConsole = win32<[pid: number]>('kernel32', 'int AttachConsole(uint32_t)');
const ignoreCtrlC = win32<[handler: 0, ignore: 1]>('kernel32', 'int SetConsoleCtrlHandler(intptr_t, int)');
const pressCtrlC = win32<[event: 0, group: 0]>(
  'kernel32',
  'int GenerateConsoleCtrlEvent(uint32_t, uint32_t)',
);
const listAttached = win32<[pids: Uint32Array, count: number]>(
  'kernel32',
  'uint32_t GetConsoleProcessList(void *, uint32_t)',
);

function attachedProcesses(): number[] {
  const pids = new Uint32Array(MOST_ATTACHED);
  return [...pids.subarray(0, listAttached(pids, pids.length))].filter((pid) => pid !== process.pid);
}

function interrupt({ pids }: CtrlCRequest): CtrlCAnswer {
  const answer: CtrlCAnswer = { asked: [], strangers: [] };
  for (const pid of pids) {
    if (answer.asked.includes(pid) || !attachConsole(pid)) continue;
    ignoreCtrlC(0, 1);

    // Ctrl-C goes to every program in a console, so it is not pressed where any is not the game's.
    const attached = attachedProcesses();
    const strangers = attached.filter((other) => !pids.includes(other));
    if (strangers.length > 0) answer.strangers.push(...strangers);
    else if (attached.includes(pid) && pressCtrlC(0, 0)) answer.asked.push(...attached);
    freeConsole();
  }
  return answer;
}

freeConsole();
for await (const line of createInterface({ input: process.stdin }))
  process.stdout.write(`${toJson(interrupt(JSON.parse(line)))}\n`);
