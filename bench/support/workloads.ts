// Work that more than one section measures. Each checks its answer, so that a failure cannot look fast.

import assert from 'node:assert/strict';
import { gameId, type Playing } from './playing.ts';
import { timed } from './samples.ts';
import type { Command, Sandbox } from './sandbox.ts';
import { type Json, Server } from './server.ts';

export const SHAPES = { string: 'one string', objects: 'small objects' } as const;
export type Shape = keyof typeof SHAPES;

let echoes = 0;

export async function echo(game: {
  call(tool: string, args: object): Promise<{ value: Json; ms: number }>;
}): Promise<{ pid: number; ms: number }> {
  const n = ++echoes;
  const { value, ms } = await game.call('bench/echo', { n });
  assert.equal(value.n, n);
  return { pid: value.pid, ms };
}

export async function spawnToToolList(sandbox: Sandbox, program: Command): Promise<number> {
  let server!: Server;
  const ms = await timed(async () => {
    server = await new Server(sandbox, program).initialize();
    const { result } = await server.request('tools/list', {});
    assert(result.tools.some(({ name }: Json) => /^games.call_tool$/.test(name)));
  });
  await server.close();
  return ms;
}

export async function bigResult(
  playing: Playing,
  shape: Shape,
  bytes: number,
  shaping: { maxBytes?: 0 } = {},
): Promise<number> {
  const { value, text, ms } = await playing.call('bench/big', { shape, bytes }, shaping);
  const truncated = value._gabs?.truncated;
  if (truncated) {
    assert.equal(shaping.maxBytes, undefined, 'the cap was lifted, yet the result was cut');
    assert(truncated.bytes >= bytes && value.data.length > 0);
    assert.equal(truncated.cut[0].of, value.count);
  } else {
    assert(text.length >= bytes);
    assert.equal(value.data.length, value.count);
  }
  return ms;
}

/** The reply follows the last event on the same socket, so its time covers them all. */
export async function flood(playing: Playing, count: number): Promise<{ sent: number; ms: number }> {
  const { value, ms } = await playing.call('bench/flood', { count });
  assert.equal(value.count, count);
  return { sent: value.sent, ms };
}

/** Reads the log on from its last read: it must be the flood's unbroken end, with the rest counted as dropped. */
export async function accountForFlood(
  playing: Playing,
  count: number,
): Promise<{ kept: number; dropped: number }> {
  let [kept, dropped] = [0, 0];
  for (let more = true; more; ) {
    const { value } = await playing.server.tool('games_events', { gameId, limit: count });
    dropped += value.dropped ?? 0;
    for (const { payload } of value.events) assert.equal(payload.n, dropped + kept++);
    more = value.more;
  }
  assert(kept > 0);
  assert.equal(kept + dropped, count, 'kept and dropped events do not add up');
  return { kept, dropped };
}

/** A model's picture of the units, kept from nothing but deltas. */
export class Picture {
  units: Json[] = [];

  /** Returns how many units the delta named. */
  apply({ full, changed, removed }: Json): number {
    assert.equal(removed, undefined, 'no unit ever leaves this game');
    if (full) {
      this.units = full.units;
      return this.units.length;
    }
    this.units = this.units.map((unit) => ({ ...unit, ...changed.units[unit.id] }));
    return Object.keys(changed.units).length;
  }
}
