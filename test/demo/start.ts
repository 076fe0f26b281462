import { fileURLToPath } from 'node:url';
import { spawnGame } from '../support/raw-client.ts';

const program = fileURLToPath(new URL('../../dist/demo-game.js', import.meta.url));

export const spawnDemo = (env?: NodeJS.ProcessEnv) => spawnGame(process.execPath, [program], env);

export const joinDemo = async () => (await spawnDemo()).join();

/** Good arguments for every tool, in an order that works. */
export const TOUR = {
  'level/list': {},
  'level/load': { level: 'brook' },
  'objects/place': { kind: 'gadget', gadget: 'exit', x: 2, y: 2 },
  'objects/update': { uid: 9, x: 3 },
  'objects/delete': { uid: 9 },
  'editor/apply': { edits: [{ op: 'place', kind: 'steel', x: 40, y: 12 }] },
  'objects/list': { since: 2, limit: 1 },
  'skill/apply': { skill: 'builder', walker: 0 },
  'time/step': { ticks: 100 },
  'screen/capture': {},
};
