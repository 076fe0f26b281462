import { copyWindow } from './copy.ts';

// A program of its own. A window that hangs while it is printed blocks the caller for good,
// and a process can be ended where a thread cannot.

const IDLE_MS = 60_000;

const idle = setTimeout(() => process.disconnect(), IDLE_MS).unref();

process.on('message', (window: number) => {
  idle.refresh();
  process.send?.({ bitmap: copyWindow(window, 'print') });
});
