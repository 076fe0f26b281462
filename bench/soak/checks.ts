import type { Row } from '../support/table.ts';
import { showCount } from '../support/table.ts';

/** Each promise, and what it is checked on. */
const CHECKS = {
  'No double launch': 'launches',
  'No call run twice': 'calls run',
  'Replies tell the truth about whether a call ran': 'replies',
  'No request unanswered': 'requests',
  'No internal error': 'replies',
  'No launch mistaken for another': 'replies',
  'No server crashed or answered twice': 'servers',
  'No stranger signalled': 'strangers',
  'Every game can be played again': 'recoveries',
  'No orphan': 'sweeps',
  'Every caller is served': 'rounds',
  'Each caller rebuilds the world from its deltas': 'audits',
  'Each caller reads every event once': 'audits',
  'No engine runs twice': 'looks',
  'No display, watcher or browser left behind': 'sweeps',
  'A replay comes back to the same place': 'replays',
  'No torn file': 'reads',
  'Flat memory': 'comparisons',
  'Flat descriptor count': 'comparisons',
  'All faults landed in time': 'legs',
} as const;

export type Check = keyof typeof CHECKS;

const OF_ENGINES: Check[] = [
  'No engine runs twice',
  'No display, watcher or browser left behind',
  'A replay comes back to the same place',
];
const SHOWN = 10;

export class Checks {
  readonly #looks = new Map<Check, number>();
  readonly #violations = new Map<Check, number>();

  expect(check: Check, holds: boolean, violation: string): void {
    this.#looks.set(check, (this.#looks.get(check) ?? 0) + 1);
    if (holds) return;

    const count = (this.#violations.get(check) ?? 0) + 1;
    this.#violations.set(check, count);
    if (count <= SHOWN) console.error(`VIOLATION of "${check}": ${violation}`);
  }

  /** A check that saw nothing has shown nothing, so it fails. */
  rows(withEngines: boolean): Row[] {
    const checks = (Object.keys(CHECKS) as Check[]).filter(
      (check) => withEngines || !OF_ENGINES.includes(check),
    );
    return checks.map((check) => {
      const [looks, violations] = [this.#looks.get(check) ?? 0, this.#violations.get(check) ?? 0];
      return {
        cells: {
          Check: check,
          Over: `${showCount(looks)} ${CHECKS[check]}`,
          Violations: showCount(violations),
        },
        holds: looks > 0 && violations === 0,
      };
    });
  }
}

export class Tally extends Map<string, number> {
  add(key: string): void {
    this.set(key, (this.get(key) ?? 0) + 1);
  }

  rows(title: string): Row[] {
    return [...this]
      .sort(([, a], [, b]) => b - a)
      .map(([key, count]) => ({ cells: { [title]: key, Count: showCount(count) } }));
  }
}
