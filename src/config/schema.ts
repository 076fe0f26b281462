import * as z from 'zod';
import { BRIDGE_TYPES } from './bridge-types.ts';

// A strictObject refuses unknown keys; a plain object only warns about them.

export const LAUNCH_MODES = [
  'DirectPath',
  'CustomCommand',
  'SteamManaged',
  'SteamAppId',
  'EpicAppId',
  'Attach',
] as const;
export const EVENT_MODES = ['none', 'minimal', 'full'] as const;

export type LaunchMode = (typeof LAUNCH_MODES)[number];
export type EventMode = (typeof EVENT_MODES)[number];

export const isUrlMode = (mode: string | undefined): boolean => mode === 'SteamAppId' || mode === 'EpicAppId';
export const isSteamMode = (mode: string | undefined): boolean =>
  mode === 'SteamAppId' || mode === 'SteamManaged';
export const isStoreMode = (mode: string | undefined): boolean => isUrlMode(mode) || mode === 'SteamManaged';

const text = z.string().refine((value) => !value.includes('\0'), 'Remove the NUL character');
const texts = z.array(text);
const path = text.meta({ format: 'path' });
const port = z.int().min(1).max(65_535);
const seconds = z.int().min(1).max(600);

const int64 = z
  .custom<number | bigint>(
    (value) =>
      Number.isSafeInteger(value) || (typeof value === 'bigint' && BigInt.asIntN(64, value) === value),
    'Expected a signed 64-bit integer',
  )
  .meta({ type: 'integer' });

const environment = {
  env: z.record(z.string(), text).optional().describe('Environment variables to set.'),
  unsetEnv: texts.optional().describe('Inherited environment variables to remove.'),
};

const hook = {
  command: path.min(1).describe('The program to run, without a shell.'),
  args: texts.optional().describe('May use ${gameId} and ${profile}.'),
  workingDir: path.optional().describe('An absolute path.'),
  ...environment,
};

const statusHook = z.strictObject({
  ...hook,
  timeoutSeconds: seconds.max(60).optional().describe('Default 5.'),
  runningExitCodes: z.array(z.int()).min(1).optional().describe('Default [0].'),
  stoppedExitCodes: z.array(z.int()).min(1).optional().describe('Default [1].'),
});

const actionHook = z.strictObject({
  ...hook,
  timeoutSeconds: seconds.optional().describe('Default 30 for stop, 10 for kill.'),
  verifyTimeoutSeconds: seconds
    .optional()
    .describe('How long the game may take to go afterwards. Default 15.'),
});

const lifecycle = z
  .strictObject({ status: statusHook.optional(), stop: actionHook.optional(), kill: actionHook.optional() })
  .describe('Programs that check, stop or kill the game in place of process signals.');

const profile = z.strictObject({
  description: text.optional(),
  args: texts.optional().describe("Added after the game's arguments."),
  workingDir: path.optional().describe("An absolute path; replaces the game's."),
  lifecycle: lifecycle.optional(),
  ...environment,
});

const launchInput = z.strictObject({
  description: text.trim().min(1),
  type: z.enum(['boolean', 'string', 'integer']),
  args: texts.optional().describe('Added when the input is given; ${value} stands for its value.'),
  env: environment.env,
  enum: texts.optional(),
  maxLength: z.int().min(1).max(65_536).optional().describe('In code points. Default 1024.'),
  pattern: text.optional().describe('RE2, matched against the whole value.'),
  minimum: int64.optional(),
  maximum: int64.optional(),
  profiles: texts.optional().describe('The profiles it may be used with. Default: all.'),
});

const prompt = text.min(1).optional();

const bridge = z.strictObject({
  type: z.enum(BRIDGE_TYPES).default('gabp'),
  port: port.optional().describe('For a MUD, or for a mod in Attach mode.'),
  tokenEnv: text.optional().describe("gabp, Attach: the environment variable that holds the mod's token."),
  strict: z
    .boolean()
    .optional()
    .describe('gabp: send only "arguments" in tools/call, as the specification asks.'),
  host: text.optional().describe('mud: the server. Default 127.0.0.1.'),
  user: text.optional().describe('mud: the account to log in to.'),
  passwordEnv: text.optional().describe('mud: the environment variable that holds the password.'),
  commandsPerRound: z.int().min(1).optional().describe('mud: default 2.'),
  denyCommands: texts.optional().describe('mud: first words that are never sent.'),
  prompts: z
    .strictObject({ user: prompt, password: prompt, kick: prompt, failed: prompt, dropped: prompt })
    .optional()
    .describe("mud: the server's own wording of these texts."),
  encoding: text.optional().describe('mud: the charset of a server that negotiates none. Default utf-8.'),
  gmcpModules: texts.optional().describe('mud: further GMCP modules to ask for.'),
  project: path.optional().describe("Engines: the project. A relative path starts at the config's folder."),
  headless: z.boolean().optional().describe('godot, love, pygame, web: open no window.'),
  seed: z.int().optional().describe('godot, love, pygame, web: seed every random source, and fix the clock.'),
  frozen: z.boolean().optional().describe('godot, love, pygame, web: stop before the first frame.'),
  scene: text.optional().describe('godot: start here, and not in the main scene.'),
  serve: text.optional().describe('web: the command of a dev server, run in project, with ${port}.'),
  url: text.optional().describe('web: the address of a game that is served already.'),
  viewport: z
    .strictObject({ width: z.int().min(100).max(3840), height: z.int().min(100).max(3840) })
    .optional()
    .describe("web: the page's size. Default 1280 by 720."),
  mods: z.array(path).optional().describe('luanti: further mod folders.'),
});

const policy = z.strictObject({
  allow: texts
    .optional()
    .describe("Globs on the mod's tool names. When present, nothing else may be called."),
  deny: texts.optional().describe('Globs that are always refused.'),
  maxCallsPerSecond: z.number().positive().optional().describe('Faster calls wait their turn.'),
});

const errors = z.strictObject({
  match: texts
    .optional()
    .describe('RE2 patterns for the lines that are errors. Default: those of common runtimes.'),
  ignore: texts.optional().describe('RE2 patterns for errors that do not count.'),
  fail: z.boolean().optional().describe('An error fails a scenario. Default: true.'),
});

export const gameSchema = z.object({
  id: text.optional().describe("Must equal the game's key."),
  name: text.optional(),
  description: text.optional(),
  launchMode: z.enum(LAUNCH_MODES).default('DirectPath'),
  target: path.default('').describe('The executable, command line or store id.'),
  args: texts.default([]),
  workingDir: path.optional(),
  stopProcessName: text.optional().describe("The exact name of the game's process."),
  gabpMode: text.optional().describe('Shown, with no effect.'),
  ...environment,
  profiles: z.record(z.string(), profile).optional(),
  defaultProfile: text.optional(),
  launchInputs: z.record(z.string(), launchInput).optional(),
  lifecycle: lifecycle.optional(),
  logFiles: z.array(path).optional().describe('Log files that are read, watched and searched for errors.'),
  logEncoding: text.optional().describe("The encoding of the game's output and logFiles. Default utf-8."),
  errors: errors.optional(),
  stdin: z.enum(['closed', 'open']).optional().describe("open keeps the game's input open and silent."),
  window: z.boolean().optional().describe("Adds tools that see the game's window and send it input."),
  display: z
    .enum(['inherit', 'virtual', 'auto'])
    .optional()
    .describe('Linux: virtual is a private display, and auto is virtual when there is no other.'),
  home: z
    .enum(['private', 'inherit'])
    .optional()
    .describe('private is a home folder inside ${dataDir}: the default in tests of a game with no mod.'),
  stateTool: text.optional().describe('The tool that games_state calls.'),
  events: z.object({ channels: texts.optional().describe('Globs. Default: every channel.') }).optional(),
  policy: policy.optional(),
  parallel: z
    .boolean()
    .optional()
    .describe('Several copies may run at once. Default: true for engines only.'),
  bridge: bridge.optional(),
});

export const settingsSchema = z.object({
  $schema: text.optional(),
  version: text.optional(),
  apiKey: text.optional().describe('The bearer token that gabs server http asks for.'),
  toolNormalization: z
    .object({
      enableOpenAINormalization: z.boolean().optional().describe('List games_list rather than games.list.'),
      maxToolNameLength: z.int().optional(),
      preserveOriginalName: z.boolean().optional(),
    })
    .optional(),
  trace: z.boolean().optional().describe('false turns traces off.'),
  stripOutputSchema: z.boolean().optional(),
  exposeGameTools: z.boolean().optional().describe("List the games' tools in tools/list too."),
  portRanges: z
    .object({
      customRanges: z.array(z.object({ min: z.int().default(0), max: z.int().default(0) })).optional(),
    })
    .optional(),
  timeouts: z
    .object({
      startup: z
        .object({ processStartSeconds: z.int().optional(), gabpConnectSeconds: z.int().optional() })
        .optional(),
      session: z.object({ ownerLeaseSeconds: z.int().optional() }).optional(),
    })
    .optional(),
  format: z
    .object({
      pretty: z.boolean().optional().describe('Indent the text of results.'),
      maxResultBytes: z.int().min(0).optional().describe('Default 20000; 0 lifts the cap.'),
    })
    .optional(),
  events: z
    .object({ mode: z.enum(EVENT_MODES).optional().describe('How events come with results.') })
    .optional(),
});

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function configJsonSchema(): JsonSchema {
  const file = settingsSchema.extend({ games: z.record(z.string(), gameSchema).optional() });
  return z.toJSONSchema(file, { io: 'input', unrepresentable: 'any', target: 'draft-7' });
}

export type Settings = z.infer<typeof settingsSchema>;
export type Game = z.infer<typeof gameSchema> & { id: string; name: string };
export type Profile = z.infer<typeof profile>;
export type LaunchInput = z.infer<typeof launchInput>;
export type Lifecycle = z.infer<typeof lifecycle>;
export type Hook = z.infer<typeof statusHook> & z.infer<typeof actionHook>;
export type EnvLayer = Pick<Profile, 'env' | 'unsetEnv'>;
