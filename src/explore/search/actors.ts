// Finds the thing that answers to input: the one whose motion changes just when a control is pressed or let go.
// Merely moving while something is held proves little, since an enemy may keep its course for just as long.

import { LRUCache } from 'lru-cache';
import { type Changes, type GameState, type Position, shiftBetween } from './game-state.ts';
import { Steering } from './steering.ts';

const MOST_CANDIDATES = 200;
const SPEED_SAMPLES = 31;
/** A cell is as wide as the actor goes in so many frames. */
const CELL_FRAMES = 12;
/** Once the actor is known, its controls need less proof. */
export const DOUBT = 0.75;
/** In times what it can walk. */
const [LEAP, FALL] = [1.8, 5];
const LEAST = { effect: 0.4, confidence: 3.1, steps: 8 };
/** Another thing must answer so much better to take an actor's place. */
const LEAD = 1.25;
const PLAYER_NAME = /player|hero|avatar/i;
const CAMERA_NAME = /cam|view/i;

/** The direction along each axis, and then whether there was any motion. */
type Motion = number[];

/** One move, as the next is compared with it. */
export interface Sample {
  held: string[];
  motions: Map<string, Motion>;
}

const AT_REST: Motion = [0, 0, 0, 0];
/** Walls and slow starts make many steps short. */
const upperQuartile = (numbers: number[]): number =>
  numbers.toSorted((a, b) => a - b)[Math.floor(0.75 * numbers.length)] ?? 0;

export class Actor {
  score = 0;
  readonly steering = new Steering();
  /** For each control: how often it was pressed or let go, and the sums of what that did to the motion. */
  readonly #turns = new Map<string, { count: number; sums: Motion; squares: Motion }>();
  readonly #steps: { distance: number; frames: number }[] = [];
  #goesSideways = false;
  #speed: number | undefined;
  #cell: number | undefined;

  constructor(readonly name: string) {}

  get speed(): number {
    this.#speed ??= upperQuartile(this.#steps.map(({ distance, frames }) => distance / frames));
    return this.#speed;
  }

  /** It is changed only if it proves far too small, since every cell is then new again. */
  get cell(): number {
    this.#cell ??= this.tile ?? this.speed * CELL_FRAMES;
    return this.#cell;
  }

  /** The length of its step, if it goes from tile to tile. */
  get tile(): number | undefined {
    const least = Math.min(...this.#steps.map(({ distance }) => distance));
    const single = this.#steps.filter(({ distance }) => distance === least);
    const isTile = single.length >= Math.max(LEAST.steps, this.#steps.length / 2);
    return isTile && new Set(single.map(({ frames }) => frames)).size > 1 ? least : undefined;
  }

  /** It has been put somewhere else, and has not gone there. */
  isLeap(shift: Position, frames: number): boolean {
    const reach = this.cell + this.speed * frames;
    // Along the second axis it may fall.
    return shift.some((part, axis) => Math.abs(part) > (axis === 1 ? FALL : LEAP) * reach);
  }

  /** A fall is quicker than any walk, so up and down count only for a thing that never goes sideways. */
  noteStep([x = 0, y = 0, z = 0]: Position, frames: number): void {
    // A body that slides along a wall is nudged off it.
    const sideways =
      Math.max(Math.abs(x), Math.abs(z)) > Math.abs(y) / 20 ? Math.max(Math.abs(x), Math.abs(z)) : 0;
    if (sideways && !this.#goesSideways) this.#steps.length = 0;
    this.#goesSideways ||= sideways > 0;
    const distance = this.#goesSideways ? sideways : Math.abs(y);
    if (distance === 0) return;
    if (this.#steps.push({ distance, frames }) > SPEED_SAMPLES) this.#steps.shift();
  }

  /** `way` is 1 for a press, and -1 for a release. */
  noteTurn(control: string, way: number, before: Motion, after: Motion): void {
    const { count = 0, sums = AT_REST, squares = AT_REST } = this.#turns.get(control) ?? {};
    const changes = after.map((part, index) => way * (part - (before[index] ?? 0)));
    this.#turns.set(control, {
      count: count + 1,
      sums: changes.map((change, index) => change + (sums[index] ?? 0)),
      squares: changes.map((change, index) => change ** 2 + (squares[index] ?? 0)),
    });
  }

  /** What a press of this does to its motion, on average. What could be chance counts as nothing. */
  effectOf(control: string, doubt = 1): Motion {
    const { count = 0, sums = AT_REST, squares = AT_REST } = this.#turns.get(control) ?? {};
    // What stops all motion is a pause.
    if ((sums[3] ?? 0) < -LEAST.effect * count) return AT_REST;
    return sums.map((sum, index) => {
      const least = Math.max(LEAST.effect * count, doubt * LEAST.confidence * Math.sqrt(squares[index] ?? 0));
      return Math.abs(sum) > least ? sum / count : 0;
    });
  }

  rescore(): void {
    const scores = [...this.#turns].map(
      ([control, { count }]) => Math.max(...this.effectOf(control).map(Math.abs)) * Math.sqrt(count),
    );
    const bias = CAMERA_NAME.test(this.name) ? 0.5 : PLAYER_NAME.test(this.name) ? 1.5 : 1;
    this.#speed = undefined;
    this.steering.revise();
    if (
      this.#cell &&
      !this.tile &&
      this.speed * CELL_FRAMES > 2.5 * this.#cell &&
      this.#steps.length === SPEED_SAMPLES
    )
      this.#cell = undefined;
    this.score = this.#steps.length < LEAST.steps ? 0 : bias * Math.hypot(0, ...scores);
  }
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
    return !this.#latest ? 'none' : this.#latest.steering.hasGravity ? 'jumping' : 'walking';
  }

  /** Takes in a move, and gives what the next one is compared with. */
  learn(state: GameState, { moved }: Changes, held: string[], frames: number, last?: Sample): Sample {
    const motions = new Map<string, Motion>();
    for (const [name, before] of moved) {
      const shift = shiftBetween(before, state.positions.get(name) ?? before);
      const actor = this.#candidates.get(kindOf(name)) ?? new Actor(kindOf(name));
      this.#candidates.set(actor.name, actor);
      this.#moved.add(actor);
      if (actor.score > 0 && actor.isLeap(shift, frames)) continue;
      actor.noteStep(shift, frames);
      motions.set(name, [0, 1, 2].map((axis) => Math.sign(shift[axis] ?? 0)).concat(1));
    }
    if (!last) return { held, motions };

    const turned = [...held, ...last.held].filter(
      (control) => held.includes(control) !== last.held.includes(control),
    );
    // While a thing stands still, as behind a menu, nothing is learnt of it.
    for (const name of new Set([...motions.keys(), ...last.motions.keys()])) {
      const [before = AT_REST, after = AT_REST] = [last.motions.get(name), motions.get(name)];
      const actor = this.#candidates.get(kindOf(name));
      for (const control of turned) actor?.noteTurn(control, held.includes(control) ? 1 : -1, before, after);
    }
    return { held, motions };
  }

  rescore(): void {
    for (const actor of this.#moved) actor.rescore();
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
    this.#latest = best?.actor ?? this.#latest;
    return best;
  }
}
