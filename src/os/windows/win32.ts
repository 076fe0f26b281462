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

/** A function of a system library, given by its C prototype and bound when it is first called. */
export function win32<Args extends unknown[], Result = number>(
  library: string,
  prototype: string,
): (...args: Args) => Result {
  let bound: KoffiFunc<(...args: Args) => Result> | undefined;
  return (...args) => {
    loaded ??= load();
    if ('problem' in loaded) throw new Error(loaded.problem);
    bound ??= loaded.koffi.load(`${library}.dll`).func(prototype);
    return bound(...args);
  };
}

export const lastError = win32<[]>('kernel32', 'uint32_t GetLastError()');
export const closeHandle = win32<[handle: number]>('kernel32', 'int CloseHandle(intptr_t)');
