import type { ConnectionEnds, Listener } from '../platform.ts';
import { boundPorts } from './sockets.ts';
import { win32 } from './win32.ts';

const LISTENERS_WITH_PID = 3;
const CONNECTIONS_WITH_PID = 4;
const TOO_SMALL = 122;

/** The sizes and offsets of MIB_TCPROW_OWNER_PID and of its IPv6 twin. */
const LAYOUTS = [
  { family: 2, bytes: 24, port: 8, remotePort: 16, pid: 20 },
  { family: 23, bytes: 56, port: 20, remotePort: 44, pid: 52 },
];

const getTable = win32<[into: Buffer, size: Buffer, sorted: 0, family: number, kind: number, reserved: 0]>(
  'iphlpapi',
  'uint32_t GetExtendedTcpTable(void *, void *, int, uint32_t, int, uint32_t)',
);

function readTable(family: number, kind: number, bytes = 16 * 1024): Buffer | undefined {
  const [table, size] = [Buffer.alloc(bytes), Buffer.alloc(4)];
  size.writeUInt32LE(bytes);
  const error = getTable(table, size, 0, family, kind, 0);
  if (error === TOO_SMALL) return readTable(family, kind, 2 * size.readUInt32LE());
  return error ? undefined : table;
}

function allSockets(kind: number): (Listener & { remotePort: number })[] {
  return LAYOUTS.flatMap(({ family, bytes, port, remotePort, pid }) => {
    const table = readTable(family, kind);
    if (!table) return [];
    return Array.from({ length: table.readUInt32LE() }, (_, row) => ({
      pid: table.readUInt32LE(4 + row * bytes + pid),
      port: table.readUInt16BE(4 + row * bytes + port),
      remotePort: table.readUInt16BE(4 + row * bytes + remotePort),
    }));
  });
}

export function listenersAmong(pids: number[]): Listener[] {
  const all = allSockets(LISTENERS_WITH_PID).map(({ pid, port }) => ({ pid, port }));
  const unowned = all.filter(({ pid }) => pid === 0).map(({ port }) => port);
  const probed = unowned.length > 0 ? boundPorts(pids).filter(({ port }) => unowned.includes(port)) : [];
  return [...all.filter(({ pid }) => pids.includes(pid)), ...probed];
}

/** The processes that hold the other end of a loopback connection. 0 stands for one that the system does not name. */
export const holdersOf = ({ ourPort, theirPort }: ConnectionEnds): number[] =>
  allSockets(CONNECTIONS_WITH_PID)
    .filter(({ port, remotePort }) => port === theirPort && remotePort === ourPort)
    .map(({ pid }) => pid);
