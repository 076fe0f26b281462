import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { reachWindow } from '../../session/reach.ts';
import type { Mover } from './episode.ts';
import type { Experience } from './experience.ts';
import { type Action, type Move, mapValues, Reference, referencesIn } from './move.ts';
import type { Random } from './random.ts';
import { drawAction, isSteppable, toolsToTry } from './repertoire.ts';
import { FROM_STATE, SeenValues } from './seen-values.ts';
import { Eyes, outline } from './sight.ts';

const CANDIDATES = 24;
/** Many bugs need the same thing done twice, even if the first time seemed to do nothing. */
const REPEAT_SHARE = 0.15;
const REPEAT_WITHIN = 2;

export interface Walk {
  random: Random;
  experience: Experience;
  globs: string[];
  keys: string[];
  /** Asked before each move. */
  mayGoOn(made: number): boolean;
}

/** What is known of each move of one launch, by its id. */
export type Footprints = Map<number, { from: string; to?: string; wasRefused?: boolean }>;

/** Chooses each move from what the game shows and what earlier moves led to. */
export function wander({ random, experience, globs, keys, mayGoOn }: Walk, footprints: Footprints): Mover {
  return async function* ({ agent, session, signal }) {
    const steppable = isSteppable(session.game());
    if (globs.length > 0) await reachWindow(session, signal);
    if (toolsToTry(session, globs).length === 0) {
      const names = session.catalog.tools.slice(0, 30).map(({ gabpName }) => gabpName);
      throw new GabsError(
        'invalid_argument',
        `--tools and the game's policy leave nothing to call. It has ${names.join(', ') || 'no tools'}.`,
      );
    }

    const eyes = new Eyes(agent, session, steppable);
    const seen = new SeenValues();
    const made: Move[] = [];
    let sight = await eyes.look(signal);
    let ids = 0;

    while (mayGoOn(made.length)) {
      // A game may add tools as it goes.
      const tools = toolsToTry(session, globs);
      if (tools.length === 0) return;
      seen.setState(sight.state);
      const { place } = sight;
      const draw = (): Action => drawAction(tools, steppable, { random, seen, sight, keys });
      const again = made.length > 0 && random.chance(REPEAT_SHARE) && random.pick(made.slice(-REPEAT_WITHIN));
      let { tool, args } =
        again && random.chance(experience.safety(again, place))
          ? again
          : random.weighted(Array.from({ length: CANDIDATES }, draw), (one) =>
              experience.promise(one, place),
            );

      if (referencesIn({ tool, args }).some(({ from }) => from === FROM_STATE)) {
        const id = ++ids;
        yield { id, tool: 'games_state', args: { preset: 'full' } };
        const anchor = (leaf: unknown): unknown =>
          leaf instanceof Reference && leaf.from === FROM_STATE
            ? new Reference(id, leaf.path, leaf.value)
            : leaf;
        args = mapValues(args, anchor) as JsonObject;
      }

      const move = { id: ++ids, tool, args };
      made.push(move);
      footprints.set(move.id, { from: place });
      const { result } = yield move;
      // Until someone acknowledges it, every further move would be refused.
      if (result.failure === 'blocked_by_attention') return;

      const wasRefused = result.failure !== undefined;
      if (!wasRefused) seen.addMove(move, result.seen);
      sight = await eyes.look(signal);
      footprints.set(move.id, { from: place, to: sight.place, wasRefused });
      const news = [sight.place, ...(steppable ? [] : [outline([tool, result.seen])])].filter((one) =>
        experience.isNew(one),
      );
      // A mod need not show its state, so any answer may have moved it.
      const familiar = sight.place !== place || !steppable ? 'moved' : 'idle';
      experience.learn(move, place, wasRefused ? 'refused' : news.length > 0 ? 'new' : familiar);
    }
  };
}
