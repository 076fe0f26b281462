import { expect, test } from 'vitest';
import { closeHandle, lastError, win32, win32Problem } from '../../src/os/windows/win32.ts';

test('Win32 answers, and keeps the reason for a failure', () => {
  expect(win32Problem()).toBeUndefined();
  expect(win32('kernel32', 'uint32_t GetCurrentProcessId()')()).toBe(process.pid);
  lastError();
  expect([closeHandle(0x7ff0), lastError()]).toEqual([0, 6]);
});
