import type { Probe, ProbedScript } from '../bridge/engines/probes.ts';

export interface CoveredFunction {
  name: string;
  line: number;
  hasRun: boolean;
}

/** What has run of one script. */
export class CoveredScript {
  readonly file: string;
  readonly text: string;
  /** Whether each line that holds a statement has run. */
  readonly lines = new Map<number, boolean>();
  /** By the index of the probe that enters it. */
  readonly functions = new Map<number, CoveredFunction>();
  readonly #probes: Probe[];

  constructor({ file, text, probes }: ProbedScript) {
    this.file = file;
    this.text = text;
    this.#probes = probes;
    for (const [index, { line, enters }] of probes.entries()) {
      this.lines.set(line, false);
      if (enters) this.functions.set(index, { ...enters, hasRun: false });
    }
  }

  /** Whether the probe's line is new. */
  note(index: number): boolean {
    const probe = this.#probes[index];
    if (!probe) return false;
    const entered = this.functions.get(index);
    if (entered) entered.hasRun = true;
    const isNew = !this.lines.get(probe.line);
    this.lines.set(probe.line, true);
    return isNew;
  }
}
