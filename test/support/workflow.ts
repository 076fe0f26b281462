import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import type { createWorld, Json } from './world.ts';

export const stepsOf = (file: string): Json[] => parse(readFileSync(file, 'utf8')).jobs.playtest.steps;

/** As GitHub reads a value. Any other expression can only have come from a user's text. */
export function evaluated(value: string, temp = '') {
  return value.replace(/\$\{\{ ?('[^']*'|.*?) ?\}\}/g, (whole, expression) => {
    expect(["'${{'", 'runner.temp'], whole).toContain(expression);
    return expression === 'runner.temp' ? temp : '${{';
  });
}

/** Runs a step as GitHub does, with `env` over its own. */
export async function runStep(
  world: ReturnType<typeof createWorld>,
  step: Json,
  checkout: string,
  env: Json,
) {
  const read = (value: string) => evaluated(value, env.RUNNER_TEMP);
  const own = Object.entries<string>(step.env ?? {}).map(([name, value]) => [name, read(value)]);
  const { code, stdout, stderr } = await world.start('bash', ['-e', '-c', read(step.run)], {
    cwd: join(checkout, read(step['working-directory'] ?? '.')),
    env: { ...Object.fromEntries(own), ...env },
  }).done;
  expect(code, `${step.run}\n${stdout}${stderr}`).toBe(0);
}
