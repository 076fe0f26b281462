// Follows the values of a plan's `watch`, within bounds.

import type { Sample, Watched } from '../../../src/bridge/play/driver.ts';
import type { Value } from '../protocol.ts';

const MOST_SAMPLES = 240;

export class Watches {
  readonly watched: Record<string, Watched> = {};
  isTruncated = false;
  readonly #counts = new Map<string, { changes: number; stride: number; text?: string }>();

  add(name: string, frame: number, { value, truncated = false }: Value): void {
    const sample: Sample = [frame, value];
    const entry: Watched = this.#counts.has(name)
      ? (this.watched[name] as Watched)
      : { samples: [], last: sample };
    const count = this.#counts.get(name) ?? { changes: 0, stride: 1 };
    this.watched[name] = Object.assign(entry, { last: sample });
    this.#counts.set(name, count);
    this.isTruncated ||= truncated;

    const text = JSON.stringify(value);
    if (text !== count.text && count.changes++ % count.stride === 0) entry.samples.push(sample);
    count.text = text;
    if (entry.samples.length > MOST_SAMPLES) {
      entry.samples = entry.samples.filter((_, index) => index % 2 === 0);
      count.stride *= 2;
    }
    if (typeof value !== 'number') return;
    if (!entry.min || value < Number(entry.min[1])) entry.min = sample;
    if (!entry.max || value > Number(entry.max[1])) entry.max = sample;
  }
}
