import type { HeldProcess, ProcessInfo } from '../platform.ts';
import { readSystemTable } from './system-table.ts';
import {
  addressOf,
  closeHandle,
  lastError,
  orThrow,
  readPointer,
  win32,
  win32Error,
  withHandle,
} from './win32.ts';

export const QUERY = 0x1000;
const SYNCHRONIZE = 0x10_0000;
const TERMINATE = 0x1;
const ACCESS_DENIED = 5;
const PROCESS_TABLE = 5;
/** Milliseconds from 1601, where a FILETIME starts, to 1970. */
const FILETIME_EPOCH_MS = 11_644_473_600_000n;

export const openProcess = win32<[access: number, inherit: 0, pid: number]>(
  'kernel32',
  'intptr_t OpenProcess(uint32_t, int, uint32_t)',
);
export const terminateProcess = win32<[process: number, code: number]>(
  'kernel32',
  'int TerminateProcess(intptr_t, uint32_t)',
);
const waitFor = win32<[handle: number, ms: 0]>(
  'kernel32',
  'uint32_t WaitForSingleObject(intptr_t, uint32_t)',
);
const getExitCode = win32<[process: number, code: Buffer]>(
  'kernel32',
  'int GetExitCodeProcess(intptr_t, void *)',
);
const getTimes = win32<[process: number, created: Buffer, Buffer, Buffer, Buffer]>(
  'kernel32',
  'int GetProcessTimes(intptr_t, void *, void *, void *, void *)',
);

export const fileTimeToMs = (fileTime: bigint | number): number =>
  Number(BigInt(fileTime) / 10_000n - FILETIME_EPOCH_MS);

export function listProcesses(): ProcessInfo[] {
  const table = readSystemTable(PROCESS_TABLE);
  const base = addressOf(table);
  const processes: ProcessInfo[] = [];

  // Each entry is a SYSTEM_PROCESS_INFORMATION, whose name points to a later part of the table.
  for (let at = 0, step = 1; step > 0; at += step) {
    step = table.readUInt32LE(at);
    const threads = table.readUInt32LE(at + 4);
    const nameBytes = table.readUInt16LE(at + 56);
    if (threads === 0 || nameBytes === 0) continue;

    const nameAt = readPointer(table, at + 64) - base;
    processes.push({
      pid: readPointer(table, at + 80),
      ppid: readPointer(table, at + 88),
      started: fileTimeToMs(table.readBigUInt64LE(at + 32)),
      name: table.toString('utf16le', nameAt, nameAt + nameBytes),
    });
  }
  return processes;
}

const hasEnded = (process: number): boolean => waitFor(process, 0) === 0;

function creationTime(process: number): bigint {
  const [created, unused] = [Buffer.alloc(8), Buffer.alloc(8)];
  orThrow(getTimes(process, created, unused, unused, unused));
  return created.readBigUInt64LE();
}

export const startOf = (pid: number): bigint | undefined =>
  withHandle(openProcess(QUERY, 0, pid), creationTime);

export function isAlive(pid: number): boolean {
  const alive = withHandle(openProcess(SYNCHRONIZE, 0, pid), (process) => !hasEnded(process));
  return alive ?? lastError() === ACCESS_DENIED;
}

/** Takes over a handle. While it is open the exit code stays readable, and the pid is not reused. */
export function holdHandle(process: number): HeldProcess & { kill(): void } {
  let isOpen = true;
  return {
    exitStatus() {
      if (!isOpen || !hasEnded(process)) return undefined;
      const code = Buffer.alloc(4);
      return getExitCode(process, code) ? { exitCode: code.readUInt32LE() } : {};
    },
    kill: () => isOpen && terminateProcess(process, 1),
    release() {
      if (isOpen) closeHandle(process);
      isOpen = false;
    },
  };
}

export function hold(pid: number): HeldProcess | undefined {
  const process = openProcess(SYNCHRONIZE | QUERY, 0, pid);
  return process ? holdHandle(process) : undefined;
}

/** Ends exactly this process: the start time, read from the handle that kills, rules out a reused pid. */
export function terminate({ pid, started }: ProcessInfo): void {
  const handle = openProcess(TERMINATE | QUERY, 0, pid);
  if (!handle && lastError() === ACCESS_DENIED) throw win32Error(ACCESS_DENIED);
  // The call fails only for a process that is already ending.
  withHandle(
    handle,
    (process) => fileTimeToMs(creationTime(process)) === started && terminateProcess(process, 1),
  );
}
