// Wrapper scripts that mean the same in sh and in cmd.exe.

import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MOD, onPosix } from '../support/world.ts';

export const wrapper = (world, lines: string[]): string =>
  onPosix
    ? world.script('start.sh', lines.join('\n'))
    : world.write('start.bat', ['@echo off', ...lines, ''].join('\r\n'));

export const runMod = (program = process.execPath) => `"${program}" "${MOD}"`;
export const inBackground = (command: string) => (onPosix ? `${command} &` : `start "" /b ${command}`);

/** Leaves the command with no parent and, where there are groups, in one of its own. */
export function outOfTree(command: string) {
  const launcher = `"${join(process.env.GABS_TEST_GAMES ?? '', 'launcher.exe')}"`;
  if (!onPosix) return process.env.GABS_TEST_GAMES ? `${launcher} ${command}` : inBackground(command);
  return `setsid -f ${command}`;
}

/** Node under another process name, by default one that nothing else on the machine has. */
export function namedNode(world, folder: string, name = `gabs-s-${process.pid}`) {
  const path = join(world.home, folder, onPosix ? name : `${name}.exe`);
  mkdirSync(join(world.home, folder), { recursive: true });
  (onPosix ? symlinkSync : copyFileSync)(process.execPath, path);
  return { name, path };
}
