import { resolve } from 'node:path';
import * as z from 'zod';
import { GabsError } from '../../base/errors.ts';
import type { Goals } from '../../calls/playtest-notes.ts';
import type { Path } from '../../config/forgive.ts';
import { cleanPath } from '../../config/paths.ts';
import { readYamlFile } from '../../config/yaml-file.ts';

// Prose with a colon in it parses as a map, and is still prose.
const prose = z
  .union([z.string(), z.number(), z.boolean(), z.record(z.string(), z.unknown())])
  .transform((value) =>
    (typeof value === 'object'
      ? Object.entries(value)
          .map(([key, text]) => `${key}: ${text}`)
          .join(' ')
      : String(value)
    ).trim(),
  );
const proseList = z.union([z.array(prose), prose.transform((text) => [text])]).nullish();

/** The format of the GoMud playtest harness. Keys that it may add later are ignored. */
const goalsSchema = z.object({
  name: prose,
  summary: prose.nullish(),
  goals: z.array(z.object({ id: prose, do: prose, verify: prose.nullish() })).min(1),
  notes: proseList,
  pass_criteria: proseList,
});

export function loadGoals(typedPath: string): Goals {
  const path = resolve(cleanPath(typedPath));
  const file = readYamlFile(path, 'invalid_argument');
  const { data, error } = goalsSchema.safeParse(file.value);

  if (!data) {
    const at = (error.issues[0]?.path ?? []) as Path;
    const problem = `"${at.join('.')}" is missing or wrong. A goals file has a name, and goals that each have id, do and verify.`;
    throw new GabsError('invalid_argument', `${path}:${file.lineOf(at)}: ${problem}`);
  }
  return {
    path,
    name: data.name,
    summary: data.summary ?? undefined,
    goals: data.goals.map((goal) => ({ ...goal, verify: goal.verify ?? '' })),
    notes: data.notes ?? [],
    passCriteria: data.pass_criteria ?? [],
  };
}
