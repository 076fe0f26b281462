import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeDelta } from '../../src/shape/delta.ts';
import { applyDelta } from '../support/apply-delta.ts';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));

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
      expect(applyDelta(before, overTheWire(computeDelta(before, after)))).toEqual(after);
    }),
    { numRuns: 5000 },
  );
});

test('a delta holds what changed, and nothing that did not', () => {
  fc.assert(
    fc.property(value.map(overTheWire), value.map(overTheWire), fc.nat(2), (kept, other, changed) => {
      const units = (hp) => [0, 1, 2].map((id) => ({ id, hp: id === changed ? hp : 1, kept }));
      expect(computeDelta({ kept, other }, overTheWire({ kept, other }))).toEqual({ changed: {} });
      expect(computeDelta({ kept, other, units: units(1) }, overTheWire({ kept, units: units(0) }))).toEqual({
        changed: { units: { [changed]: { hp: 0 } } },
        removed: ['/other'],
      });
    }),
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
