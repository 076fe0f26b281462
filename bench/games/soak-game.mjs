// A game that misbehaves on request and writes down what happens to it, so that the soak need not trust GABS.
// Its arguments are its record file, and how long it takes to boot and to save.

import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { frame } from './frames.mjs';
import { serveMod } from './mod.mjs';

const [file, bootMs, saveMs] = process.argv.slice(2);
const record = (line) => appendFileSync(file, `${line}\n`);
const never = () => new Promise(() => {});

/** With its start time, since pids are reused. Nothing for the dead. */
function identity(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return /[ZX]/.test(fields[0]) ? undefined : `${pid}:${fields[19]}`;
  } catch {
    return undefined;
  }
}

// Writing before reading means that of two copies booting together, at least one sees the other.
const self = identity(process.pid);
record(`boot ${self}`);
for (const [, other, pid] of readFileSync(file, 'utf8').matchAll(/^boot ((\d+):\d+)$/gm))
  if (other !== self && identity(pid) === other) record(`twin ${self} beside ${other}`);

process.on('SIGTERM', () => setTimeout(() => process.exit(0), Number(saveMs)));

const GARBAGE = [
  'Unhandled exception in Mod.Update()\r\n\r\n',
  'Content-Length: -5\r\n\r\n',
  'Content-Length: 99999999999999\r\n\r\n',
  'Content-Length: 40\r\n\r\n{"v":"gabp/1","ty',
  '{"v":"gabp/1","type":"response"}',
  frame('{"id": nonsense'),
  frame('{"type":"response","id":"__proto__","result":{}}'),
  Buffer.alloc(10_000, 0xfe),
];

const mischief = {
  reload: (amount) => mod.reload(amount),
  garble: (amount, socket) => socket.write(GARBAGE[amount % GARBAGE.length]),
  freeze: (amount) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, amount),
  swallow: never,
  crash: () => process.exit(3),
};

let world = {};

const tools = {
  'soak/turn': (next) => {
    world = next;
    mod.emit({ turn: world.turn });
    return {};
  },
  // It takes a moment, so that a cancellation can come before the reply as well as after.
  'soak/look': () => sleep(5).then(() => world),
  'soak/act': async ({ nonce, ms = 0, misbehave, amount }, socket) => {
    record(`call ${nonce}`);
    if (ms > 0) await sleep(ms);
    if (misbehave) {
      record(`fault ${nonce}`);
      mod.emit({ misbehave });
      await mischief[misbehave](amount, socket);
    }
    return { nonce };
  },
};

await sleep(Number(bootMs));
const mod = serveMod(tools);
