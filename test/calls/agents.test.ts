// Several callers share one real game. Each knows only the replies that it got.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { ConfigStore } from '../../src/config/store.ts';
import { SESSION_DEFAULTS } from '../../src/session/host.ts';
import { Sessions } from '../../src/session/sessions.ts';
import { createAgent, TOOL_NAMES } from '../../src/tools/registry.ts';
import { applyDelta } from '../support/apply-delta.ts';
import { createWorld, type Json, mod } from '../support/world.ts';

const DELTA = { tool: 'games_state', arguments: { delta: true } };
const EVENTS = { tool: 'games_events', arguments: { limit: 3 } };
const NEVER = { expect: { never: true } };

const READS = {
  delta: ['games_state', DELTA.arguments],
  full: ['games_state', { preset: 'full' }],
  compact: ['games_state', {}],
  cut: ['games_state', { preset: 'full', maxBytes: 150 }],
  events: ['games_events', EVENTS.arguments],
  channel: ['games_events', { channels: ['unit/died'], limit: 2 }],
  batch: ['games_batch', { steps: [DELTA, EVENTS, DELTA] }],
  failedDelta: ['games_batch', { steps: [{ ...DELTA, ...NEVER }] }],
  failedEvents: ['games_batch', { steps: [{ ...EVENTS, ...NEVER }] }],
  refusal: ['error/throw', {}],
};

const small = fc.nat(2);
const read = fc.record({
  caller: small,
  // Several at once overlap.
  kinds: fc.array(fc.constantFrom(...Object.keys(READS)), { minLength: 1, maxLength: 2 }),
  fate: fc.constantFrom('delivered', 'delivered', 'cancelled', 'lost'),
});
const change = fc.record({
  state: fc.record({ hp: small, units: fc.array(small, { minLength: 9, maxLength: 11 }) }),
  channels: fc.array(fc.constantFrom('tick', 'unit/died'), { maxLength: 3 }),
});

test('every caller can rebuild the state and all events, however its calls end', async () => {
  const world = createWorld({ g: mod({ state: {} }) });
  await world.cli('games', 'start', 'g', '--wait');

  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(read, read, change), { minLength: 10, maxLength: 30 }),
      async (moves) => {
        const sessions = new Sessions(new ConfigStore(world.dir), {
          ...SESSION_DEFAULTS,
          reservedNames: TOOL_NAMES,
        });
        onTestFinished(() => sessions.leave());
        const god = createAgent(sessions, { name: 'god' });
        await god.call('games_connect', { gameId: 'g', forceTakeover: true });

        let truth: Json = { hp: 0, units: Array.from({ length: 9 }, (_, id) => ({ id, hp: 0 })) };
        await god.call('state/put', { value: truth });
        const sent: number[] = [];
        const callers = [0, 1, 2].map((index) => ({
          agent: createAgent(sessions, { name: String(index) }),
          state: undefined as Json,
          read: new Set<number>(),
          attached: new Set<number>(),
        }));
        for (const { agent } of callers) await agent.call('games_connect', { gameId: 'g', events: 'full' });

        function learn(caller, kind: string, value: Json) {
          // Under a small cap the riding events give way, and the reply says so.
          const isShortened = kind === 'cut' && JSON.stringify(value).includes('notes were shortened');
          for (const n of isShortened ? sent : (value._gabs?.events ?? []).map(({ payload }) => payload.n))
            caller.attached.add(n);
          const { _gabs, ...plain } = value;
          if (kind === 'full' || (kind === 'cut' && !_gabs?.truncated)) caller.state = plain;
          if (kind === 'compact' && caller.state && 'hp' in plain)
            caller.state = { ...caller.state, hp: plain.hp };
          for (const part of kind === 'batch' ? value.results : [plain]) {
            if ('changed' in part || 'full' in part) {
              caller.state = applyDelta(caller.state, part);
              expect(caller.state).toEqual(truth);
            }
            for (const { payload } of part.events ?? []) {
              caller.read.add(payload.n);
              caller.attached.add(payload.n);
            }
          }
        }

        for (const move of moves) {
          if ('state' in move) {
            truth = { hp: move.state.hp, units: move.state.units.map((hp, id) => ({ id, hp })) };
            await god.call('state/put', { value: truth });
            for (const channel of move.channels)
              await god.call('event/emit', { channel, payload: { n: sent.push(sent.length + 1) } });
            continue;
          }
          const caller = callers[move.caller];
          const controller = new AbortController();
          const replies = move.kinds.map(async (kind) => {
            const reply = await caller.agent.call(...READS[kind], { signal: controller.signal });
            if (move.fate === 'delivered') learn(caller, kind, JSON.parse(reply.text));
            if (move.fate === 'lost') reply.takeBack();
          });
          if (move.fate === 'cancelled') controller.abort();
          await Promise.all(replies);
        }

        for (const caller of callers) {
          learn(caller, 'delta', (await caller.agent.call(...READS.delta)).value);
          expect([...caller.attached].sort((a, b) => a - b)).toEqual(sent);
          learn(caller, 'events', (await caller.agent.call('games_events', { limit: 1000 })).value);
          expect([...caller.read].sort((a, b) => a - b)).toEqual(sent);
          expect((await caller.agent.call(...READS.delta)).value).toEqual({ changed: {} });
        }
        await sessions.leave();
      },
    ),
    // Shrinking takes minutes of calls.
    { numRuns: 30, endOnFailure: true },
  );
});
