import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordedGesture } from '../../src/bridge/play/input/recorded.ts';
import { isLook } from '../../src/replay/call-steps.ts';
import { sequencesOf } from '../../src/replay/recorded-inputs.ts';

const small = fc.integer({ min: -5, max: 5 });
const down = fc.boolean();
const of = (type: string, fields: object) => fc.record({ type: fc.constant(type), ...fields });

const event = fc.oneof(
  of('move', { x: small, y: small }),
  of('motion', { dx: small, dy: fc.constant(0.25) }),
  of('key', { key: fc.constantFrom('ArrowLeft', 'Shift'), down }),
  of('key', { key: fc.constant('a'), text: fc.constantFrom('a', 'Ä', undefined), down: fc.constant(true) }),
  of('key', { key: fc.constant('a'), down: fc.constant(false) }),
  of('button', { button: fc.constantFrom('left', 'right'), clicks: fc.constant(1), down }),
  of('pad', { button: fc.constant('a'), device: fc.nat(1), down }),
  of('touch', { finger: fc.nat(1), x: small, y: small, down }),
  fc
    .constantFrom(0, 0.5, -1)
    .map((value) => ({ type: 'axis', axis: 'leftx', device: 0, value, down: value !== 0 })),
);

const written = (inputs: object[]) => sequencesOf(inputs as never, 0, () => '');

test('whatever the events, their steps give each of them on its frame, in the same order', () => {
  const pause = fc.constantFrom(0, 0, 0, 1, 1, 2, 12, 40);
  fc.assert(
    fc.property(
      fc.array(fc.tuple(pause, event), { maxLength: 80, size: 'max' }),
      fc.boolean(),
      (list, late) => {
        let frame = 0;
        const inputs = list.map(([frames, one], order) => {
          frame += frames;
          return { order, frame, late, event: one };
        });

        let reached = 0;
        const given = written(inputs).flatMap(({ from, to, step }) => {
          const { events, frames } = recordedGesture('', step.arguments.inputs, late);
          expect([from >= reached, to - from]).toEqual([true, frames]);
          reached = to;
          return events
            .toSorted((a, b) => a.at - b.at)
            .map(({ at, recorded, late, ...one }) => [from + at, one]);
        });
        expect(given).toEqual(inputs.map((input) => [input.frame, input.event]));
      },
    ),
  );
});

test('a held key is one input, and only the last of the moves that nothing followed is kept', () => {
  const move = (frame: number, unheard: boolean) => ({
    frame,
    event: { type: 'move', x: frame, y: 0, unheard },
  });
  const key = (frame: number, down: boolean) => ({ frame, event: { type: 'key', key: 'Shift', down } });
  const inputs = [
    key(0, true),
    move(1, true),
    move(2, true),
    move(3, false),
    move(5, false),
    key(500, false),
  ];

  expect(
    written(inputs.map((input) => ({ ...input, late: false }))).map(({ step }) => step.arguments),
  ).toEqual([
    {
      recorded: true,
      inputs: [
        { at: 0, key: 'Shift', frames: 500 },
        { at: 2, points: '2,0 3,0 - 5,0' },
      ],
    },
  ]);
});

test.each([
  ['player.x', true],
  ['return $"A b".position.x >= 3 and not (hp == 0)', true],
  ['[get_node("A").hp, #items, name ~= "x = f()"]', true],
  ['player.x = 3', false],
  ['hp -= 1', false],
  ['flags <<= 1', false],
  ['map:getStart()', false],
  ['spawn "orc"', false],
  ['spawn { kind }', false],
  ['spawn [[orc]]', false],
  ['await timer.timeout', false],
])('whether the code %s only reads: %s', (code, reads) => {
  expect(isLook({ tool: 'script/eval', step: { arguments: { code } } } as never)).toBe(reads);
});
