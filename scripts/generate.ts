// Writes the files that follow from the code. With --check it only reports those that are out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { configJsonSchema } from '../src/config/schema.ts';
import { scenarioJsonSchema } from '../src/steps/scenario.ts';
import { breakages, currentInterface, serialiseInterface } from './generate/interface.ts';
import { referencePage } from './generate/reference.ts';

const SNAPSHOT = 'test/compat/interface.json';

const stored = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'utf8') : undefined;
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const current = currentInterface();
const problems = breakages(JSON.parse(stored(SNAPSHOT) ?? '{}'), current).map(
  (breakage) => `The released interface is broken: ${breakage}.`,
);

const files: Record<string, string> = {
  'docs/reference.md': referencePage(),
  'schemas/config.schema.json': json(configJsonSchema()),
  'schemas/scenario.schema.json': json(scenarioJsonSchema()),
  // The snapshot only grows: it is left alone while the code falls short of it.
  ...(problems.length === 0 && { [SNAPSHOT]: serialiseInterface(current) }),
};

for (const [path, text] of Object.entries(files)) {
  if (stored(path) === text) continue;
  if (process.argv.includes('--check')) {
    problems.push(`${path} is out of date. Run "npm run generate".`);
  } else {
    writeFileSync(path, text);
    console.log(`Wrote ${path}.`);
  }
}

console.log(problems.join('\n') || 'The generated files match the code.');
process.exitCode = problems.length > 0 ? 1 : 0;
