import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { parseInput } from '../base/arguments/parse.ts';
import { GabsError, toGabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { jsonObject } from '../calls/tool.ts';
import { waitInput } from '../calls/watches/wait-input.ts';
import type { Path } from '../config/forgive.ts';
import { cleanPath } from '../config/paths.ts';
import { readYamlFile, type YamlFile } from '../config/yaml-file.ts';
import { findCheckpoint, isScenarioPath } from './checkpoint-files.ts';
import { checkSteps, type Problem, type Scope, type Step, stepSchema } from './grammar.ts';
import { snapshotSchema } from './snapshot-input.ts';
import { interpolate } from './variables.ts';

const MOST_EARLIER = 32;

const scenarioSchema = z.strictObject({
  name: z.string().trim().min(1).optional().describe("Default: the file's name."),
  game: z.string().trim().min(1).optional().describe("The game's id in the config. Default: that of `from`."),
  from: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("A scenario file, relative to this one, or a checkpoint's name. Its steps run first."),
  profile: z.string().optional().describe('As for games_start.'),
  launchInputs: jsonObject.optional().describe('As for games_start.'),
  timeout: z.number().positive().optional().describe('Seconds for the whole scenario, launch included.'),
  tags: z.array(z.string()).optional().describe('For gabs test --tag.'),
  skip: z.unknown().optional().describe('true, or the reason why it does not run.'),
  fixture: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('A folder, relative to this file, that is copied into ${dataDir}.'),
  seed: z.int().optional().describe('As for games_start.'),
  frozen: z.boolean().optional().describe('As for games_start.'),
  scene: z.string().trim().min(1).optional().describe('As for games_start.'),
  failOnErrors: z
    .boolean()
    .optional()
    .describe("An error in the game fails the scenario. Default: the game's errors.fail."),
  ignoreErrors: z
    .array(z.string().min(1))
    .optional()
    .describe('Errors that contain one of these texts are only warnings.'),
  invariants: z.unknown().optional(),
  teardown: z.unknown().optional(),
  steps: z.unknown().optional(),
});

/** `smoke, slow` is two tags. */
export const splitTags = (tags: string[]): string[] =>
  tags.flatMap((text) => text.split(',').map((tag) => tag.trim())).filter(Boolean);

const besideFile = (file: string, path: string): string =>
  resolve(dirname(file), cleanPath(path).replaceAll('\\', '/'));

/** The folder that `fixture` names. */
export const fixtureOf = ({ file, fixture }: Scenario): string | undefined =>
  fixture && besideFile(file, fixture);

/** What a scenario's names can mean. */
export interface Surroundings extends Pick<Scope, 'findTool' | 'toolNames'> {
  configDir: string;
}

export interface LocatedStep extends Step {
  line: number;
  expectLine: number;
}

export interface Scenario
  extends Omit<z.infer<typeof scenarioSchema>, 'steps' | 'invariants' | 'teardown' | 'skip'> {
  skip?: true | string;
  name: string;
  game: string;
  file: string;
  gameLine: number;
  steps: LocatedStep[];
  invariants: LocatedStep[];
  teardown: LocatedStep[];
  /** The environment variables that it reads. */
  envNames: Set<string>;
  lineOfKey(key: string): number;
  lineOfText(text: string): number;
}

export interface FileProblem {
  file: string;
  line: number;
  message: string;
}

/** For editors. The loader itself is more forgiving about types, and stricter about meaning. */
export function scenarioJsonSchema(): JsonObject {
  const expectation = z.union([z.string().min(1), jsonObject.meta({ minProperties: 1 })]);
  const step = stepSchema
    .extend({
      wait: waitInput.optional(),
      snapshot: z
        .union([snapshotSchema.shape.name, snapshotSchema])
        .optional()
        .describe(stepSchema.shape.snapshot.description ?? ''),
      expect: z
        .union([expectation, z.array(expectation).min(1)])
        .optional()
        .describe(stepSchema.shape.expect.description ?? ''),
      error: z
        .union([z.boolean(), z.string(), z.int()])
        .optional()
        .describe(stepSchema.shape.error.description ?? ''),
    })
    .meta({ id: 'step', oneOf: ['tool', 'wait', 'sleep'].map((key) => ({ required: [key] })) });

  const file = scenarioSchema.extend({
    invariants: z.array(step).optional().describe('Steps checked after every step.'),
    steps: z.array(step).min(1),
    teardown: z.array(step).optional().describe('Steps that run at the end, whatever happened.'),
    skip: z
      .union([z.boolean(), z.string()])
      .optional()
      .describe(scenarioSchema.shape.skip.description ?? ''),
  });
  const needs = { anyOf: [{ required: ['game'] }, { required: ['from'] }] };
  return z.toJSONSchema(file.meta(needs), { io: 'input', target: 'draft-7' });
}

/** YAML reads 007 and 1.10 as numbers; as a name they are text. */
function withTypedText(yaml: YamlFile, document: JsonObject): JsonObject {
  const asTyped = (value: unknown, path: Path): unknown =>
    ['number', 'bigint', 'boolean'].includes(typeof value) ? (yaml.sourceOf(path) ?? value) : value;
  const texts = Object.fromEntries(
    ['name', 'game', 'from', 'profile', 'fixture']
      .filter((key) => key in document)
      .map((key) => [key, asTyped(document[key], [key])]),
  );
  const tags = Array.isArray(document.tags)
    ? document.tags.map((tag, index) => asTyped(tag, ['tags', index]))
    : asTyped(document.tags, ['tags']);
  return { ...document, ...texts, ...(tags !== undefined && { tags }) };
}

function readSkip(given: unknown): Scenario['skip'] {
  if (given === undefined || /^(false|no)$/i.test(String(given))) return undefined;
  if (/^(true|yes)$/i.test(String(given))) return true;
  if (typeof given === 'string' && given.trim()) return given.trim();
  throw new GabsError('invalid_argument', '"skip" takes true, or the reason as text.', { path: '/skip' });
}

/** The scenario that `from` names. `later` are the files that lead to it. */
function loadEarlier(
  { from = '', game }: z.infer<typeof scenarioSchema>,
  surroundings: Surroundings,
  later: string[],
): Scenario {
  const refuse = (message: string): GabsError =>
    new GabsError('invalid_argument', message, { path: '/from' });
  let file = besideFile(later.at(-1) as string, from);
  if (!existsSync(file) && game && !isScenarioPath(from))
    file = findCheckpoint(surroundings.configDir, game, from);
  if (later.includes(file) || later.length > MOST_EARLIER)
    throw refuse(`"from" leads round in a circle, or through more than ${MOST_EARLIER} files.`);

  const { scenario, problems } = loadScenario(file, '', surroundings, later);
  if (!scenario) throw refuse(`"from" cannot be used. ${file}:${problems[0]?.line}: ${problems[0]?.message}`);
  if (game && game !== scenario.game)
    throw refuse(
      `${file} is a scenario for "${scenario.game}", not for "${game}". Name the same game in both.`,
    );
  return scenario;
}

/** A baseline belongs to the file that names it. */
export const withoutSnapshots = (steps: LocatedStep[]): LocatedStep[] =>
  steps
    .filter(({ snapshot, tool, expect, save }) => !snapshot || expect || save || !tool?.endsWith('capture'))
    .map(({ snapshot: _snapshot, source: { snapshot: _written, ...source }, ...step }) => ({
      ...step,
      source,
    }));

export function loadScenario(
  file: string,
  defaultName: string,
  surroundings: Surroundings,
  later: string[] = [],
): { scenario?: Scenario; problems: FileProblem[] } {
  let yaml: YamlFile;
  try {
    yaml = readYamlFile(file, 'invalid_argument');
  } catch (thrown) {
    const { message, details } = toGabsError(thrown);
    const cause = message.startsWith(file)
      ? message.slice(file.length).replace(/^(:\d+:|, line \d+:)? */, '')
      : message;
    return { problems: [{ file, line: Number(details.line ?? 1), message: cause }] };
  }

  const problems: FileProblem[] = [];
  const report = (prefix: Path, { path, error }: Problem): void => {
    problems.push({ file, line: yaml.lineOf([...prefix, ...path]), message: error.message });
  };
  const envNames = new Set<string>();
  const env = (name: string): string => {
    envNames.add(name);
    return '0';
  };

  let head: z.infer<typeof scenarioSchema>;
  let skip: Scenario['skip'];
  let earlier: Scenario | undefined;
  try {
    if (!isObject(yaml.value))
      throw new GabsError('invalid_argument', 'A scenario is a map with "game" and "steps".');
    head = parseInput('A scenario', scenarioSchema, withTypedText(yaml, yaml.value));
    skip = readSkip(head.skip);
    if (head.from) {
      earlier = loadEarlier(head, surroundings, [...later, resolve(file)]);
      const { game, profile, launchInputs, seed, frozen, scene } = earlier;
      head = { game, profile, launchInputs, seed, frozen, scene, fixture: fixtureOf(earlier), ...head };
      for (const name of earlier.envNames) envNames.add(name);
    }
    if (!head.game) throw new GabsError('invalid_argument', 'A scenario needs "game": its id in the config.');
    interpolate([head.game, head.profile, head.launchInputs], (reference) => {
      if (reference.startsWith('env.')) return env(reference.slice('env.'.length));
      throw new GabsError(
        'invalid_argument',
        `Before the first step only \${env.NAME} can be used, not \${${reference}}.`,
      );
    });
  } catch (thrown) {
    const error = toGabsError(thrown);
    report([], {
      path: String(error.details.path ?? '')
        .split('/')
        .slice(1),
      error,
    });
    return { problems };
  }

  const fromLine = yaml.lineOf(['from']);
  const first = withoutSnapshots(earlier?.steps ?? []).map((step) => ({
    ...step,
    line: fromLine,
    expectLine: fromLine,
  }));
  const scope = { ...surroundings, known: new Set(first.flatMap(({ save }) => save ?? [])), env };
  const check = (key: 'steps' | 'invariants' | 'teardown'): LocatedStep[] => {
    const list = head[key];
    if (key !== 'steps' && (!(key in head) || (Array.isArray(list) && list.length === 0))) return [];
    const checked = checkSteps(list, scope, key);
    for (const problem of checked.problems) report([key], problem);
    return checked.steps.map((step, index) => ({
      ...step,
      line: yaml.lineOf([key, index]),
      expectLine: yaml.lineOf([key, index, 'expect']),
    }));
  };

  const steps = [...first, ...check('steps')];
  const invariants = check('invariants');
  const teardown = check('teardown');
  for (const { line, save, snapshot, mayFail, expect, wait, error } of problems.length > 0
    ? []
    : invariants) {
    const [key] = Object.entries({ save, snapshot }).find(([, value]) => value) ?? [];
    if (key) problems.push({ file, line, message: `An invariant cannot ${key}. Move "${key}" to a step.` });
    else if (!expect && !error && (!wait || mayFail))
      problems.push({ file, line, message: 'This invariant has no "expect", so it would check nothing.' });
  }
  if (problems.length > 0) return { problems };

  const lineOfText = (text: string): number =>
    [...steps, ...invariants, ...teardown].find(({ source }) => toJson(source).includes(text))?.line ??
    yaml.lineOf(['launchInputs']);
  return {
    problems,
    scenario: {
      ...head,
      name: head.name ?? defaultName,
      game: head.game as string,
      file,
      gameLine: yaml.lineOf(['game']),
      steps,
      invariants,
      teardown,
      skip,
      tags: head.tags && splitTags(head.tags),
      envNames,
      lineOfKey: (key) => yaml.lineOf([key]),
      lineOfText,
    },
  };
}
