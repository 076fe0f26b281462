const MiB = 1024 * 1024;

/** The public limits. docs/limits.md states each one. */
export const LIMITS = {
  frameBytes: 64 * MiB,
  requestBytes: 16 * MiB,
  fileBytes: 4 * MiB,
  nesting: 256,
  events: 10_000,
  eventBytes: 16 * MiB,
  keptBytes: 128 * MiB,
  imageBase64Bytes: 1_000_000,
  batchSteps: 200,
} as const;

export const mebibytes = (bytes: number): string => `${Math.round(bytes / MiB)} MiB`;
