import * as z from 'zod';
import {
  connectResult,
  field,
  gameId,
  nextActions,
  startResult,
  statusResult,
  stopResult,
} from '../../src/session/lifecycle/results.ts';

const { text, count, flag, texts, record } = field;
const list = (meaning: string): z.ZodType => z.array(z.unknown()).describe(meaning);
const anything = (meaning: string): z.ZodType => z.unknown().describe(meaning);

const revision = text('The version of the config');
const configNotes = {
  configError: text('Why the config file cannot be used now').optional(),
  invalidRevision: text('The version that cannot be used').optional(),
  configWarnings: texts('What was ignored in it').optional(),
};

const page = (rows: string): z.ZodObject =>
  z.strictObject({
    gameId: gameId.optional(),
    availableTotal: count('How many tools there are'),
    total: count('How many match'),
    returned: count('How many are in this page'),
    nextCursor: text('The cursor of the next page; empty after the last'),
    query: text('As given').optional(),
    prefix: text('As given').optional(),
    brief: flag('As given').optional(),
    tools: list(rows),
    code: text('Why there are no tools, as a failure code').optional(),
    message: text('The same in words, or advice on a weak search').optional(),
    nextActions: nextActions.optional(),
  });

const attention = { gameId, supported: flag('Whether the mod raises attention items') };

/** What each tool answers when it succeeds. A text stands where the shape is the game's own. */
export const RESULTS: Record<string, z.ZodType | string> = {
  games_start: startResult,
  games_restart: 'As games_start. If the game would not stop, a failure with the keys of games_stop.',
  games_stop: stopResult,
  games_kill: 'As games_stop.',
  games_connect: connectResult,
  games_status: z.union([
    statusResult.extend(configNotes),
    z.strictObject({
      count: count('Without gameId: how many games there are'),
      games: list('Without gameId: the status of each'),
      currentConfigRevision: revision,
      ...configNotes,
    }),
  ]),
  games_list: z.strictObject({
    count: count('How many games are configured'),
    games: list('Each with gameId, name and status, and its profiles or why it is disabled'),
    currentConfigRevision: revision,
    ...configNotes,
    nextActions,
  }),
  games_show: z.strictObject({
    game: record('Its launch settings, without its environment and hooks'),
    status: statusResult.shape.status,
    statusDescription: text('The status in words'),
    source: statusResult.shape.source,
    validationWarnings: statusResult.shape.validationWarnings,
    currentConfigRevision: revision,
    activeConfigRevision: text('The version that it was launched with').optional(),
    defaultProfile: text('The profile of a start that names none').optional(),
    profiles: list('Each with name and description').optional(),
    launchInputs: record('What a start may supply, by name').optional(),
    ...configNotes,
    nextActions,
  }),
  games_tool_names: z.union([
    page("Each tool's names and tags, and with brief its summary"),
    z.looseObject({ names: texts('With namesOnly: one spelling of each tool') }),
  ]),
  games_tools: page('Each as from games_tool_detail'),
  games_tool_detail: z.strictObject({
    name: text('The name under which GABS offers it'),
    gameId,
    localName: text("The mod's name for it"),
    gabpName: text('The same'),
    originalName: text("The dotted name, with the game's id"),
    tags: texts("The mod's tags").optional(),
    description: text('What it does'),
    inputSchema: record('Its arguments, as the mod declares them'),
    outputSchema: anything('Its result, if the mod declares one'),
  }),
  games_call_tool:
    "The game's own result, under value if it is no object. With delta: full, or changed and removed.",
  games_state: "The game's own state, shaped as for games_call_tool. With set: the mod's answer.",
  games_read:
    'JSON as for games_call_tool; text as text, with nextOffset if there is more; other bytes as uri, mimeType, bytes and an image or a path. Without uri: resources.',
  games_batch: z.strictObject({
    results: list("Each step's result. A failure adds step, the index of the first that failed"),
  }),
  games_events: z.strictObject({
    events: list('Each with seq, channel, at and payload'),
    cursor: count('Where to go on'),
    more: flag('More are waiting').optional(),
    dropped: count('How many the log no longer holds').optional(),
    subscribed: texts('The channels that the game confirmed').optional(),
    unsubscribed: texts('Likewise').optional(),
  }),
  games_logs: z.strictObject({
    text: text('The lines'),
    cursor: count('Where to go on'),
    more: flag('More lines are waiting').optional(),
  }),
  games_wait: z.strictObject({
    matched: flag('Always true: a timeout is a failure'),
    value: anything('The payload, result, state, line or status that matched'),
    waitedMs: count('How long it took'),
    channel: text("The event's channel").optional(),
    cursor: count('Where the next wait could go on').optional(),
    file: text('The log file that holds the line').optional(),
  }),
  games_get_attention: z.strictObject({
    ...attention,
    blocking: flag('Whether calls are held back').optional(),
    attention: anything('The open item, or null'),
  }),
  games_ack_attention: z.strictObject({
    ...attention,
    acknowledged: flag('Whether the item was cleared'),
    attentionId: text('As given'),
    currentAttention: anything('The item that is open now, or null'),
  }),
  games_playtest: z.strictObject({
    recorded: flag('goal, finding: it was noted').optional(),
    remaining: texts('goal: the goals that have no verdict yet').optional(),
    findings: count('finding, report: how many there are').optional(),
    goals: count('report: how many have a verdict').optional(),
    path: text('report, export: the file').optional(),
    steps: count('export: how many it has').optional(),
    env: texts('export: the variables that stand in for secrets').optional(),
    nextActions: nextActions.optional(),
  }),
};
