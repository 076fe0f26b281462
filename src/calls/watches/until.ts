import { describeCut } from '../../shape/cuts.ts';
import type { Verdict } from '../../shape/expression.ts';

/** A wait's `until`. What is wrong with it may mend as the game goes on, so that is told only at the timeout. */
export class Until {
  /** Of the value that matched. */
  warnings: string[] = [];
  readonly #misspelt = new Map<string, string>();
  readonly #absent = new Set<string>();
  readonly #present = new Set<string>();
  #wrongTypes: string | undefined;
  #misfit: string | undefined;
  #cut: string | undefined;
  #hasFitted = false;

  constructor(private readonly judge: (value: unknown) => Verdict) {}

  holds(value: unknown): boolean {
    const cut = describeCut(value);
    this.#cut ??= cut;
    if (cut) return false;

    const { holds, flaw, absent, present, warnings } = this.judge(value);
    for (const name of absent) this.#absent.add(name);
    for (const name of present) this.#present.add(name);
    this.warnings = warnings;

    if (flaw?.kind === 'misspelt') this.#misspelt.set(flaw.field, flaw.message);
    else if (flaw?.kind === 'types') this.#wrongTypes = flaw.message;
    else if (flaw) this.#misfit = flaw.message;
    else this.#hasFitted = true;
    return holds;
  }

  /** Why it could not have held. */
  get flaw(): string | undefined {
    const misspelt = [...this.#misspelt].find(([name]) => !this.#present.has(name));
    return this.#cut ?? misspelt?.[1] ?? this.#wrongTypes ?? (this.#hasFitted ? undefined : this.#misfit);
  }

  /** Of all the values that did not match. */
  get timeoutWarnings(): string[] {
    return [...this.#absent]
      .filter((name) => !this.#present.has(name))
      .map((name) => `Nothing that the wait saw has a field "${name}".`);
  }
}
