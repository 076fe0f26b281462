import { setTimeout } from 'node:timers/promises';
import { abortable, atMost } from '../../../base/waiting.ts';
import type { Placed } from './tree.ts';

let pings = 0;

/** Whether the game reads its events within `ms`, all earlier ones included. Not every game takes part. */
export async function answersPing({ x, id }: Placed, ms: number): Promise<boolean | undefined> {
  const [protocols, ping] = await Promise.all([x.atom('WM_PROTOCOLS'), x.atom('_NET_WM_PING')]);
  if (!(await x.numbers(id, 'WM_PROTOCOLS')).includes(ping)) return undefined;

  const stamp = ++pings;
  let listener: (event: { data?: number[] }) => void = () => {};
  const answered = new Promise<true>((resolve) => {
    listener = ({ data }) => data?.[0] === ping && data[1] === stamp && resolve(true);
  });
  x.setup.client.on('event', listener);
  x.order('SendClientMessage', id, id, protocols, 32, [ping, stamp, id], 0);
  try {
    return (await atMost(ms, [], (signal) => abortable(answered, signal))) ?? false;
  } finally {
    x.setup.client.off('event', listener);
  }
}

/** Gives the game the time to act on what it has been sent. */
export async function catchUp(window: Placed): Promise<void> {
  const answered = await answersPing(window, 1000);
  await setTimeout(answered ? 50 : 250);
}
