import { type Command, InvalidArgumentError } from 'commander';
import { LOG_LEVELS } from '../base/log.ts';
import type { Backoff } from '../base/waiting.ts';

const UNIT_MS: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
};
const DURATION_PART = /(\d+(?:\.\d+)?|\.\d+)(ns|us|µs|ms|s|m|h)/g;

/** Go's durations, such as 1m30s. A bare number is seconds. */
export function parseDuration(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 1000;
  if (text === '' || text.replace(DURATION_PART, '') !== '')
    throw new InvalidArgumentError('Write a duration such as 500ms, 15s or 2m.');
  return [...text.matchAll(DURATION_PART)].reduce(
    (sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
    0,
  );
}

export function parseBackoff(text: string): Backoff {
  const [min = '', max, surplus] = text.split('..');
  if (max === undefined || surplus !== undefined)
    throw new InvalidArgumentError('Write a range such as 100ms..1s.');

  const backoff = {
    minMs: Math.max(1, parseDuration(min)),
    maxMs: max === 'inf' ? Number.POSITIVE_INFINITY : parseDuration(max),
  };
  if (backoff.maxMs < backoff.minMs)
    throw new InvalidArgumentError('The end of the range is below its start.');
  return backoff;
}

/** Go GABS takes a level in any letter case, and "warning" too. */
export function logLevelOf(text = ''): string | undefined {
  return LOG_LEVELS.find(
    (level) =>
      level ===
      text
        .trim()
        .toLowerCase()
        .replace(/^warning$/, 'warn'),
  );
}

export function parseLogLevel(text: string): string {
  const level = logLevelOf(text);
  if (!level) throw new InvalidArgumentError(`Allowed choices are ${LOG_LEVELS.join(', ')}.`);
  return level;
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Write a whole number, 1 or more.');
  return Number(text);
}

export function parseInteger(text: string): number {
  if (!/^-?\d{1,15}$/.test(text)) throw new InvalidArgumentError('Write a whole number.');
  return Number(text);
}

export function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Write i/n with i from 1 to n, as in 2/4.');
  return { index, count };
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/**
 * Go reads `-flag` as `--flag`. Each value is also joined to its flag, so that one such as
 * `--arg --json` is never taken for a flag of ours.
 */
export function normaliseArguments(words: string[], program: Command): string[] {
  const optionsOf = (command: Command): Command['options'][number][] => [
    ...command.options,
    ...command.commands.flatMap(optionsOf),
  ];
  const takesValue = new Map([
    ['--help', false],
    ...optionsOf(program).map(({ long, required, variadic }): [string, boolean] => [
      long ?? '',
      required && !variadic,
    ]),
  ] as [string, boolean][]);
  const normalised: string[] = [];

  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (word === '--') return [...normalised, ...words.slice(index)];

    const [, typed, value] = /^--?([\w-]{2,})(=.*)?$/s.exec(word) ?? [];
    const flag = typed === 'config-dir' ? '--configDir' : `--${typed}`;
    if (!takesValue.has(flag)) normalised.push(word);
    else if (value === undefined && takesValue.get(flag) && index + 1 < words.length)
      normalised.push(`${flag}=${words[++index]}`);
    else normalised.push(flag + (value ?? ''));
  }
  return normalised.includes('--version')
    ? ['version', ...normalised.filter((word) => word === '--json')]
    : normalised;
}
