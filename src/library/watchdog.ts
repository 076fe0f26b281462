// A program of its own; see watch.ts. Its input ends when the process that launched the game has gone.
import { text } from 'node:stream/consumers';

const lines = (await text(process.stdin)).trim().split('\n');
await (await import('./abandoned.ts')).endAbandoned(JSON.parse(lines.at(-1) ?? ''));
process.exit(0);
