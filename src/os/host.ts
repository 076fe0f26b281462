import { linux } from './linux.ts';
import { macos } from './macos.ts';
import type { Platform } from './platform.ts';
import { windows } from './windows/platform.ts';

export const hostPlatform: Platform =
  process.platform === 'win32' ? windows : process.platform === 'linux' ? linux : macos;
