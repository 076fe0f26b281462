import type { ProcessDetails } from '../platform.ts';
import { parseEnvironment } from '../posix.ts';
import { openProcess, QUERY } from './processes.ts';
import { readPointer, win32, withHandle } from './win32.ts';

const READ_MEMORY = 0x10;
const PARAMETER_BYTES = 0x3f8;
const MOST_ENVIRONMENT_BYTES = 1024 * 1024;

const imageName = win32<[process: number, flags: 0, name: Buffer, length: Buffer]>(
  'kernel32',
  'int QueryFullProcessImageNameW(intptr_t, uint32_t, void *, void *)',
);
const queryProcess = win32<[process: number, kind: 0, into: Buffer, size: number, used: 0]>(
  'ntdll',
  'uint32_t NtQueryInformationProcess(intptr_t, int, void *, uint32_t, intptr_t)',
);
const readMemory = win32<[process: number, address: number, into: Buffer, size: number, read: 0]>(
  'kernel32',
  'int ReadProcessMemory(intptr_t, intptr_t, void *, size_t, intptr_t)',
);

function read(process: number, address: number, size: number): Buffer | undefined {
  const bytes = Buffer.alloc(size);
  return readMemory(process, address, bytes, size, 0) ? bytes : undefined;
}

function programOf(process: number): string[] {
  const [name, length] = [Buffer.alloc(8192), Buffer.alloc(4)];
  length.writeUInt32LE(name.length / 2);
  return imageName(process, 0, name, length) ? [name.toString('utf16le', 0, 2 * length.readUInt32LE())] : [];
}

/** A process's RTL_USER_PROCESS_PARAMETERS, to which its PEB points. */
export function parametersOf(process: number): Buffer | undefined {
  const basics = Buffer.alloc(48);
  if (queryProcess(process, 0, basics, basics.length, 0) !== 0) return undefined;
  const address = read(process, readPointer(basics, 8) + 0x20, 8);
  return address && read(process, readPointer(address), PARAMETER_BYTES);
}

function surroundingsOf(process: number): Pick<ProcessDetails, 'cwd' | 'env'> | undefined {
  const parameters = parametersOf(process);
  if (!parameters) return undefined;

  const cwd = read(process, readPointer(parameters, 0x40), parameters.readUInt16LE(0x38));
  const envBytes = Math.max(0, Math.min(readPointer(parameters, 0x3f0), MOST_ENVIRONMENT_BYTES));
  const block = read(process, readPointer(parameters, 0x80), envBytes)?.toString('utf16le').split('\0\0')[0];
  return { cwd: cwd?.toString('utf16le'), env: block ? parseEnvironment(block.split('\0')) : undefined };
}

/** An elevated or protected process tells its program at most. */
export function detailsOf(pid: number): ProcessDetails {
  return {
    programs: withHandle(openProcess(QUERY, 0, pid), programOf) ?? [],
    ...withHandle(openProcess(QUERY | READ_MEMORY, 0, pid), surroundingsOf),
  };
}
