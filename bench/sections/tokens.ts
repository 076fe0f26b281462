import assert from 'node:assert/strict';
import { gameId, Playing } from '../support/playing.ts';
import { type Command, GABS } from '../support/sandbox.ts';
import type { Json, ToolReply } from '../support/server.ts';
import { type Row, showCount, showRatio } from '../support/table.ts';
import { Picture } from '../support/workloads.ts';

const ROUNDS = 120;
const ACTIONS = 6;
const CHANGES = 8;
const SIZE = { tools: 100, units: 200 };
const TARGETS = { bytes: 130_000, turns: 400 };

interface Play {
  bytes: number;
  turns: number;
  /** The units as the model knew them in each round. */
  seen: Json[][];
}

/** Even the lean play looks in a turn of its own, since a model must see before it acts. */
async function play(program: Command, style: 'plain' | 'lean'): Promise<Play> {
  const playing = await Playing.start(program, SIZE);
  const { server } = playing;
  const { result } = await server.request('tools/list', {});
  const total: Play = { bytes: Buffer.byteLength(JSON.stringify(result.tools)), turns: 1, seen: [] };
  const read = ({ text, value }: ToolReply): Json => {
    total.bytes += Buffer.byteLength(text);
    total.turns++;
    return value;
  };

  assert.equal(read(await server.tool('games_tool_names', { gameId, brief: true })).total, SIZE.tools);

  const picture = new Picture();
  for (let round = 0; round < ROUNDS; round++) {
    const orders = Array.from({ length: ACTIONS }, (_, n) => ({ id: 1000 + round + n, job: 'mining' }));
    const replies: Json[] = [];

    if (style === 'lean') {
      const named = picture.apply(read(await playing.call('world/look', {}, { delta: true })));
      assert.equal(named, round === 0 ? SIZE.units : CHANGES);
      total.seen.push(picture.units);
      const steps = orders.map((order) => ({ tool: 'unit/order', arguments: order }));
      replies.push(...read(await server.tool('games_batch', { gameId, steps })).results);
    } else {
      total.seen.push(read(await playing.call('world/look')).units);
      for (const order of orders) replies.push(read(await playing.call('unit/order', order)));
    }

    assert.deepEqual(
      replies,
      orders.map(({ id }, n) => ({ success: true, id, order: round * ACTIONS + n + 1 })),
    );
    if (round % 2 === 1) assert.match(read(await server.tool('games_status', { gameId })).status, /^running/);
  }
  await playing.close();
  return total;
}

export async function tokens(peer?: Command): Promise<Row[]> {
  const plain = await play(GABS, 'plain');
  const lean = await play(GABS, 'lean');
  const theirs = peer && (await play(peer, 'plain'));
  // The game is deterministic, so the plain play saw the truth.
  assert.deepEqual(lean.seen, plain.seen, 'the deltas do not reproduce the state');
  if (theirs) assert.deepEqual(theirs.seen, plain.seen);

  const row = (what: string, key: 'bytes' | 'turns'): Row => ({
    cells: {
      What: what,
      'Plain calls': showCount(plain[key]),
      'Deltas and batches': showCount(lean[key]),
      Ratio: showRatio(lean[key] / plain[key]),
      'Peer, plain': theirs && showCount(theirs[key]),
      Target: `≤ ${showCount(TARGETS[key])}`,
    },
    holds: lean[key] <= TARGETS[key],
  });
  return [row('Bytes the model reads', 'bytes'), row('Turns', 'turns')];
}
