import type { Listener } from '../platform.ts';
import { boundPorts } from './sockets.ts';
import { win32 } from './win32.ts';

const LISTENERS_WITH_PID = 3;
const TOO_SMALL = 122;

/** The sizes and offsets of MIB_TCPROW_OWNER_PID and of its IPv6 twin. */
const LAYOUTS = [
  { family: 2, bytes: 24, port: 8, pid: 20 },
  { family: 23, bytes: 56, port: 20, pid: 52 },
];

const getTable = win32<[into: Buffer, size: Buffer, sorted: 0, family: number, kind: number, reserved: 0]>(
  'iphlpapi',
  'uint32_t GetExtendedTcpTable(void *, void *, int, uint32_t, int, uint32_t)',
);

function readTable(family: number, bytes = 16 * 1024): Buffer | undefined {
  const [table, size] = [Buffer.alloc(bytes), Buffer.alloc(4)];
  size.writeUInt32LE(bytes);
  const error = getTable(table, size, 0, family, LISTENERS_WITH_PID, 0);
  if (error === TOO_SMALL) return readTable(family, 2 * size.readUInt32LE());
  return error ? undefined : table;
}

function allListeners(): Listener[] {
  return LAYOUTS.flatMap(({ family, bytes, port, pid }) => {
    const table = readTable(family);
    if (!table) return [];
    return Array.from({ length: table.readUInt32LE() }, (_, row) => ({
      pid: table.readUInt32LE(4 + row * bytes + pid),
      port: table.readUInt16BE(4 + row * bytes + port),
    }));
  });
}

export function listenersAmong(pids: number[]): Listener[] {
  const all = allListeners();
  const unowned = all.filter(({ pid }) => pid === 0).map(({ port }) => port);
  const probed = unowned.length > 0 ? boundPorts(pids).filter(({ port }) => unowned.includes(port)) : [];
  return [...all.filter(({ pid }) => pids.includes(pid)), ...probed];
}
