// Loaded into the server that is never killed. Resident memory follows the collector's mood; what survives
// a collection shows a leak of a few kilobytes a fault.

import { renameSync, writeFileSync } from 'node:fs';

process.on('SIGUSR2', () => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const file = `${process.env.SANDBOX}/heap`;
  writeFileSync(`${file}.new`, String(heapUsed + external));
  renameSync(`${file}.new`, file);
});
