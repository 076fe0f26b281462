import { createRequire } from 'node:module';
import type { KoffiFunc } from 'koffi';

// The one place that loads koffi. Handles are `intptr_t` numbers, and structures are Buffers laid out for 64 bits.

type Koffi = typeof import('koffi');

let loaded: { koffi: Koffi } | { problem: string } | undefined;

function load(): NonNullable<typeof loaded> {
  if (!['x64', 'arm64'].includes(process.arch)) return { problem: 'this Node is not a 64-bit build' };
  try {
    return { koffi: createRequire(import.meta.url)('koffi') };
  } catch (error) {
    // It is optional, and Smart App Control blocks it as unsigned.
    return { problem: `koffi did not load (${String((error as Error).message).split('\n')[0]})` };
  }
}

/** Why Win32 cannot be called here, or nothing if it can. */
export function win32Problem(): string | undefined {
  loaded ??= load();
  return 'problem' in loaded ? loaded.problem : undefined;
}

function koffi(): Koffi {
  loaded ??= load();
  if ('problem' in loaded) throw new Error(loaded.problem);
  return loaded.koffi;
}

/** A function of a system library, or with `null` of Node itself. It is bound when it is first called. */
export function win32<Args extends unknown[], Result = number>(
  library: string | null,
  prototype: string,
): (...args: Args) => Result {
  let bound: KoffiFunc<(...args: Args) => Result> | undefined;
  return (...args) => {
    bound ??= koffi()
      .load(library && `${library}.dll`)
      .func(prototype);
    return bound(...args);
  };
}

export const THIS_PROCESS = -1;

export const lastError = win32<[]>('kernel32', 'uint32_t GetLastError()');
export const closeHandle = win32<[handle: number]>('kernel32', 'int CloseHandle(intptr_t)');

const formatMessage = win32<[number, 0, number, 0, Buffer, number, 0]>(
  'kernel32',
  'uint32_t FormatMessageW(uint32_t, intptr_t, uint32_t, uint32_t, void *, uint32_t, intptr_t)',
);
const FROM_SYSTEM_WITHOUT_INSERTS = 0x1200;

/** Why the call just made has failed, in the system's words. */
export function win32Error(errno: number = lastError()): Error {
  const words = Buffer.alloc(1024);
  const length = formatMessage(FROM_SYSTEM_WITHOUT_INSERTS, 0, errno, 0, words, words.length / 2, 0);
  const text = words.toString('utf16le', 0, length * 2).replace(/[.\s]+$/, '');
  return new Error(`Windows error ${errno}${text && `: ${text}`}`);
}

/** Passes on a call's result, unless that is the 0 with which Win32 reports a failure. */
export function orThrow(result: number): number {
  if (!result) throw win32Error();
  return result;
}

export const addressOf = (bytes: Buffer): number => Number(koffi().address(bytes));
export const readPointer = (bytes: Buffer, offset = 0): number => Number(bytes.readBigInt64LE(offset));

/** Runs `use` on a handle and closes it. A handle that could not be opened gives nothing. */
export function withHandle<T>(handle: number, use: (handle: number) => T): T | undefined {
  if (!handle) return undefined;
  try {
    return use(handle);
  } finally {
    closeHandle(handle);
  }
}
