// A program of its own; see watch.ts. Its input ends when the process that launched the games has gone.

import { createInterface } from 'node:readline';
import type { Message, Orders } from './watch.ts';

const standing = new Map<string, Orders>();
for await (const line of createInterface({ input: process.stdin })) {
  const { id, orders }: Message = JSON.parse(line);
  if (orders) standing.set(id, orders);
  else standing.delete(id);
}

await Promise.allSettled(
  [...standing.values()].map(async (orders) => (await import('./abandoned.ts')).endAbandoned(orders)),
);
process.exit(0);
