import * as z from 'zod';
import type { NextAction } from '../../base/errors.ts';

// What start, stop, connect and status answer. The program imports only the types, so these cost nothing
// at start; the schemas serve the reference and the tests.

const text = (meaning: string): z.ZodString => z.string().describe(meaning);
const count = (meaning: string): z.ZodNumber => z.number().describe(meaning);
const flag = (meaning: string): z.ZodBoolean => z.boolean().describe(meaning);
const texts = (meaning: string): z.ZodArray<z.ZodString> => z.array(z.string()).describe(meaning);
const record = <T>(meaning: string): z.ZodType<T> =>
  z.custom<T>().meta({ type: 'object', description: meaning });

export const field = { text, count, flag, texts, record };

export const gameId = text("The game's id");
export const nextActions = z
  .custom<NextAction[]>()
  .meta({ type: 'array', description: 'Calls or commands worth making next' });
const message = text('What happened, in words');
const causeClass = text('Whose side the cause is on');
const pid = count("The game's process").optional();
const activeProfile = text('The profile that it was launched with').optional();
const phase = text('Where the launch stands').optional();
const port = count("The mod's port").optional();
const operation = record<OperationSummary>('The start, stop or kill in flight').optional();

export interface OperationSummary {
  action?: string;
  attemptStartedAt?: string;
  deadline?: string;
}

export interface LastGood {
  at: string;
  changed: string[];
}

const lastGood = record<LastGood>(
  'When a launch last connected, and which settings have changed since',
).optional();
const contextDelivery = record<object>(
  'If the mod reports what it observed: whether its arguments, folder and variables arrived',
).optional();

const inProgress = z.strictObject({
  code: z.literal('operation_in_progress').describe('Another start, stop or kill is under way'),
  message,
  causeClass,
  gameId,
  phase,
  operation,
  nextActions,
  action: text('stop or kill').optional(),
  activeProfile,
});

const connection = z.strictObject({
  toolCount: count('How many tools the game offers'),
  protocol: record<object>('The wire format, the mod, and how its tools are named').optional(),
  contextDelivery,
  nextActions,
});

const takeover = {
  forceTakeover: flag('It was taken from a GABS that was using it').optional(),
  idleTakeover: flag('It was taken from a GABS whose lease had ended').optional(),
  previousPID: count("That GABS's process").optional(),
  previousOwner: text("That GABS's instance").optional(),
};

const connected = connection.extend({
  gameId,
  connected: flag('False for a game that has neither a mod nor a window'),
  port,
  phase,
  activeProfile,
  ...takeover,
});

const heldElsewhere = z.strictObject({
  gameId,
  message,
  foreignOwner: z.literal(true).describe('Another GABS is using the game'),
  ownerActive: flag('Its lease holds'),
  ownerPID: count('Its process').optional(),
  ownerInstance: text('Its instance').optional(),
  nextActions,
});

export const connectResult = z.union([connected, heldElsewhere]);

const alive = {
  gabpConnected: flag('The bridge has answered'),
  gameStillRunning: flag('The game is alive'),
  pid,
};
const launch = {
  gameId,
  processStarted: flag('False in Attach mode'),
  configRevision: text('The version of the config that was used').optional(),
  activeProfile,
  appliedLaunchInputs: texts('The launch inputs that applied').optional(),
  adopted: flag('The game outlived the process that GABS spawned').optional(),
  dialog: record<object>('On Windows: the title, text and buttons of a dialog that it waits on').optional(),
  tools: texts(
    'A signature for each tool, if there are at most 40 and this caller has not been shown them',
  ).optional(),
  look: record<object>('In an engine: the first screen/look').optional(),
  startWarnings: texts('What may go wrong with this launch').optional(),
  validationWarnings: texts('What in the config may not work as hoped').optional(),
};

const boots = [
  connection.extend({
    code: z.literal('started_connected').describe('It runs, and its mod or its window has answered'),
    message,
    ...alive,
  }),
  z.strictObject({
    code: z.literal('started').describe('It runs, and has no mod to wait for'),
    message,
    ...alive,
    nextActions,
  }),
  z.strictObject({
    code: z.literal('started_attachment_deferred').describe('It runs, and the first call will connect'),
    message,
    ...alive,
    port,
  }),
  z.strictObject({
    code: z.literal('started_bridge_pending').describe('It runs, but its bridge has not answered yet'),
    ...alive,
    gabpWaitMs: count('How long the start waited'),
    gabpError: text('Why the last attempt to connect failed'),
    backgroundConnect: flag('GABS is still dialling'),
    backgroundWaitMs: count('For how much longer'),
    lastGood,
    nextActions,
  }),
  z.strictObject({
    code: z.literal('unobserved').describe('The store was asked, but the game has not appeared'),
    message,
    causeClass,
    ...alive,
    lastGood,
    nextActions,
  }),
] as const;

const [bootConnected, bootAlone, bootDeferred, bootPending, bootUnobserved] = boots;

export const startResult = z.union([
  bootConnected.extend({ ...launch, port, phase, connected: connected.shape.connected.optional() }),
  bootAlone.extend(launch),
  bootDeferred.extend(launch),
  bootPending.extend({ ...launch, message: message.optional() }),
  bootUnobserved.extend(launch),
  z.strictObject({
    code: z.literal('already_running').describe('Nothing was launched'),
    message,
    causeClass,
    gameId,
    pid,
    phase,
    activeProfile,
    requestedProfile: text('The profile asked for, if it is another').optional(),
    evidence: text('How GABS knows'),
    nextActions,
  }),
  inProgress,
]);

const stopping = {
  action: text('stop or kill'),
  gameId,
  pid,
  activeProfile,
  claimRemoved: flag('The record of the launch is gone'),
  evidence: text('How GABS knows').optional(),
  exitCode: count("The hook's exit code").optional(),
  stderrTail: text("The end of the hook's stderr").optional(),
};

export const stopResult = z.union([
  z.strictObject({ code: z.literal('terminated').describe('The game has gone'), ...stopping }),
  z.strictObject({
    code: z
      .enum(['action_succeeded_running', 'termination_unverified'])
      .describe('It was asked, and still runs, or may'),
    message,
    causeClass,
    phase,
    ...stopping,
    nextActions,
  }),
  inProgress,
]);

export const statusResult = z.strictObject({
  gameId,
  name: text("The game's name"),
  status: text('One of the statuses in troubleshooting.md'),
  message: text('For a game that is not running').optional(),
  configured: flag('False for a game that has left the config').optional(),
  disabled: text('The fault in its config').optional(),
  pid,
  phase,
  toolCount: connection.shape.toolCount,
  activeProfile,
  source: text('external, if GABS did not start it').optional(),
  operation,
  contextDelivery,
  lastActionResult: record<object>('How the last stop or kill fell short').optional(),
  lastExit: record<object>('When and how it last ended, with its output after a crash').optional(),
  diagnostics: record<object>('A code, a severity and a message about its health, and who holds it'),
  nextActions,
  statusDescription: text('With verbose: the status in words').optional(),
  currentConfigRevision: text('With verbose: the version of the config').optional(),
  activeConfigRevision: text('With verbose: the version that it was launched with').optional(),
  evidence: record<object>('With verbose: how GABS knows').optional(),
  lastDisconnect: text('With verbose: why the last connection ended').optional(),
  validationWarnings: launch.validationWarnings,
});

export type InProgress = z.infer<typeof inProgress>;
export type ConnectionFields = z.infer<typeof connection>;
export type ConnectResult = z.infer<typeof connectResult>;
export type BootResult = z.infer<(typeof boots)[number]>;
export type StartResult = z.infer<typeof startResult>;
export type StopResult = z.infer<typeof stopResult>;
export type StatusResult = z.infer<typeof statusResult>;
