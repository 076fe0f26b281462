// A thing that moves, and may be the player's: how fast it goes, and how well it answers to the controls.

import { directionOf } from '../controls.ts';
import type { Position } from '../state/game-state.ts';
import { Responses } from './responses.ts';
import { Steering } from './steering.ts';

const SPEED_SAMPLES = 31;
/** A cell is as wide as the actor goes in so many frames. */
const CELL_FRAMES = 12;
/** In times what it can walk. */
const [LEAP, FALL] = [1.8, 5];
/** A `proof` is a score that chance does not give to a thing that moves by itself. */
const LEAST = { steps: 8, runs: 4, score: 0.5, proof: 4.5 };
/** Among the many things of a list, one would answer to some control by chance. */
const DOUBT_IN_A_LIST = 2;
const PLAYER_NAME = /(?<![a-z])(player|hero|avatar)\d?(\.(pos|position|rect))?$/i;
export const IN_A_LIST = /\.\d/;
const CAMERA_NAME = /cam|view|translate|shake/i;

/** Walls and slow starts make many steps short. */
const upperQuartile = (numbers: number[]): number =>
  numbers.toSorted((a, b) => a - b)[Math.floor(0.75 * numbers.length)] ?? 0;

export class Actor {
  score = 0;
  /** How many it has been seen to make. */
  moves = 0;
  goesSideways = false;
  hasHeight = false;
  /** The way that the world has gone by stands for its first axis. */
  isScrolled = false;
  /** The length of its step, if it goes from tile to tile. */
  tile: number | undefined;
  readonly steering = new Steering();
  readonly responses = new Responses();
  /** The speeds of its long moves. One that slides is slow to start. */
  readonly #runs: number[] = [];
  readonly #steps: { distance: number; frames: number }[] = [];
  #isProven = false;
  #speed: number | undefined;
  #cell: number | undefined;

  constructor(readonly name: string) {}

  get speed(): number {
    const isSlow = this.steering.slides && this.#runs.length >= LEAST.runs;
    this.#speed ??= upperQuartile(
      isSlow ? this.#runs : this.#steps.map(({ distance, frames }) => distance / frames),
    );
    return this.#speed;
  }

  /** It is changed only if it proves far too small, since every cell is then new again. */
  get cell(): number {
    this.#cell ??= this.#dueCell;
    return this.#cell;
  }

  /** One that slides every way cannot be led to a small one. */
  get #dueCell(): number {
    return this.speed * CELL_FRAMES * (this.steering.slides && !this.steering.hasGravity ? 2 : 1);
  }

  /** It cannot be walked, but a control sends it from one rest to the next. */
  get hops(): boolean {
    const { rests, controls } = this.responses.starts.moving;
    return (
      this.steering.headings.length === 0 && !this.isScrolled && controls.length > 0 && rests > this.moves / 3
    );
  }

  /** It has been put somewhere else, and has not gone there. */
  isLeap(shift: Position, frames: number): boolean {
    const reach = this.cell + this.speed * frames;
    // Along the second axis it may fall.
    return shift.some((part, axis) => Math.abs(part) > (axis === 1 ? FALL : LEAP) * reach);
  }

  /** For a leap: it has walked out on one side of a room, and come in on the other. */
  hasWrapped(shift: Position, held: string[]): boolean {
    return held.some((control) => {
      const { axis, way } = this.steering.headingOf(control) ?? { axis: 0, way: 0 };
      const aside = shift.filter((part, one) => one !== axis && Math.abs(part) >= this.cell);
      return way * (shift[axis] ?? 0) < 0 && aside.length === 0 && !this.steering.hasGravity;
    });
  }

  /** A fall is quicker than any walk, so up and down count only for a thing that never goes sideways. */
  noteStep([x = 0, y = 0, z = 0]: Position, frames: number): void {
    // A body that slides along a wall is nudged off it.
    const across = Math.max(Math.abs(x), Math.abs(z));
    const sideways = across > Math.abs(y) / 20 ? across : 0;
    this.moves++;
    if (sideways && !this.goesSideways) this.#steps.length = 0;
    this.goesSideways ||= sideways > 0;
    const distance = this.goesSideways ? sideways : Math.abs(y);
    if (distance === 0) return;
    if (this.tile && Math.abs(distance / this.tile - Math.round(distance / this.tile)) > 0.01)
      [this.tile, this.#cell] = [undefined, undefined];
    if (frames >= 2 * CELL_FRAMES && this.#runs.push(distance / frames) > SPEED_SAMPLES) this.#runs.shift();
    if (this.#steps.push({ distance, frames }) > SPEED_SAMPLES) this.#steps.shift();
  }

  /** `likely` are the controls that the game is known to read. */
  rescore(likely: string[]): void {
    const isNamed = PLAYER_NAME.test(this.name);
    const doubt = IN_A_LIST.test(this.name) && !isNamed ? DOUBT_IN_A_LIST : 1;
    const bias = CAMERA_NAME.test(this.name) ? 0.5 : isNamed ? 1.5 : 1 / doubt ** 3;
    this.#speed = undefined;
    if (!this.tile) this.#findTile();
    this.steering.revise(likely.filter((control) => this.hasHeight || directionOf(control)?.axis !== 1));
    if (this.#cell && !this.tile && this.#dueCell > 1.7 * this.#cell && this.#steps.length === SPEED_SAMPLES)
      this.#cell = undefined;
    const score = bias * Math.hypot(Number(isNamed), this.responses.score(likely, doubt));
    // What has clearly answered once stays an actor, though later play says less.
    this.#isProven ||= doubt === 1 && score > 0 && (score > LEAST.proof || this.steering.headings.length > 0);
    this.score = this.#steps.length < LEAST.steps ? 0 : Math.max(score, this.#isProven ? LEAST.score : 0);
  }

  #findTile(): void {
    const least = Math.min(...this.#steps.map(({ distance }) => distance));
    const single = this.#steps.filter(({ distance }) => distance === least);
    const isTile = single.length >= Math.max(LEAST.steps, this.#steps.length / 2);
    const lengths = single.map(({ frames }) => frames);
    if (isTile && Math.max(...lengths) > 1.4 * Math.min(...lengths)) [this.tile, this.#cell] = [least, least];
  }
}
