import { win32 } from './win32.ts';

const ROOTS: Record<string, number> = { HKCU: -0x7fff_ffff, HKLM: -0x7fff_fffe };
const TEXT_ONLY = 0x2;

const getValue = win32<
  [root: number, key: string, value: string, kinds: number, kind: 0, into: Buffer, size: Buffer]
>('advapi32', 'uint32_t RegGetValueW(intptr_t, str16, str16, uint32_t, intptr_t, void *, void *)');

export function readRegistry(key: string, value: string): string | undefined {
  const [rootName = '', ...path] = key.split('\\');
  const [text, size] = [Buffer.alloc(8192), Buffer.alloc(4)];
  size.writeUInt32LE(text.length);

  const root = ROOTS[rootName];
  if (!root || getValue(root, path.join('\\'), value, TEXT_ONLY, 0, text, size) !== 0) return undefined;
  return text.toString('utf16le').split('\0')[0];
}
