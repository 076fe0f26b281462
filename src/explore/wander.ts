import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { hasAbility } from '../config/bridge-types.ts';
import { reachWindow } from '../session/reach.ts';
import type { Mover } from './attempt.ts';
import type { Experience } from './experience.ts';
import { type Move, mapValues, Reference, referencesIn } from './move.ts';
import type { Random } from './random.ts';
import { drawAction, toolsToTry } from './repertoire.ts';
import { FROM_STATE, SeenValues } from './seen-values.ts';
import { Observer, outline } from './sight.ts';

const CANDIDATES = 24;
/** Many bugs need the same thing done several times, even if it seems to do nothing. */
const REPEAT_SHARE = { first: 0.12, further: 0.55 };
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
export type Footprints = Map<
  number,
  { from: string; schema?: JsonObject; to?: string; wasRefused?: boolean }
>;

/** Chooses each move from what the game shows and what earlier moves led to. */
export function wander({ random, experience, globs, keys, mayGoOn }: Walk, footprints: Footprints): Mover {
  return async function* ({ agent, session, signal }) {
    const steppable = hasAbility(session.game(), 'frames');
    if (globs.length > 0) await reachWindow(session, signal);
    if (toolsToTry(session, globs).length === 0) {
      const names = session.catalog.tools.slice(0, 30).map(({ gabpName }) => gabpName);
      throw new GabsError(
        'invalid_argument',
        `--tools and the game's policy leave nothing to call. It has ${names.join(', ') || 'no tools'}.`,
      );
    }

    const observer = new Observer(agent, session, steppable);
    const seen = new SeenValues();
    const made: Move[] = [];
    let sight = await observer.look(signal);
    let ids = 0;
    let again: Move | undefined;

    while (mayGoOn(made.length)) {
      // A game may add tools as it goes.
      const tools = toolsToTry(session, globs);
      if (tools.length === 0) return;
      seen.setState(sight.state);
      const { place } = sight;
      const scene = { random, seen, sight, keys, lastTool: made.at(-1)?.tool };
      const earlier = again ?? random.pick(made.slice(-REPEAT_WITHIN));
      const share = again ? REPEAT_SHARE.further : REPEAT_SHARE.first;
      again = earlier && random.chance(share * experience.safety(earlier, place)) ? earlier : undefined;
      let { tool, role, args } =
        again ??
        random.weighted(
          Array.from({ length: CANDIDATES }, () => drawAction(tools, scene)),
          (one) => experience.promise(one, place),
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

      const move = { id: ++ids, tool, role, args };
      made.push(move);
      const footprint = { from: place, schema: tools.find(({ name }) => name === tool)?.inputSchema };
      footprints.set(move.id, footprint);
      const { result } = yield move;
      // Until someone acknowledges it, every further move would be refused.
      if (result.failure === 'blocked_by_attention') return;

      const wasRefused = result.failure !== undefined;
      if (!wasRefused) seen.addMove(move, result.seen);
      sight = await observer.look(signal);
      footprints.set(move.id, { ...footprint, to: sight.place, wasRefused });
      // A mod need not show its state, so its answers count, and any of them may have moved it.
      const isInput = steppable || role !== undefined;
      const news = [sight.place, ...(isInput ? [] : [outline([tool, result.seen])])].filter((one) =>
        experience.isNew(one),
      );
      const familiar = sight.place !== place || !isInput ? 'moved' : 'idle';
      experience.learn(move, place, wasRefused ? 'refused' : news.length > 0 ? 'new' : familiar);
    }
  };
}
