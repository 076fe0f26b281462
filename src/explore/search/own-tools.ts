// Calls one of the tools that a game has added itself.

import type { GameTool } from '../../bridge/bridge.ts';
import type { Playing } from '../attempt.ts';
import type { Random } from '../random.ts';
import { assertSomethingToCall, drawAction } from '../repertoire.ts';
import { movesFor } from '../seen-values.ts';
import { stateOf } from '../sight.ts';
import type { Knowledge } from './knowledge.ts';
import type { Calls, Made, Walker } from './walker.ts';

const CANDIDATES = 16;

export const isPlayersTool = ({ role, name }: GameTool): boolean =>
  role !== undefined && !name.startsWith('window/');

export async function* callOwnTool(
  tools: GameTool[],
  { agent, session, signal }: Playing,
  { experience, nextId }: Knowledge,
  walker: Walker,
  random: Random,
): Calls<Made[]> {
  const { screen, place } = walker.tracker.route;
  const [wide, narrow] = [`${screen}`, `${screen} ${place}`];
  assertSomethingToCall(session, tools);
  walker.seen.setState(await stateOf(agent, session, signal));
  const candidates = Array.from({ length: CANDIDATES }, () =>
    drawAction(tools, { random, seen: walker.seen, size: walker.size }),
  );
  const action = random.weighted(
    candidates,
    (one) => experience.promise(one, narrow) * experience.promise(one, wide) ** 0.25,
  );

  const made = yield* walker.make(movesFor(action, nextId));
  const last = made.at(-1);
  if (last?.move.tool !== action.tool) return made;
  const { move, effect, wasRefused } = last;
  const hasMoved = screen !== walker.tracker.route.screen || effect.changed.size > 0;
  experience.learn(
    move,
    [wide, narrow],
    wasRefused ? 'refused' : effect.isNew ? 'new' : hasMoved ? 'moved' : 'idle',
  );
  return made;
}
