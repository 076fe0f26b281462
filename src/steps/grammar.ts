import * as z from 'zod';
import { assertKnownKeys, parseInput } from '../base/arguments/parse.ts';
import { GabsError } from '../base/errors.ts';
import { isObject, type JsonObject, parseExactJson, toJson } from '../base/json.ts';
import { didYouMean } from '../base/suggest.ts';
import { jsonObject, shapingSchema, type Tool } from '../calls/tool.ts';
import { assertWaitable, waitInput } from '../calls/watches/wait-input.ts';
import type { Path } from '../config/forgive.ts';
import { compileCondition, compileSelection } from '../shape/expression.ts';
import { readSnapshot, type Snapshot } from './snapshot-input.ts';
import { interpolate, interpolateExpression, type Lookup, rootOf } from './variables.ts';

export const stepSchema = z.strictObject({
  name: z.string().optional().describe('Shown in reports.'),
  tool: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('A game tool, or a games_* tool other than games_batch.'),
  arguments: jsonObject.optional().describe("The tool's arguments."),
  wait: jsonObject.optional().describe('The arguments of games_wait.'),
  sleep: z
    .number()
    .min(0)
    .max(86_400)
    .optional()
    .describe('Seconds to let pass. A wait is quicker and surer.'),
  gameId: z.string().optional().describe('Another game than the default.'),
  timeout: z.number().positive().optional().describe('Seconds.'),
  expect: z.unknown().optional().describe('A partial match, a JMESPath condition, or a list of either.'),
  error: z.unknown().optional().describe('true if the step must be refused, or the code it must fail with.'),
  mayFail: z.boolean().optional().describe('A refusal is as good as a success.'),
  snapshot: z
    .unknown()
    .optional()
    .describe("In scenario files: the baseline that the step's picture must match."),
  save: z
    .string()
    .regex(/^[A-Za-z_][\w-]*$/, 'A name is letters, digits, "_" and "-"')
    .optional()
    .describe('Later steps use ${name.field}.'),
  ...shapingSchema.shape,
});

export type Expectation = string | JsonObject;

export interface Step extends Omit<z.infer<typeof stepSchema>, 'expect' | 'error' | 'snapshot'> {
  snapshot?: Snapshot;
  expect?: Expectation[];
  error?: true | string;
  /** The saved names that it uses. */
  uses: string[];
  /** As it was written. */
  source: JsonObject;
}

export interface Problem {
  path: Path;
  error: GabsError;
}

export interface Scope {
  findTool(name: string): Tool | undefined;
  toolNames: readonly string[];
  /** The names saved so far. Checking a step adds its own. */
  known: Set<string>;
  /** Present in scenario files only. Throws if the variable is not set. */
  env?(name: string): string;
}

const refuse = (message: string): GabsError => new GabsError('invalid_argument', message);

/** Finds all that is wrong with a list of steps, without running any. */
export function checkSteps(
  given: unknown,
  scope: Scope,
  listName = 'steps',
): { steps: Step[]; problems: Problem[] } {
  if (!Array.isArray(given) || given.length === 0)
    return {
      steps: [],
      problems: [{ path: [], error: refuse(`"${listName}" must be a list of at least one step.`) }],
    };

  const problems: Problem[] = [];
  const steps = given.flatMap((source, index) => {
    let key: string | undefined;
    try {
      return checkStep(source, scope, (checking) => {
        key = checking;
      });
    } catch (error) {
      if (!(error instanceof GabsError)) throw error;
      const inner = String(error.details.path ?? '')
        .split('/')
        .slice(1);
      problems.push({ path: [index, ...(key ? [key] : []), ...inner], error });
      return [];
    } finally {
      if (isObject(source) && typeof source.save === 'string') scope.known.add(source.save);
    }
  });
  return { steps, problems };
}

function checkStep(source: unknown, scope: Scope, at: (key: string) => void): Step {
  if (!isObject(source)) throw refuse('A step is an object with "tool", "wait" or "sleep".');
  const parsed = parseInput('A step', stepSchema, source);
  assertKeysAgree(parsed, scope);

  const uses = new Set<string>();
  const standIn: Lookup = (reference) => {
    const root = rootOf(reference);
    if (root === 'env') {
      if (!scope.env) throw refuse('${env.NAME} works only in scenario files.');
      return scope.env(reference.slice('env.'.length));
    }
    if (!scope.known.has(root))
      throw refuse(
        `No earlier step saves "${root}", which \${${reference}} needs.${didYouMean(root, scope.known)}`,
      );
    uses.add(root);
    return 0;
  };

  at('tool');
  const core = scope.findTool(interpolate(parsed.tool, standIn) ?? 'games_wait');
  if (core?.name === 'games_batch')
    throw refuse('A step cannot be games_batch. List its steps here instead.');
  const nearCore = !core && parsed.tool?.match(/^games[._]/) && didYouMean(parsed.tool, scope.toolNames);
  if (nearCore) throw refuse(`There is no tool "${parsed.tool}".${nearCore}`);

  at(parsed.wait ? 'wait' : 'arguments');
  const args = parsed.wait ?? parsed.arguments ?? {};
  interpolate(args, standIn);
  if (core && parsed.sleep === undefined) checkCoreArguments(core, args, standIn);

  at('select');
  if (parsed.select) compileSelection(interpolateExpression(parsed.select, standIn));

  at('expect');
  const expect = 'expect' in source ? checkExpectations(source.expect, standIn) : undefined;

  at('snapshot');
  const snapshot = 'snapshot' in source ? readSnapshot(source.snapshot) : undefined;

  at('error');
  const error = 'error' in source ? readError(source.error) : undefined;
  if (error && parsed.mayFail)
    throw refuse('A step either must fail or may fail. Remove "error" or "mayFail".');
  if (error && snapshot) throw refuse('A step that must fail has no picture. Remove "error" or "snapshot".');
  return {
    ...parsed,
    expect,
    error,
    snapshot,
    uses: [...uses],
    source,
  };
}

function assertKeysAgree(step: z.infer<typeof stepSchema>, scope: Scope): void {
  if ([step.tool, step.wait, step.sleep].filter((kind) => kind !== undefined).length !== 1) {
    const hint = step.snapshot
      ? ' A snapshot goes with the tool that takes the picture, such as screen/capture.'
      : '';
    throw refuse(`A step needs either "tool" or "wait" or "sleep".${hint}`);
  }
  const surplus = Object.keys(step).find((key) => key !== 'sleep' && key !== 'name');
  if (step.sleep !== undefined && surplus)
    throw refuse(`A sleep takes no "${surplus}". Give that a step of its own.`);
  if (step.wait && step.arguments) throw refuse('In a wait step, "arguments" goes inside "wait".');
  if (step.save === 'env') throw refuse('"env" is reserved. Save under another name.');
  if ('snapshot' in step && !scope.env) throw refuse('"snapshot" works only in scenario files.');
  if (step.snapshot && (step.wait || step.images === 'path'))
    throw refuse('"snapshot" needs a tool\'s picture, so it goes with neither "wait" nor "images: path".');
}

function checkCoreArguments(tool: Tool, args: JsonObject, standIn: Lookup): void {
  // What a reference will hold is not known yet, and the game's id may come from the batch or the file.
  if (toJson(args).includes('${')) assertKnownKeys(tool.name, tool.input, args);
  else parseInput(tool.name, tool.input, 'gameId' in tool.input.shape ? { gameId: 'any', ...args } : args);

  if (tool.input === waitInput) {
    if ('until' in args && args.until === null)
      throw refuse('"until" is empty. Write a condition, or leave it out.');
    assertWaitable(Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)));
  }
  if (typeof args.select === 'string' && args.select)
    compileSelection(interpolateExpression(args.select, standIn));
  if (typeof args.until === 'string') compileCondition(interpolateExpression(args.until, standIn));
}

function checkExpectations(given: unknown, standIn: Lookup): Expectation[] {
  const list = Array.isArray(given) ? given : [given];
  const isEmpty = (item: unknown): boolean =>
    item === null ||
    (typeof item === 'string' && item.trim() === '') ||
    (isObject(item) && Object.keys(item).length === 0);
  if (list.length === 0 || list.some(isEmpty))
    throw refuse('"expect" is empty, so it would check nothing. Fill it in, or remove it.');

  return list.flatMap((item): Expectation[] => {
    if (isObject(item)) {
      interpolate(item, standIn);
      return [item];
    }
    if (typeof item !== 'string')
      throw refuse(
        `"expect" takes an object or an expression. To check a plain value, write @ == \`${toJson(item)}\`.`,
      );

    // As JMESPath, an object sent as JSON text would be a projection that is always truthy.
    if (/^\s*[{[]/.test(item) && isJson(item)) return checkExpectations(parseExactJson(item), standIn);
    compileCondition(interpolateExpression(item, standIn));
    return [item];
  });
}

function isJson(text: string): boolean {
  try {
    return [JSON.parse(text)].flat().every((item) => typeof item !== 'number');
  } catch {
    return false;
  }
}

function readError(given: unknown): Step['error'] {
  const word = String(given).trim().toLowerCase();
  if (['true', 'yes'].includes(word)) return true;
  if (['false', 'no'].includes(word)) return undefined;
  if ((typeof given === 'string' && word !== '') || typeof given === 'number') return String(given).trim();
  throw refuse('"error" takes true, or the code that the step must fail with.');
}
