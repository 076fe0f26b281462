/** Does the work once, checks its answer and returns the milliseconds that count. */
export type Trial = () => Promise<number>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat(times: number, trial: Trial): Promise<number[]> {
  const samples: number[] = [];
  while (samples.length < times) samples.push(await trial());
  return samples;
}

export interface Figure {
  ms: number;
  /** The median of each round's ratio to the first trial. */
  ratio: number;
}

/** Runs the trials in turn, so that a busy moment hits all alike. The order rotates, so none always runs cold. */
export async function interleave<T extends Trial[]>(
  { rounds, warmUps = 1 }: { rounds: number; warmUps?: number },
  trials: [...T],
): Promise<{ [K in keyof T]: Figure }> {
  const runs = trials.map((trial) => ({ trial, samples: [] as number[] }));
  for (let round = -warmUps; round < rounds; round++) {
    const first = Math.abs(round) % runs.length;
    for (const { trial, samples } of [...runs.slice(first), ...runs.slice(0, first)]) {
      const ms = await trial();
      if (round >= 0) samples.push(ms);
    }
  }

  const floor = runs[0]?.samples ?? [];
  return runs.map(({ samples }) => ({
    ms: median(samples),
    ratio: median(samples.map((ms, round) => ms / (floor[round] as number))),
  })) as { [K in keyof T]: Figure };
}
