/** What the MUD bridge holds at most. docs/muds.md states each one. */
export const BOUNDS = {
  /** GoMud reads 1,024 bytes at a time and takes each read for a line. */
  commandBytes: 1000,
  queuedCommands: 1000,
  unsentBytes: 64 * 1024,
  negotiations: 2000,
  lineChars: 8192,
  transcriptChars: 256 * 1024,
  lastWordsChars: 500,
  frameBytes: 1024 * 1024,
  frameNesting: 64,
  packageNameChars: 128,
  statePackages: 1000,
  stateBytes: 8 * 1024 * 1024,
} as const;
