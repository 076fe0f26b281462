import fc from 'fast-check';

export const chunkSizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });

/** `bytes` cut into pieces of the given sizes, over and over. */
export function* chunksOf(bytes: Buffer, sizes: number[]) {
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    yield bytes.subarray(at, at + size);
    at += size;
  }
}
