// Which controls walk an actor along which axis, and how fast.

import type { Action } from '../move.ts';
import { holding, startingAt } from '../timed.ts';
import type { Control } from './controls.ts';
import { type Position, shiftBetween } from './game-state.ts';

const SAMPLES = 24;
/** Of a control's walks along an axis, nearly all must go the same way. An actor that slides may later blur that. */
const LEAST_AGREEMENT = { atFirst: 0.72, later: 0.3 };
const LONGEST_WALK = { frames: 300, taps: 24 };
export const TAP_FRAMES = 6;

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
  /** For each control that was held alone: the latest speeds along each axis, without the standstills. */
  readonly #walks = new Map<string, number[][]>();
  /** For each control: how often it was pressed on the ground, and how often the actor then rose. */
  readonly #lifts = new Map<string, { tries: number; lifts: number }>();

  /** It is presumed of an actor that cannot be walked along two axes. */
  get hasGravity(): boolean {
    return this.headings.length < 4;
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

  noteLift(control: string, hasRisen: boolean): void {
    const { tries = 0, lifts = 0 } = this.#lifts.get(control) ?? {};
    this.#lifts.set(control, { tries: tries + 1, lifts: lifts + Number(hasRisen) });
  }

  /** How likely this control is a jump. */
  liftOf(control: string): number {
    const { tries = 0, lifts = 0 } = this.#lifts.get(control) ?? {};
    return (lifts + 0.3) / (tries + 1.5);
  }

  revise(): void {
    const best = new Map<string, Heading & { proof: number }>();
    for (const [control, axes] of this.#walks) {
      const sums = axes.map((speeds) => speeds.reduce((sum, speed) => sum + Math.sign(speed), 0));
      const proof = Math.max(...sums.map(Math.abs));
      const axis = sums.findIndex((sum) => Math.abs(sum) === proof);
      const [speeds = [], way] = [axes[axis], Math.sign(sums[axis] ?? 0)];
      const known = this.headingOf(control);
      const least = LEAST_AGREEMENT[known?.axis === axis && known.way === way ? 'later' : 'atFirst'];
      if (proof / (speeds.length + 1) < least || proof <= (best.get(`${axis} ${way}`)?.proof ?? 0)) continue;
      // Walls and slow starts make many walks short.
      const speed = speeds.map(Math.abs).sort((a, b) => a - b)[Math.floor(0.8 * speeds.length)] as number;
      best.set(`${axis} ${way}`, { control, axis, way, speed, proof });
    }
    this.headings = [...best.values()].filter(({ axis, way }) => best.has(`${axis} ${-way}`));
  }

  towards(axis: number, gap: number): Heading | undefined {
    return this.headings.find((one) => one.axis === axis && one.way === Math.sign(gap));
  }

  /** The moves that walk from one point to another, along one axis at a time. */
  walk(from: Position, to: Position, controls: Map<string, Control>, tile: number | undefined): Action[] {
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
    if (tile) return holds.map((hold) => holding([hold], TAP_FRAMES));

    let end = 0;
    const timed = holds.map((hold) => {
      const at = end;
      end += hold.frames ?? 0;
      return startingAt(at, hold);
    });
    return end > 0 ? [holding(timed, end)] : [];
  }
}
