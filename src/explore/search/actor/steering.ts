// Which controls walk an actor along which axis, and how fast.

import type { Action } from '../../move.ts';
import { holding, startingAt } from '../../timed.ts';
import { type Control, directionOf } from '../controls.ts';
import { type Position, shiftBetween } from '../state/game-state.ts';

const SAMPLES = 24;
/** Of a control's walks along an axis, nearly all must go the same way. An actor that slides may later blur that. */
const LEAST_AGREEMENT = { atFirst: 0.72, later: 0.3 };
const MOST_FAILED_STARTS = 3;
const LONGEST_WALK = { frames: 300, taps: 24 };
/** So many of the moves that hold nothing for up or down must end at another height. */
const FALLS = { count: 2, share: 0.02, proof: 10 };
export const TAP_FRAMES = 6;
/** An actor that slides has stopped after so many frames. */
export const SETTLING_FRAMES = 14;
/** Stands for the control of an actor that runs by itself. */
export const DRIFT = 'time';

export interface Heading {
  control: string;
  axis: number;
  /** 1 or -1. */
  way: number;
  /** For each frame. */
  speed: number;
}

export class Steering {
  /** Both ways along each axis that the actor can be walked on. */
  headings: Heading[] = [];
  hasGravity = false;
  /** For an actor that goes from tile to tile: the frames after which it can surely take its next step. */
  stepFrames = TAP_FRAMES;
  /** For each control that was held alone: the latest speeds along each axis, without the standstills. */
  readonly #walks = new Map<string, number[][]>();
  /** For each control: how often it was pressed on the ground, and how often the actor then rose. */
  readonly #lifts = new Map<string, { tries: number; lifts: number }>();
  /** For each control: how often it has left the actor standing, unless it has ever set it going. */
  readonly #failedStarts = new Map<string, number>();
  readonly #drift = { moves: 0, falls: 0 };
  readonly #stops = { count: 0, slides: 0 };
  #period = Number.POSITIVE_INFINITY;

  /** One that cannot be steered gets on by many tries, as one that jumps does. */
  get gait(): 'walking' | 'jumping' {
    return this.hasGravity || this.headings.length === 0 ? 'jumping' : 'walking';
  }

  /** The way that it falls along the second axis, once it is known to. */
  get down(): number {
    return this.hasGravity ? Math.sign(this.#drift.falls) : 0;
  }

  /** It goes on for a while after its control is let go. */
  get slides(): boolean {
    return this.#stops.slides > Math.max(1, 0.4 * this.#stops.count) && !this.headingOf(DRIFT);
  }

  headingOf(control: string): Heading | undefined {
    return this.headings.find((heading) => heading.control === control);
  }

  noteWalk(control: string, shift: Position, frames: number): void {
    const axes = this.#walks.get(control) ?? shift.map(() => []);
    this.#walks.set(control, axes);
    for (const [axis, speeds] of axes.entries())
      if (shift[axis] && speeds.push(shift[axis] / frames) > SAMPLES) speeds.shift();
  }

  /** For a control that was held alone after the actor had stood idle. */
  noteStart(control: string, hasMoved: boolean): void {
    if (hasMoved) this.#failedStarts.set(control, Number.NEGATIVE_INFINITY);
    else this.#failedStarts.set(control, (this.#failedStarts.get(control) ?? 0) + 1);
  }

  /** For a hold that went several tiles. */
  noteSteps(count: number, frames: number): void {
    this.#period = Math.min(this.#period, Math.ceil((frames - 1) / (count - 1)));
    this.stepFrames = Math.max(TAP_FRAMES, this.#period);
  }

  /** For a move that held nothing for up or down. `fall` is the way that it fell along the second axis, or 0. */
  noteDrift(fall: number): void {
    this.#drift.moves++;
    this.#drift.falls += fall;
  }

  /** For a wait after a move that went sideways. */
  noteStop(hasSlid: boolean): void {
    this.#stops.count++;
    this.#stops.slides += Number(hasSlid);
  }

  /** The moves that bring it to rest before a jump. */
  settling(): Action[] {
    return this.slides && this.hasGravity ? [holding([], SETTLING_FRAMES)] : [];
  }

  noteLift(control: string, hasRisen: boolean): void {
    const { tries = 0, lifts = 0 } = this.#lifts.get(control) ?? {};
    this.#lifts.set(control, { tries: tries + 1, lifts: lifts + Number(hasRisen) });
  }

  /** How likely this control is a jump. */
  liftOf(control: string): number {
    const { tries = 0, lifts = 0 } = this.#lifts.get(control) ?? {};
    return (lifts + 0.3) / (tries + 1.5);
  }

  /** Once one of the game's `controls` goes where its name says, the others are presumed to. */
  revise(controls: string[]): void {
    const best = this.#proven();
    const model = [...best.values()].find(({ control, axis, way }) => {
      const named = directionOf(control);
      return axis === 0 && named?.axis === axis && named.way === way;
    });
    const isFlat = [...this.#walks.values()].every((axes) => axes.length === 2);
    for (const control of model && isFlat ? controls : []) {
      const named = directionOf(control);
      const isTaken = [...best.values()].some((one) => one.control === control);
      if (
        model &&
        named &&
        !isTaken &&
        !this.#neverStarts(control) &&
        !best.has(`${named.axis} ${named.way}`)
      )
        best.set(`${named.axis} ${named.way}`, { ...model, ...named, control });
    }

    const { moves, falls } = this.#drift;
    const walksAcross = best.has('2 1') && best.has('2 -1');
    // An actor that has learnt its way seldom falls.
    const isProven = this.hasGravity && Math.abs(falls) >= FALLS.proof;
    this.hasGravity =
      !walksAcross && (isProven || Math.abs(falls) >= Math.max(FALLS.count, FALLS.share * moves));
    const steered = [...best.values()].filter(
      ({ axis, way }) => best.has(`${axis} ${-way}`) && !(this.hasGravity && axis === 1),
    );
    this.headings = steered.some(({ axis }) => axis === 0) ? steered : [...this.#run(), ...steered];
  }

  towards(axis: number, gap: number): Heading | undefined {
    return this.headings.find((one) => one.axis === axis && one.way === Math.sign(gap));
  }

  /** The moves that walk from one point to another, along one axis at a time. */
  walk(from: Position, to: Position, controls: Map<string, Control>, tile: number | undefined): Action[] {
    const [gap = 0] = shiftBetween(from, to);
    const run = this.towards(0, gap);
    const frames = run?.control === DRIFT ? Math.round(Math.abs(gap) / run.speed) : 0;
    if (frames > 0) return [holding([], frames)];

    const holds = shiftBetween(from, to)
      .map((gap, axis) => ({ axis, gap }))
      .sort((a, b) => Math.abs(a.gap) - Math.abs(b.gap))
      .flatMap(({ axis, gap }) => {
        const heading = this.towards(axis, gap);
        const control = heading && controls.get(heading.control);
        if (!heading || !control) return [];
        const count = Math.min(
          LONGEST_WALK[tile ? 'taps' : 'frames'],
          Math.round(Math.abs(gap) / (tile ?? heading.speed)),
        );
        return Array.from({ length: tile ? count : Math.min(1, count) }, () =>
          control.entry(tile ? TAP_FRAMES : count),
        );
      });
    if (tile) return holds.map((hold) => holding([hold], this.stepFrames));

    let end = 0;
    const timed = holds.map((hold) => {
      const at = end;
      end += hold.frames ?? 0;
      return startingAt(at, hold);
    });
    return end > 0 ? [holding(timed, end)] : [];
  }

  #neverStarts(control: string): boolean {
    return (this.#failedStarts.get(control) ?? 0) >= MOST_FAILED_STARTS;
  }

  /** The heading of an actor that keeps one speed when nothing is held. */
  #run(): Heading[] {
    const [speeds = []] = this.#walks.get(DRIFT) ?? [];
    const speed = speeds.toSorted((a, b) => a - b)[speeds.length >> 1] ?? 0;
    const same = speeds.filter((one) => Math.abs(one / speed - 1) < 0.02).length;
    const heading = { control: DRIFT, axis: 0, way: Math.sign(speed), speed: Math.abs(speed) };
    return same / (speeds.length + 1) >= LEAST_AGREEMENT.atFirst ? [heading] : [];
  }

  /** For each axis and way, the control that has gone there most surely. */
  #proven(): Map<string, Heading & { proof: number }> {
    const best = new Map<string, Heading & { proof: number }>();
    for (const [control, axes] of this.#walks) {
      // What is held during a flight only seems to steer.
      if (control === DRIFT || this.#neverStarts(control)) continue;
      const sums = axes.map((speeds) => speeds.reduce((sum, speed) => sum + Math.sign(speed), 0));
      const proof = Math.max(...sums.map(Math.abs));
      const axis = sums.findIndex((sum) => Math.abs(sum) === proof);
      const [speeds = [], way] = [axes[axis], Math.sign(sums[axis] ?? 0)];
      if (axes.length === 2 && (directionOf(control)?.axis ?? axis) !== axis) continue;
      const known = this.headingOf(control);
      const least = LEAST_AGREEMENT[known?.axis === axis && known.way === way ? 'later' : 'atFirst'];
      if (proof / (speeds.length + 1) < least || proof <= (best.get(`${axis} ${way}`)?.proof ?? 0)) continue;
      // Walls make many walks short. What a slow start loses, the slide at the end gives back.
      const rank = Math.floor((this.slides ? 0.95 : 0.8) * speeds.length);
      const speed = speeds.map(Math.abs).sort((a, b) => a - b)[rank] as number;
      best.set(`${axis} ${way}`, { control, axis, way, speed, proof });
    }
    return best;
  }
}
