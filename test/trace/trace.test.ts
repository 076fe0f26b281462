import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rememberSecret } from '../../src/base/secrets.ts';
import { Trace } from '../../src/trace/trace.ts';
import { listTraces } from '../../src/trace/trace-folders.ts';
import { TraceReader } from '../../src/trace/trace-reader.ts';
import { placeIn, recordsIn, temporaryRoot } from '../support/traces.ts';

const event = (payload: unknown) => ({ type: 'event', channel: 'tick', payload }) as const;
const payloads = (trace: Trace) => recordsIn(trace.folder as string).map(({ payload }) => payload);
const firstPart = (trace: Trace) => join(trace.folder as string, 'records-0001.jsonl');

function write(trace: Trace, ...values: unknown[]) {
  for (const value of values) trace.add(event(value));
  trace.close();
  return trace;
}

const bytesIn = (root: string) =>
  listTraces(root)
    .flatMap((folder) => readdirSync(folder).map((name) => statSync(join(folder, name)).size))
    .reduce((sum, size) => sum + size, 0);

test('a reader sees each record once, wherever the writing has got to', () => {
  const root = temporaryRoot();
  const values = ['é😀\n', 2n ** 63n, { a: [null] }];
  const whole = readFileSync(firstPart(write(new Trace(placeIn(root)), ...values)));

  fc.assert(
    fc.property(fc.nat(whole.length), (cut) => {
      const trace = new Trace(placeIn(root));
      const reader = new TraceReader(trace.folder as string);
      writeFileSync(firstPart(trace), whole.subarray(0, cut));
      const before = [...reader.read()];
      appendFileSync(firstPart(trace), whole.subarray(cut));

      expect([...before, ...reader.read()].map(({ record }) => record)).toMatchObject(values.map(event));
      expect(reader.damaged).toBe(0);
    }),
    { numRuns: 40 },
  );
});

test('a writer that died in mid-line costs only that line', () => {
  const root = temporaryRoot();
  const first = write(new Trace(placeIn(root)), 1);
  appendFileSync(firstPart(first), '{"type":"event","chan');
  write(new Trace(placeIn(root)), 2);

  const reader = new TraceReader(first.folder as string);
  expect([...reader.read()].map(({ record }) => record)).toMatchObject([event(1), event(2)]);
  expect(reader.damaged).toBe(1);
});

test('two writers keep their order across parts', () => {
  const root = temporaryRoot();
  const writers = [0, 1].map(
    () => new Trace(placeIn(root, 'one', { limits: { launches: 10, bytes: 64_000 } })),
  );
  const numbers = Array.from({ length: 200 }, (_, n) => n);
  for (const n of numbers) write(writers[n % 2], n);

  expect(payloads(writers[0])).toEqual(numbers);
  expect(readdirSync(writers[0].folder as string).length).toBeGreaterThan(5);
});

test('the last ten launches are kept, and any older one that still runs', () => {
  const root = temporaryRoot();
  for (let n = 0; n < 14; n++)
    write(new Trace(placeIn(root, `launch ${n}`, { running: () => ['launch 0'] })), n);

  const kept = listTraces(root).map((folder) => new TraceReader(folder).header.launchId);
  expect(kept).toHaveLength(10);
  expect(kept).toEqual(expect.arrayContaining(['launch 0', 'launch 13']));
});

test('a launch that outgrows the limit loses its start, pictures included, and says so', () => {
  const root = temporaryRoot();
  const limits = { launches: 10, bytes: 256_000 };
  write(new Trace(placeIn(root, 'earlier', { limits })), 'old');
  const trace = new Trace(placeIn(root, 'long', { limits }));
  for (let n = 0; n < 300; n++) {
    trace.add(event([n, 'x'.repeat(1000)]), [Buffer.from(String(n).padEnd(1000))]);
    trace.flush();
    if (n % 20 === 0) expect(bytesIn(root)).toBeLessThanOrEqual(limits.bytes);
  }
  trace.close();

  const reader = new TraceReader(trace.folder as string);
  expect([...reader.read()].at(-1)?.record).toMatchObject({ payload: [299, expect.any(String)] });
  expect([reader.isMissingStart, listTraces(root)]).toEqual([true, [trace.folder]]);
});

test('secrets are masked before a long value is cut, and a step keeps a variable for them', () => {
  rememberSecret('hunter"2', 'PASSWORD');
  rememberSecret('pw');
  const trace = new Trace(placeIn(temporaryRoot()));
  const step = { tool: 'say', arguments: { text: 'hunter"2' } };
  trace.add({ type: 'call', ms: 1, caller: 'c', tool: 'say', arguments: step.arguments, step });
  write(trace, 'a\npw', `${'x'.repeat(64 * 1024 - 6)}hunter"2 and more`);

  expect(readFileSync(firstPart(trace), 'utf8')).not.toMatch(/hunt|pw/);
  expect(recordsIn(trace.folder as string)).toMatchObject([
    { arguments: { text: '***' }, step: { arguments: { text: '${env.PASSWORD}' } } },
    { payload: 'a\n***' },
    { cut: ['payload'] },
  ]);
});

test('a trace of GABS 2.1 opens whole', () => {
  const reader = new TraceReader(fileURLToPath(new URL('../compat/samples/gabs-2.1/trace', import.meta.url)));
  const records = [...reader.read()].map(({ record }) => record);
  const stored = readFileSync(join(reader.folder, 'records-0001.jsonl'), 'utf8').trim().split('\n');

  expect(records).toEqual(stored.map((line) => JSON.parse(line)));
  expect(new Set(records.map(({ type }) => type))).toEqual(
    new Set(['call', 'event', 'log', 'error', 'status', 'note']),
  );
  expect(records.flatMap(({ pictures = [] }) => pictures).map((name) => reader.picture(name))).toEqual([
    expect.any(Buffer),
  ]);
});

test.each([
  ['tested', { type: 'running', tool: 'time/sleep' }],
  ['unwatched', { type: 'status', status: 'exited', unwatched: true }],
])('the %s trace of GABS 2.2 opens whole', (name, novelty) => {
  const reader = new TraceReader(
    fileURLToPath(new URL(`../compat/samples/gabs-2.2/traces/${name}`, import.meta.url)),
  );
  const stored = (file: string) =>
    readFileSync(join(reader.folder, file), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const records = [...reader.read()].map(({ record }) => record);

  expect([[reader.header], records]).toEqual([stored('trace.json'), stored('records-0001.jsonl')]);
  expect(records).toContainEqual(expect.objectContaining(novelty));
});
