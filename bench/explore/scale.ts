export const HALVES = ['tuning', 'held-out'] as const;
export const EXPLORERS = ['old', 'new'] as const;

export type Half = (typeof HALVES)[number];
export type Which = (typeof EXPLORERS)[number];

/** How much of a part is run. */
export interface Scale {
  seeds: number[];
  /** For each run. Default: the part's own. */
  seconds?: number;
  /** Default: the part's own. */
  explorers?: Which[];
  halves: readonly Half[];
  /** Only the games whose names contain one of these. Default: all. */
  games?: string[];
}

export const FULL_SCALE: Scale = { seeds: [1, 2, 3, 4, 5], halves: HALVES };

export const isChosen = (name: string, { games }: Scale): boolean =>
  games?.some((part) => name.includes(part)) ?? true;

export const showScale = (seeds: number[], seconds: number, clock = 'of CPU'): string =>
  `${seeds.length === 1 ? 'seed' : 'seeds'} ${seeds.join(', ')}; ${seconds} s ${clock} a run`;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;
export const showSeconds = (seconds: number): string => `${seconds.toFixed(1)} s`;
