// A small colony game for the explorer to break. With SOUND set, none of its bugs is there.

import { randomUUID } from 'node:crypto';
import { serveMod } from '../mod.mjs';

const buggy = !process.env.SOUND;
const PRICES = { bread: 0, sword: 7 };
const world = { width: 8, gold: 10, shopIsOpen: false, units: new Map(), gone: new Set(), party: [] };

const refuse = (message) => Object.assign(new Error(message), { code: -32602 });

function unitOf(id) {
  if (!world.units.has(id)) throw refuse(`There is no unit ${id}.`);
  return world.units.get(id);
}

const tools = {
  'map/resize': ({ width }) => {
    if (width === 0 && buggy) throw new Error('Division by zero in the minimap');
    if (!(width > 0)) throw refuse('A map needs a width.');
    world.width = width;
    return { width };
  },
  'unit/spawn': ({ kind = 'worker' }) => {
    if (world.units.size >= 6) throw refuse('The colony is full.');
    const id = randomUUID();
    world.units.set(id, { id, kind, x: 0 });
    return { id };
  },
  'unit/move': ({ unitId, x = 0 }) => {
    const unit = unitOf(unitId);
    if (x === 63 && buggy) process.exit(3);
    unit.x = x;
    return { x };
  },
  'unit/dismiss': ({ unitId }) => {
    world.gone.add(unitOf(unitId).id);
    world.units.delete(unitId);
    world.party = world.party.filter((id) => id !== unitId);
    return {};
  },
  'unit/heal': ({ unitId }) => {
    if (buggy && world.gone.has(unitId))
      console.error(new TypeError(`Cannot heal ${unitId}, which is disposed`));
    return { healed: unitOf(unitId).id };
  },
  'party/join': ({ unitId }) => {
    if (world.party.includes(unitOf(unitId).id)) throw refuse('It is in the party.');
    return { size: world.party.push(unitId) };
  },
  'party/swap': () => {
    if (world.party.length < 2) throw refuse('It takes two.');
    if (buggy) throw new Error('Index was outside the bounds of the party');
    return { leader: world.party.reverse()[0] };
  },
  'shop/toggle': () => {
    world.shopIsOpen = !world.shopIsOpen;
    return { open: world.shopIsOpen };
  },
  'shop/buy': ({ item }) => {
    if (!world.shopIsOpen || !(item in PRICES)) throw refuse('That is not for sale now.');
    if (world.gold < (buggy ? 1 : PRICES[item])) throw refuse('Too little gold.');
    world.gold -= PRICES[item];
    return { gold: world.gold };
  },
  'game/save': () => {
    if (buggy && world.shopIsOpen) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600_000);
    return { saved: true };
  },
  'game/quit': () => process.exit(0),
};

const takes = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const unitId = { type: 'string' };
const schemas = {
  'map/resize': takes({ width: { type: 'integer', minimum: 0, maximum: 64 } }),
  'unit/spawn': takes({ kind: { enum: ['worker', 'guard'] } }, []),
  'unit/move': takes({ unitId, x: { type: 'integer', minimum: 0, maximum: 63 } }),
  'unit/dismiss': takes({ unitId }),
  'unit/heal': takes({ unitId }),
  'party/join': takes({ unitId }),
  'shop/buy': takes({ item: { enum: Object.keys(PRICES) } }),
};

process.on('SIGTERM', () => process.exit(0));
serveMod(tools, undefined, {
  schemas,
  state: () => ({
    gold: world.gold,
    shopIsOpen: world.shopIsOpen,
    party: world.party,
    units: [...world.units.values()],
  }),
});
