// The game that is measured against. Its arguments are how many tools and how many units it has.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveMod } from './mod.mjs';

const [toolCount = 20, unitCount = 200] = process.argv.slice(2).map(Number);
const ORDERS_PER_ROUND = 6;
const MOVING_SHARE = 8 / 200;

const unit = (n) => ({
  id: 1000 + n,
  name: `Colonist ${n}`,
  x: (n * 37) % 250,
  y: (n * 91) % 250,
  hp: 100,
  job: ['hauling', 'mining', 'idle', 'cooking'][n % 4],
});
const units = Array.from({ length: unitCount }, (_, n) => unit(n));
let moves = 0;
let orders = 0;

function advance() {
  for (let n = 0; n < unitCount * MOVING_SHARE; n++) {
    const mover = units[(moves++ * 7) % unitCount];
    mover.x++;
    mover.y++;
  }
}

function bigResult(shape, bytes) {
  if (shape === 'string') return JSON.stringify({ count: bytes, data: 'x'.repeat(bytes) });
  const items = [];
  for (let size = 0; size < bytes; size += items.at(-1).length + 1)
    items.push(JSON.stringify(unit(items.length)));
  return `{"count":${items.length},"data":[${items.join(',')}]}`;
}
// Built once, so that the time to build it is not charged to GABS.
const built = new Map();

const tools = {
  'bench/echo': ({ n }) => ({ n, pid: process.pid }),
  'bench/slow': ({ n, ms }) => sleep(ms, { n }),
  'bench/big': ({ shape, bytes }) => {
    const key = `${shape} ${bytes}`;
    if (!built.has(key)) built.set(key, bigResult(shape, bytes));
    return built.get(key);
  },
  'bench/flood': async ({ count }, socket) => {
    let sent = 0;
    for (let n = 0; n < count; n++) {
      if (n % 500 === 0) socket.cork();
      sent += mod.emit({ n, unit: unit(n % 200) });
      if (n % 500 !== 499 && n !== count - 1) continue;
      socket.uncork();
      if (socket.writableNeedDrain) await once(socket, 'drain');
    }
    return { count, sent };
  },
  'world/look': () => ({ units }),
  'world/advance': () => {
    advance();
    return { moves };
  },
  'unit/order': ({ id }) => {
    if (++orders % ORDERS_PER_ROUND === 0) advance();
    return { success: true, id, order: orders };
  },
};
for (let n = Object.keys(tools).length; n < toolCount; n++) tools[`area${n % 40}/action${n}`] = () => ({ n });

const mod = serveMod(tools, (port) => console.log(port));
