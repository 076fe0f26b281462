import { setTimeout as sleep } from 'node:timers/promises';
import { gameId, Playing } from '../support/playing.ts';
import { HAS_PROC, memoryMb } from '../support/proc.ts';
import { median, repeat } from '../support/samples.ts';
import { type Command, GABS } from '../support/sandbox.ts';
import { type Row, showCount } from '../support/table.ts';
import { accountForFlood, bigResult, echo, flood, SHAPES, type Shape } from '../support/workloads.ts';

const SERVERS = 3;
const SETTLE_MS = 500;
const RESULT_BYTES = 40e6;
const EVENTS = 200_000;

interface Case {
  what: string;
  targetMb: number;
  /** Set if it takes an argument that Go GABS lacks. */
  oursOnly?: boolean;
  measure(playing: Playing, isOurs: boolean): Promise<{ mb: number; note?: string }>;
}

const start = (playing: Playing): Promise<unknown> => playing.server.tool('games_start', { gameId });

const idle = (what: string, withGame: boolean): Case => ({
  what,
  targetMb: 85,
  async measure(playing) {
    await playing.server.request('tools/list', {});
    if (withGame) await start(playing).then(() => echo(playing));
    await sleep(SETTLE_MS);
    return { mb: memoryMb(playing.server.pid, 'VmRSS') };
  },
});

const big = (shape: Shape, whole: boolean): Case => ({
  what: `Peak on 40 MB, ${SHAPES[shape]}, ${whole ? 'maxBytes 0' : 'default cap'}`,
  targetMb: 500,
  oursOnly: whole,
  async measure(playing) {
    await start(playing);
    await bigResult(playing, shape, RESULT_BYTES, whole ? { maxBytes: 0 } : {});
    return { mb: memoryMb(playing.server.pid, 'VmHWM') };
  },
});

const events: Case = {
  what: `Peak under ${showCount(EVENTS)} events`,
  targetMb: 200,
  async measure(playing, isOurs) {
    await start(playing);
    const { sent } = await flood(playing, EVENTS);
    const log = isOurs && (await accountForFlood(playing, EVENTS));
    return {
      mb: memoryMb(playing.server.pid, 'VmHWM'),
      note: log
        ? `${showCount(log.kept)} kept + ${showCount(log.dropped)} dropped`
        : `was sent ${showCount(sent)}`,
    };
  },
};

const CASES: Case[] = [
  idle('Idle, before any game', false),
  idle('Idle, one game connected', true),
  big('string', false),
  big('objects', false),
  big('string', true),
  big('objects', true),
  events,
];

/** A peak cannot be reset, so every sample is a fresh server. */
async function sample({ measure }: Case, program: Command): Promise<{ mb: number; shown: string }> {
  let note: string | undefined;
  const samples = await repeat(SERVERS, async () => {
    const playing = await Playing.idle(program);
    const result = await measure(playing, program === GABS);
    await playing.close();
    note = result.note;
    return result.mb;
  });
  const mb = median(samples);
  return { mb, shown: `${mb.toFixed(1)} MB${note ? ` (${note})` : ''}` };
}

export async function memory(peer?: Command): Promise<Row[]> {
  const rows: Row[] = [];
  for (const one of CASES) {
    const ours = HAS_PROC ? await sample(one, GABS) : undefined;
    const theirs = ours && peer && !one.oursOnly ? await sample(one, peer) : undefined;
    rows.push({
      cells: {
        What: one.what,
        Ours: ours?.shown ?? 'not measured: needs /proc',
        Peer: theirs?.shown,
        Target: `≤ ${one.targetMb} MB`,
      },
      holds: ours && ours.mb <= one.targetMb,
    });
  }
  return rows;
}
