import { closeSync, openSync, readSync } from 'node:fs';

export interface ProgramHeader {
  format: 'elf' | 'pe' | 'mach-o' | 'script';
  /** As `process.arch` names it, where the header tells. */
  arch?: string;
}

const HEADER_BYTES = 1024;
const DYNAMIC_SEGMENT = 2;
const ELF_MACHINES: Record<number, string> = { 3: 'ia32', 40: 'arm', 62: 'x64', 183: 'arm64' };
const PE_MACHINES: Record<number, string> = { 332: 'ia32', 34404: 'x64', 43620: 'arm64' };
const MACH_O_MAGIC = [0xcffaedfe, 0xcefaedfe, 0xcafebabe];

function firstBytes(path: string): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    readSync(descriptor, bytes);
  } catch {
    // What cannot be read is no program.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return bytes;
}

/** A file of debug symbols keeps its program's segments, but with no bytes in them. */
function hasOnlySymbols(elf: Buffer): boolean {
  const is64 = elf[4] === 2;
  const [first, size, count] = is64
    ? [elf.readUInt32LE(32), elf.readUInt16LE(54), elf.readUInt16LE(56)]
    : [elf.readUInt32LE(28), elf.readUInt16LE(42), elf.readUInt16LE(44)];
  return Array.from({ length: count }, (_, index) => first + index * size)
    .filter((at) => at + 40 <= elf.length)
    .some((at) => elf.readUInt32LE(at) === DYNAMIC_SEGMENT && elf.readUInt32LE(at + (is64 ? 32 : 16)) === 0);
}

/** Steam on Linux marks every file executable, so only a file's first bytes tell a program. */
export function programHeader(path: string): ProgramHeader | undefined {
  const bytes = firstBytes(path);
  const start = bytes.toString('latin1', 0, 4);

  if (start.startsWith('#!')) return { format: 'script' };
  if (start === '\x7fELF' && hasOnlySymbols(bytes)) return undefined;
  if (start === '\x7fELF') return { format: 'elf', arch: ELF_MACHINES[bytes.readUInt16LE(18)] };
  if (MACH_O_MAGIC.includes(bytes.readUInt32BE(0))) return { format: 'mach-o' };
  if (!start.startsWith('MZ')) return undefined;

  const machineAt = bytes.readUInt32LE(0x3c) + 4;
  return {
    format: 'pe',
    arch: machineAt + 2 <= HEADER_BYTES ? PE_MACHINES[bytes.readUInt16LE(machineAt)] : undefined,
  };
}
