// Whether a thing's motion changes just when a control is pressed or let go. Merely moving while something is held
// proves little, since an enemy may keep its course for just as long.

const LEAST = { effect: 0.4, confidence: 3.1, starts: 5, startShare: 0.25 };
/** Among the many controls that are only guesses, one would seem to move it by chance. */
const DOUBT_OF_A_GUESS = 1.2;

/** The direction along each axis, and then whether there was any motion. */
export type Motion = number[];

export const AT_REST: Motion = [0, 0, 0, 0];

/** What sets a thing going. A jump's key does nothing in the air, so it shows only here. */
class Starts {
  /** For each control, and under '' for all moves: how often the thing was at rest, and how often it then started. */
  readonly #counts = new Map<string, { rests: number; starts: number }>();

  /** For a move that it began at rest, in which these controls were pressed or let go. */
  note(turned: string[], hasStarted: boolean): void {
    for (const control of ['', ...turned]) {
      const { rests = 0, starts = 0 } = this.#counts.get(control) ?? {};
      this.#counts.set(control, { rests: rests + 1, starts: starts + Number(hasStarted) });
    }
  }

  get rests(): number {
    return this.#counts.get('')?.rests ?? 0;
  }

  /** Those that have clearly set it going. */
  get controls(): string[] {
    const all = this.#counts.get('') ?? { rests: 0, starts: 0 };
    return [...this.#counts].flatMap(([control, { rests, starts }]) => {
      const otherwise = (all.starts - starts + 1) / (all.rests - rests + 2);
      return starts >= LEAST.starts && starts / rests > Math.max(LEAST.startShare, 4 * otherwise)
        ? control
        : [];
    });
  }

  get score(): number {
    return Math.sqrt(Math.max(0, ...this.controls.map((control) => this.#counts.get(control)?.starts ?? 0)));
  }
}

export class Responses {
  /** For each control: how often it was pressed or let go, and the sums of what that did to the motion. */
  readonly #turns = new Map<string, { count: number; stops: number; sums: Motion; squares: Motion }>();
  /** From rest, and from the ground. */
  readonly starts = { moving: new Starts(), rising: new Starts() };

  /** `way` is 1 for a press, and -1 for a release. */
  noteTurn(control: string, way: number, before: Motion, after: Motion): void {
    const { count = 0, stops = 0, sums = AT_REST, squares = AT_REST } = this.#turns.get(control) ?? {};
    const changes = after.map((part, index) => way * (part - (before[index] ?? 0)));
    this.#turns.set(control, {
      count: count + 1,
      stops: stops - (way > 0 ? (changes[3] ?? 0) : 0),
      sums: changes.map((change, index) => change + (sums[index] ?? 0)),
      squares: changes.map((change, index) => change ** 2 + (squares[index] ?? 0)),
    });
  }

  /** What a press of this does to its motion, on average. What could be chance counts as nothing. */
  effectOf(control: string, doubt = 1): Motion {
    const { count = 0, stops = 0, sums = AT_REST, squares = AT_REST } = this.#turns.get(control) ?? {};
    // What stops all motion is a pause.
    if (stops > (LEAST.effect * count) / 2) return AT_REST;
    return sums.map((sum, index) => {
      const least = Math.max(LEAST.effect * count, doubt * LEAST.confidence * Math.sqrt(squares[index] ?? 0));
      return Math.abs(sum) > least ? sum / count : 0;
    });
  }

  /** Above 0 once it has clearly answered. `likely` are the controls that the game is known to read. */
  score(likely: string[], doubt: number): number {
    const scores = [...this.#turns].map(([control, { count }]) => {
      const effect = this.effectOf(control, doubt * (likely.includes(control) ? 1 : DOUBT_OF_A_GUESS));
      return Math.max(...effect.map(Math.abs)) * Math.sqrt(count);
    });
    return Math.hypot(this.starts.moving.score, this.starts.rising.score, ...scores);
  }
}
