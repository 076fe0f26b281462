import type { ConnectionEnds } from '../platform.ts';
import { holdersOf } from './listeners.ts';
import { openProcess, QUERY } from './processes.ts';
import { readPointer, win32, withHandle } from './win32.ts';

const TOKEN_QUERY = 0x8;
const TOKEN_USER = 1;
/** The user's SID follows a pointer to it and its attributes. */
const SID_OFFSET = 16;

const openToken = win32<[process: number, access: number, token: Buffer]>(
  'advapi32',
  'int OpenProcessToken(intptr_t, uint32_t, void *)',
);
const readToken = win32<[token: number, kind: number, into: Buffer, size: number, written: Buffer]>(
  'advapi32',
  'int GetTokenInformation(intptr_t, int, void *, uint32_t, void *)',
);

/** Nothing for a process that we may not look at, as another user's is. */
function userOf(pid: number): string | undefined {
  const [token, user, written] = [Buffer.alloc(8), Buffer.alloc(256), Buffer.alloc(4)];
  if (!withHandle(openProcess(QUERY, 0, pid), (handle) => openToken(handle, TOKEN_QUERY, token)))
    return undefined;
  return withHandle(readPointer(token), (handle) => readToken(handle, TOKEN_USER, user, user.length, written))
    ? user.toString('hex', SID_OFFSET, written.readUInt32LE())
    : undefined;
}

export function isOwnConnection(ends: ConnectionEnds): boolean | undefined {
  const [holders, ours] = [holdersOf(ends), userOf(process.pid)];
  if (!ours || holders.length === 0 || holders.includes(0)) return undefined;
  return holders.every((pid) => userOf(pid) === ours);
}
