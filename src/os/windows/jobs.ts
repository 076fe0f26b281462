import { closeHandle, orThrow, readPointer, win32, withHandle } from './win32.ts';

const QUERY_JOB = 0x4;
const MEMBER_LIST = 3;
const EXTENDED_LIMITS = 9;
const BREAKAWAY_OK = 0x800;
const MOST_MEMBERS = 4096;
const MOST_JOBS_KEPT = 64;

const createJobObject = win32<[security: 0, name: string]>(
  'kernel32',
  'intptr_t CreateJobObjectW(intptr_t, str16)',
);
const openJob = win32<[access: number, inherit: 0, name: string]>(
  'kernel32',
  'intptr_t OpenJobObjectW(uint32_t, int, str16)',
);
const assign = win32<[job: number, process: number]>(
  'kernel32',
  'int AssignProcessToJobObject(intptr_t, intptr_t)',
);
const queryIsInJob = win32<[process: number, job: 0, answer: Buffer]>(
  'kernel32',
  'int IsProcessInJob(intptr_t, intptr_t, void *)',
);
const setJob = win32<[job: number, kind: number, from: Buffer, size: number]>(
  'kernel32',
  'int SetInformationJobObject(intptr_t, int, void *, uint32_t)',
);
const queryJob = win32<[job: number, kind: number, into: Buffer, size: number, used: 0]>(
  'kernel32',
  'int QueryInformationJobObject(intptr_t, int, void *, uint32_t, intptr_t)',
);

/** A job has its name only while a handle to it is open, so we keep those of our latest launches. */
const kept: number[] = [];

/** Puts the process in a new job, and returns the job's handle if that worked. Closing it ends nothing. */
export function putInJob(process: number, name: string): number | undefined {
  const job = createJobObject(0, name);
  if (!job) return undefined;
  if (kept.push(job) > MOST_JOBS_KEPT) closeHandle(kept.shift() as number);

  // Without this, a game that asks to start something outside its job would be refused.
  const limits = Buffer.alloc(144);
  limits.writeUInt32LE(BREAKAWAY_OK, 16);
  return setJob(job, EXTENDED_LIMITS, limits, limits.length) && assign(job, process) ? job : undefined;
}

export function isInAnyJob(process: number): boolean {
  const answer = Buffer.alloc(4);
  return queryIsInJob(process, 0, answer) !== 0 && answer.readUInt32LE() !== 0;
}

export function jobMembers(name: string): number[] {
  const members = withHandle(openJob(QUERY_JOB, 0, name), (job) => {
    const list = Buffer.alloc(8 + 8 * MOST_MEMBERS);
    orThrow(queryJob(job, MEMBER_LIST, list, list.length, 0));
    return Array.from({ length: list.readUInt32LE(4) }, (_, index) => readPointer(list, 8 + 8 * index));
  });
  return members ?? [];
}
