import { closeSync, existsSync, fstatSync, openSync, readSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import stripAnsi from 'strip-ansi';
import { toJson } from '../../base/json.ts';
import { maskText } from '../../base/secrets.ts';
import { statOrNothing } from '../programs.ts';

export const launchLogPath = (folder: string): string => join(folder, 'launch.log');
export const previousLogPath = (folder: string): string => join(folder, 'launch.previous.log');

/** Starts a new log, keeping the last launch's, and returns its descriptor. */
export function rotateLaunchLog(folder: string): number {
  if (existsSync(launchLogPath(folder))) renameSync(launchLogPath(folder), previousLogPath(folder));
  return openSync(launchLogPath(folder), 'a', 0o600);
}

export const logSize = (path: string): number => statOrNothing(path)?.size ?? 0;

export function readBytes(path: string, start: number, length: number): Buffer {
  if (!statOrNothing(path)?.isFile()) return Buffer.alloc(0);

  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fstatSync(descriptor).size - start)));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}

export const cleanLogText = (raw: string): string => maskText(stripAnsi(raw).replace(/\r+(?=\n|$)/g, ''));

/** The end of the game's output, at most `maxBytes` long as JSON. */
export function outputTail(folder: string, maxBytes = 16 * 1024): string | undefined {
  const path = launchLogPath(folder);
  // Masking comes before the cut, which could otherwise halve a secret.
  const window = 2 * maxBytes;
  let text = cleanLogText(readBytes(path, Math.max(0, logSize(path) - window), window).toString()).trimEnd();

  const whole = text.length;
  text = text.slice(-maxBytes);
  while (Buffer.byteLength(toJson(text)) > maxBytes) text = text.slice(Math.ceil(text.length / 16));
  return (text.length < whole ? `…${text}` : text) || undefined;
}
