// The strategy for a game without frames: each launch starts anew, and is guided by what earlier moves led to.

import { reachWindow } from '../session/reach.ts';
import { type Mover, playMoves } from './attempt.ts';
import { Experience } from './experience.ts';
import type { Footprints, Move } from './move.ts';
import { probe } from './probes.ts';
import { assertSomethingToCall, drawAction, toolsToTry } from './repertoire.ts';
import { movesFor, SeenValues } from './seen-values.ts';
import { Observer, outline, type Sight } from './sight.ts';
import type { Job, Means, Strategy } from './strategy.ts';

/** Short launches come first, since what they find is quick to shrink. */
const LENGTHS = [25, 50, 100, 200, 50, 400];
const CANDIDATES = 24;
/** Many bugs need the same thing done several times, even if it seems to do nothing. */
const REPEAT_SHARE = { first: 0.12, further: 0.55 };
const REPEAT_WITHIN = 2;

export class Wanderer implements Strategy {
  places = 0;
  readonly experience = new Experience();

  constructor(private readonly means: Means) {}

  async play(job: Job): ReturnType<Strategy['play']> {
    const { stage } = job;
    const launch = { patienceSeconds: this.means.patience.playing };
    const footprints: Footprints = new Map();
    let isAtGoal = false;
    const played = await playMoves(
      stage,
      launch,
      this.#mover(job, footprints, () => (isAtGoal = true)),
    );

    const last = played.moves.at(-1);
    const effect = played.symptoms.at(-1)?.kind === 'hang' ? 'hung' : 'ended';
    if (last && played.wasCutShort)
      this.experience.learn(last, [footprints.get(last.id)?.from ?? ''], effect);
    return { stage, launch, played, footprints, toGoal: isAtGoal ? played.moves : undefined };
  }

  #isNew(place: string): boolean {
    const isNew = this.experience.isNew(place);
    this.places += Number(isNew);
    return isNew;
  }

  #mover({ random, round, take }: Job, footprints: Footprints, onGoal: () => void): Mover {
    const { globs, probes, coverage } = this.means;
    const experience = this.experience;
    const isNew = (place: string): boolean => this.#isNew(place);

    return async function* (game) {
      const { agent, session, signal } = game;
      if (globs.length > 0) await reachWindow(session, signal);
      assertSomethingToCall(session, toolsToTry(session, globs));

      const observer = new Observer(agent, session);
      const look = async (): Promise<Sight & { isGoal: boolean }> => {
        const sight = await observer.look(signal);
        const { isGoal, guide = '' } = probes.read(await probe(probes.codes, game));
        return { ...sight, place: sight.place + guide, isGoal };
      };
      const seen = new SeenValues();
      const made: Move[] = [];
      let sight = await look();
      let ids = 0;
      let again: Move | undefined;

      while (!sight.isGoal && made.length < (LENGTHS[round % LENGTHS.length] as number) && take(1) > 0) {
        // A game may add tools as it goes.
        const tools = toolsToTry(session, globs);
        if (tools.length === 0) return;
        seen.setState(sight.state);
        const { place, size } = sight;
        const scene = { random, seen, size, lastTool: made.at(-1)?.tool };
        const earlier = again ?? random.pick(made.slice(-REPEAT_WITHIN));
        const share = again ? REPEAT_SHARE.further : REPEAT_SHARE.first;
        again = earlier && random.chance(share * experience.safety(earlier, place)) ? earlier : undefined;
        const action =
          again ??
          random.weighted(
            Array.from({ length: CANDIDATES }, () => drawAction(tools, scene)),
            (one) => experience.promise(one, place),
          );

        const moves = movesFor(action, () => ++ids);
        const move = moves.pop() as Move;
        for (const read of moves) yield read;
        made.push(move);
        footprints.set(move.id, { from: place });
        const { result } = yield move;
        // Until someone acknowledges it, every further move would be refused.
        if (result.failure === 'blocked_by_attention') return;

        const wasRefused = result.failure !== undefined;
        if (!wasRefused) seen.addMove(move, result.seen);
        sight = await look();
        footprints.set(move.id, { from: place, to: sight.place, wasRefused });
        // A mod need not show its state, so its answers count, and any of them may have moved it.
        const news = [
          isNew(sight.place),
          !move.role && experience.isNew(outline([move.tool, result.seen])),
          coverage.read(session) > 0,
        ];
        const familiar = sight.place !== place || !move.role ? 'moved' : 'idle';
        experience.learn(move, [place], wasRefused ? 'refused' : news.includes(true) ? 'new' : familiar);
      }
      if (sight.isGoal) onGoal();
    };
  }
}
