import { openProcess } from './processes.ts';
import { readSystemTable } from './system-table.ts';
import { readPointer, THIS_PROCESS, win32, withHandle } from './win32.ts';

// Windows names the owner of every listening port, but Wine often does not. There each handle is asked instead.

const HANDLE_TABLE = 64;
const ENTRY_BYTES = 40;
const DUPLICATE = 0x40;
const SAME_ACCESS = 0x2;
const GET_SOCKET_NAME = 0x1_202f;

const duplicate = win32<
  [from: number, handle: number, to: number, copy: Buffer, 0, inherit: 0, options: number]
>('kernel32', 'int DuplicateHandle(intptr_t, intptr_t, intptr_t, void *, uint32_t, int, uint32_t)');
const control = win32<
  [handle: number, 0, 0, 0, status: Buffer, code: number, 0, 0, into: Buffer, size: number]
>(
  'ntdll',
  'uint32_t NtDeviceIoControlFile(intptr_t, intptr_t, intptr_t, intptr_t, void *, uint32_t, intptr_t, uint32_t, void *, uint32_t)',
);

function portOf(process: number, handle: number): number | undefined {
  const [copy, status, address] = [Buffer.alloc(8), Buffer.alloc(16), Buffer.alloc(128)];
  if (!duplicate(process, handle, THIS_PROCESS, copy, 0, 0, SAME_ACCESS)) return undefined;
  return withHandle(readPointer(copy), (socket) =>
    control(socket, 0, 0, 0, status, GET_SOCKET_NAME, 0, 0, address, address.length) === 0
      ? address.readUInt16BE(2)
      : undefined,
  );
}

/** The local port of each socket that these processes have open. */
export function boundPorts(pids: number[]): { pid: number; port: number }[] {
  const table = readSystemTable(HANDLE_TABLE);
  const entries = Array.from({ length: readPointer(table) }, (_, index) => 16 + index * ENTRY_BYTES);

  return pids.flatMap((pid) => {
    const handles = entries
      .filter((at) => readPointer(table, at + 8) === pid)
      .map((at) => readPointer(table, at + 16));
    const ports = withHandle(openProcess(DUPLICATE, 0, pid), (process) =>
      handles.flatMap((handle) => portOf(process, handle) ?? []),
    );
    return ports?.map((port) => ({ pid, port })) ?? [];
  });
}
