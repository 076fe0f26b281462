import type { JsonObject } from '../../../base/json.ts';
import type { Ran, Sample, Watched } from '../driver.ts';

const MOST_VALUES = 30;

function summaryOf(parts: Watched[]): JsonObject {
  const samples = parts.flatMap((part) => part.samples);
  const { last } = parts.at(-1) as Watched;
  const extreme = (found: (Sample | undefined)[], sign: number): Sample | undefined =>
    found.filter((one) => one !== undefined).sort((a, b) => sign * (Number(a[1]) - Number(b[1])))[0];
  const min = extreme(
    parts.map((part) => part.min),
    1,
  );
  const max = extreme(
    parts.map((part) => part.max),
    -1,
  );

  const kept = new Map([samples[0], min, max, last].filter((sample) => sample !== undefined));
  const others = samples.filter(([frame]) => !kept.has(frame));
  const room = Math.min(others.length, MOST_VALUES - kept.size);
  for (let index = 0; index < room; index++)
    kept.set(...(others[Math.floor(((index + 0.5) * others.length) / room)] as Sample));

  return {
    first: samples[0]?.[1],
    last: last[1],
    ...(min && max && { min: min[1], max: max[1] }),
    values: [...kept].sort((a, b) => a[0] - b[0]),
  };
}

/** For each watch: its ends, its extremes, and its changes, thinned evenly. */
export function watchedIn(runs: Ran[]): JsonObject | undefined {
  const names = Object.keys(runs.findLast(({ watched }) => watched)?.watched ?? {}).sort();
  if (names.length === 0) return undefined;
  return Object.fromEntries(
    names.map((name) => [name, summaryOf(runs.flatMap(({ watched }) => watched?.[name] ?? []))]),
  );
}
