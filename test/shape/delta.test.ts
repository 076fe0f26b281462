import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeDelta } from '../../src/shape/delta.ts';

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

/** Written from the documented rules alone. */
function apply(before, delta) {
  if ('full' in delta) return delta.full;
  const removed = new Set(delta.removed);

  function merge(old, changed, pointer) {
    if (changed !== undefined && !isObject(changed)) return changed;
    if (typeof old !== 'object' || old === null) return changed && pointer !== '' ? changed : old;
    if (changed === undefined || Object.keys(changed).length === 0) {
      if (![...removed].some((path) => String(path).startsWith(`${pointer}/`))) return old;
    }

    const members = new Map(
      Array.isArray(old) ? old.map((item) => [String(item.id), item]) : Object.entries(old),
    );
    const changes = new Map(Object.entries(changed ?? {}));
    for (const key of [...members.keys()]) {
      const path = `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
      if (removed.has(path)) members.delete(key);
      else members.set(key, merge(members.get(key), changes.get(key), path));
    }
    for (const [key, value] of changes) if (!members.has(key)) members.set(key, value);
    return Array.isArray(old) ? [...members.values()] : Object.fromEntries(members);
  }
  return merge(before, delta.changed, '');
}

// Few keys and ids, so that two random values overlap.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    fc.constantFrom(null, 0, 1, 'a', true),
    fc.dictionary(fc.constantFrom('a', 'b/~', '__proto__', '1', ''), tie('value'), { maxKeys: 4 }),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.uniqueArray(fc.record({ id: fc.constantFrom(1, 2, 3, '2', 'x', '__proto__'), v: tie('value') }), {
      selector: ({ id }) => id,
      maxLength: 4,
    }),
  ),
}));

test('applying each delta to the previous value gives the next', () => {
  fc.assert(
    fc.property(value.map(overTheWire), value.map(overTheWire), (before, after) => {
      expect(apply(before, overTheWire(computeDelta(before, after)))).toEqual(after);
    }),
    { numRuns: 5000 },
  );
});

test('a list with ids is patched by id, and replaced when reordered', () => {
  const [a, b, c] = [
    { id: 1, hp: 1 },
    { id: 2, hp: 1 },
    { id: 3, hp: 1 },
  ];
  expect(computeDelta({ units: [a, b] }, { units: [{ ...b, hp: 0 }, c] })).toEqual({
    changed: { units: { 2: { hp: 0 }, 3: c } },
    removed: ['/units/1'],
  });
  expect(computeDelta({ units: [a, b] }, { units: [b, a] })).toEqual({ changed: { units: [b, a] } });
  expect(computeDelta({ path: [[1, 2]], at: [{ x: 1 }] }, { path: [[1, 2]], at: [{ x: 2 }] }, ['x'])).toEqual(
    { changed: {} },
  );
});
