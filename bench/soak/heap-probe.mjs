// Loaded into the server that is never killed. Resident memory follows the collector's mood; what survives
// a collection shows a leak of a few kilobytes a fault.

import { renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

process.on('SIGUSR2', async () => {
  globalThis.gc();
  // A dead buffer, such as a captured picture, still counts as external until a later collection.
  await sleep(100);
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const file = `${process.env.SANDBOX}/heap`;
  writeFileSync(`${file}.new`, String(heapUsed + external));
  renameSync(`${file}.new`, file);
});
