// Finds the thing that answers to input, among all that move.

import { LRUCache } from 'lru-cache';
import { isRestart } from '../controls.ts';
import { type Changes, type GameState, type Position, shiftBetween } from '../state/game-state.ts';
import { Actor, IN_A_LIST } from './actor.ts';
import { AT_REST, type Motion } from './responses.ts';

const MOST_CANDIDATES = 200;
/** Another thing must answer so much better to take an actor's place. */
const LEAD = 1.25;

/** One move, as the next is compared with it. */
export interface Sample {
  held: string[];
  motions: Map<string, Motion>;
}

const kinds = new LRUCache<string, string>({
  max: 5000,
  memoMethod: (name) => name.replace(/^[^/]*\//, '').replace(/#\d+/g, ''),
});
/** In Godot the player of each level is another node, under that level's root. */
export const kindOf = (name: string): string => kinds.memo(name);

export interface Standing {
  actor: Actor;
  /** As the state has it. */
  name: string;
  at: Position;
  /** The scene or the level, in which alone a position means something. */
  area: string;
}

export class Actors {
  readonly #candidates = new LRUCache<string, Actor>({ max: MOST_CANDIDATES });
  readonly #moved = new Set<Actor>();
  #latest: Actor | undefined;

  /** Of the actor that was seen last. */
  get gait(): 'walking' | 'jumping' | 'none' {
    return this.#latest?.steering.gait ?? 'none';
  }

  /** Takes in a move, and gives what the next one is compared with. */
  learn(state: GameState, { moved }: Changes, held: string[], frames: number, last?: Sample): Sample {
    const motions = new Map<string, Motion>();
    for (const [name, before] of moved) {
      const shift = shiftBetween(before, state.positions.get(name) ?? before);
      const actor = this.#candidates.get(kindOf(name)) ?? new Actor(kindOf(name));
      this.#candidates.set(actor.name, actor);
      this.#moved.add(actor);
      actor.hasHeight ||= Boolean(before[1]);
      if (actor.score > 0 && actor.isLeap(shift, frames)) continue;
      actor.noteStep(shift, frames);
      motions.set(name, [0, 1, 2].map((axis) => Math.sign(shift[axis] ?? 0)).concat(1));
    }
    if (!last) return { held, motions };

    const turned = [...held, ...last.held].filter(
      (control) => held.includes(control) !== last.held.includes(control) && !isRestart(control),
    );
    // While a thing stands still, as behind a menu, nothing is learnt of it.
    for (const name of new Set([...motions.keys(), ...last.motions.keys()])) {
      const [before = AT_REST, after = AT_REST] = [last.motions.get(name), motions.get(name)];
      const actor = this.#candidates.get(kindOf(name));
      for (const control of turned)
        actor?.responses.noteTurn(control, held.includes(control) ? 1 : -1, before, after);
    }
    for (const name of state.positions.keys()) {
      const starts = IN_A_LIST.test(name) ? undefined : this.#candidates.peek(kindOf(name))?.responses.starts;
      const [before, after] = [last.motions.get(name), motions.get(name)];
      if (!before) starts?.moving.note(turned, after !== undefined);
      else if (!before[1]) starts?.rising.note(turned, Boolean(after?.[1]));
    }
    return { held, motions };
  }

  rescore(likely: string[]): void {
    for (const actor of this.#moved) actor.rescore(likely);
    this.#moved.clear();
  }

  /** The best of those that are there now. */
  standing(state: GameState, area: string): Standing | undefined {
    let best: Standing | undefined;
    let most = 0;
    for (const [name, at] of state.positions) {
      const actor = this.#candidates.peek(kindOf(name));
      const score = (actor?.score ?? 0) * (actor === this.#latest ? LEAD : 1);
      if (actor && score > most) [best, most] = [{ actor, name, at, area }, score];
    }
    const { distance } = state;
    if (best) best.actor.isScrolled = !best.actor.goesSideways && distance !== undefined;
    if (best?.actor.isScrolled) best.at = best.at.with(0, distance ?? 0);
    this.#latest = best?.actor ?? this.#latest;
    return best;
  }
}
