const BYTES_PER_VALUE = 8;

/**
 * Roughly the bytes of `value` written out, in which a shared part counts each time that it appears.
 * Counting stops once it has passed `limit`.
 */
export function weightOf(value: unknown, limit: number = Number.POSITIVE_INFINITY): number {
  let bytes = 0;
  const add = (part: unknown): boolean => {
    bytes += BYTES_PER_VALUE + (typeof part === 'string' ? part.length : 0);
    if (bytes > limit) return false;
    if (typeof part !== 'object' || part === null) return true;
    if (Array.isArray(part)) return part.every(add);

    for (const key in part) {
      bytes += key.length;
      if (!add((part as Record<string, unknown>)[key])) return false;
    }
    return true;
  };
  add(value);
  return bytes;
}

export const outweighs = (value: unknown, limit: number): boolean => weightOf(value, limit) > limit;
