import { expect, test } from 'vitest';
import { View } from '../../../src/calls/view/view.ts';
import type { Json } from '../../support/raw-client.ts';

function overlappingDeltas() {
  const view = new View(new Map([['state', '1']]) as Json);
  const [slow, quick] = [view.branch(), view.branch()];
  slow.setBaseline('state', '2', '1');
  quick.setBaseline('state', '3', '1');
  return { view, slow, quick };
}

test('a delta is stale once another reply has moved the baseline that it stands on', () => {
  const { view, slow, quick } = overlappingDeltas();
  expect(slow.isStale).toBe(false);
  quick.settle(true);
  expect([slow.isStale, view.baseline('state')]).toEqual([true, '3']);

  // The caller has been told of two changes to one value, so it must be given the whole of it next.
  slow.settle(true);
  expect(view.baseline('state')).toBeUndefined();
});

test('a reply that never arrived makes no other stale', () => {
  const { view, slow, quick } = overlappingDeltas();
  quick.settle(false);
  expect(slow.isStale).toBe(false);
  slow.settle(true);
  expect(view.baseline('state')).toBe('2');
});
