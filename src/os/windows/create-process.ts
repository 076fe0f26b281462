import { parametersOf } from './details.ts';
import { addressOf, orThrow, readPointer, THIS_PROCESS, win32 } from './win32.ts';

export const DETACHED = 0x8;
export const BREAK_AWAY = 0x100_0000;
export const HIDDEN_CONSOLE = 0x800_0000;
const SUSPENDED = 0x4;
const UNICODE_ENVIRONMENT = 0x400;
const HAS_ATTRIBUTES = 0x8_0000;
const USE_STD_HANDLES = 0x100;
const PARENT_ATTRIBUTE = 0x2_0000;
const ATTRIBUTE_BYTES = 256;

const createProcess = win32<
  [
    file: string,
    line: Buffer,
    0,
    0,
    inherit: number,
    flags: number,
    env: Buffer | null,
    cwd: string | null,
    Buffer,
    Buffer,
  ]
>(
  'kernel32',
  'int CreateProcessW(str16, void *, intptr_t, intptr_t, int, uint32_t, void *, str16, void *, void *)',
);
const initAttributes = win32<[list: Buffer, count: 1, flags: 0, size: Buffer]>(
  'kernel32',
  'int InitializeProcThreadAttributeList(void *, uint32_t, uint32_t, void *)',
);
const setAttribute = win32<[list: Buffer, flags: 0, kind: number, value: Buffer, size: number, 0, 0]>(
  'kernel32',
  'int UpdateProcThreadAttribute(void *, uint32_t, uintptr_t, void *, size_t, intptr_t, intptr_t)',
);
const ignoreCtrlC = win32<[handler: 0, ignore: number]>(
  'kernel32',
  'int SetConsoleCtrlHandler(intptr_t, int)',
);

export interface Creation {
  file: string;
  line: string;
  flags: number;
  cwd?: string;
  env?: Record<string, string>;
  /** The process that is to count as the parent, and handles of its own for the child's input and output. */
  under?: { parent: number; input: number; output: number };
}

export interface Suspended {
  pid: number;
  process: number;
  thread: number;
}

const wide = (text: string): Buffer => Buffer.from(`${text}\0`, 'utf16le');

/** Windows expects the names in order. */
function environmentBlock(env: Record<string, string>): Buffer {
  const names = Object.keys(env).sort((a, b) => (a.toUpperCase() < b.toUpperCase() ? -1 : 1));
  return wide(`${names.map((name) => `${name}=${env[name]}`).join('\0')}\0`);
}

/** One buffer holds a STARTUPINFOEXW and all that it points to, so no part can be collected before the call. */
function startupInfo(under: Creation['under']): Buffer {
  const startup = Buffer.alloc(128 + ATTRIBUTE_BYTES);
  startup.writeUInt32LE(under ? 112 : 104);
  if (!under) return startup;

  const [parent, size, list] = [
    startup.subarray(112, 120),
    startup.subarray(120, 128),
    startup.subarray(128),
  ];
  parent.writeBigInt64LE(BigInt(under.parent));
  size.writeUInt32LE(list.length);
  orThrow(initAttributes(list, 1, 0, size));
  orThrow(setAttribute(list, 0, PARENT_ATTRIBUTE, parent, parent.length, 0, 0));

  startup.writeUInt32LE(USE_STD_HANDLES, 60);
  for (const [index, pointer] of [under.input, under.output, under.output, addressOf(list)].entries())
    startup.writeBigInt64LE(BigInt(pointer), 80 + 8 * index);
  return startup;
}

/** A client that gave us a process group of our own has turned Ctrl-C off, and what we start would inherit that. */
export function withCtrlCOn<T>(start: () => T): T {
  const wasOff = ((parametersOf(THIS_PROCESS)?.readUInt32LE(0x18) ?? 0) & 1) === 1;
  if (wasOff) ignoreCtrlC(0, 0);
  try {
    return start();
  } finally {
    if (wasOff) ignoreCtrlC(0, 1);
  }
}

export function createSuspended({ file, line, flags, cwd, env, under }: Creation): Suspended {
  const allFlags = flags | SUSPENDED | UNICODE_ENVIRONMENT | (under ? HAS_ATTRIBUTES : 0);
  const [startup, block, created] = [
    startupInfo(under),
    env ? environmentBlock(env) : null,
    Buffer.alloc(24),
  ];

  withCtrlCOn(() =>
    orThrow(
      createProcess(file, wide(line), 0, 0, under ? 1 : 0, allFlags, block, cwd ?? null, startup, created),
    ),
  );
  return { process: readPointer(created), thread: readPointer(created, 8), pid: created.readUInt32LE(16) };
}
