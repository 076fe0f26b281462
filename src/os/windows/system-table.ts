import { win32 } from './win32.ts';

const LENGTH_MISMATCH = 0xc000_0004;

const querySystem = win32<[kind: number, into: Buffer, size: number, needed: Buffer]>(
  'ntdll',
  'uint32_t NtQuerySystemInformation(int, void *, uint32_t, void *)',
);

let tableBytes = 256 * 1024;

/** One of the kernel's tables, whole and in one call. */
export function readSystemTable(kind: number): Buffer {
  for (;;) {
    const [table, needed] = [Buffer.allocUnsafeSlow(tableBytes), Buffer.alloc(4)];
    const status = querySystem(kind, table, table.length, needed);
    if (status === 0) return table;
    if (status !== LENGTH_MISMATCH) throw new Error(`Windows gave the status 0x${status.toString(16)}`);
    tableBytes = Math.max(2 * tableBytes, needed.readUInt32LE());
  }
}
