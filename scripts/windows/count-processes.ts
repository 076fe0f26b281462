import { openProcess } from '../../src/os/windows/processes.ts';
import { orThrow, win32, withHandle } from '../../src/os/windows/win32.ts';

const SET_QUOTA_AND_TERMINATE = 0x101;
const ACCOUNTING = 1;

const createJob = win32<[0, 0]>('kernel32', 'intptr_t CreateJobObjectW(intptr_t, intptr_t)');
const assign = win32<[job: number, process: number]>(
  'kernel32',
  'int AssignProcessToJobObject(intptr_t, intptr_t)',
);
const query = win32<[job: number, kind: number, into: Buffer, size: number, 0]>(
  'kernel32',
  'int QueryInformationJobObject(intptr_t, int, void *, uint32_t, intptr_t)',
);

/** Counts every process started below `pid` from now on, however briefly it lives, by a job that none can leave. */
export function countProcessesUnder(pid: number): () => number {
  const job = orThrow(createJob(0, 0));
  withHandle(orThrow(openProcess(SET_QUOTA_AND_TERMINATE, 0, pid)), (process) =>
    orThrow(assign(job, process)),
  );

  return () => {
    const accounting = Buffer.alloc(48);
    orThrow(query(job, ACCOUNTING, accounting, accounting.length, 0));
    return accounting.readUInt32LE(36) - 1;
  };
}
