// Every agent pays for the tool list on every request, so most arguments are described only in the reference.

/** By `tool.argument`, or by the argument alone where it means the same in every tool. */
const NOTES: Record<string, string> = {
  gameId: "The game's id. Where it is optional, it defaults to the game that this caller is using",
  select: 'A JMESPath expression that reduces the result, such as units[?hp < `5`].id',
  delta: 'Only what has changed since this caller was last shown the same call',
  ignore: 'Names of fields that a delta leaves out',
  maxBytes: 'The size cap for this result; 0 lifts it',
  images: 'inline attaches images to the result; path saves them and gives their paths',
  events: "How events and errors come with this caller's results from now on",
  timeout: 'How long to wait for the game',
  query: "Plain words, which are ranked, or part of a tool's name",
  prefix: 'Only tools whose name begins with this',
  limit: 'The most rows to return',
  cursor: 'Where to go on, from an earlier result',
  tool: "A game tool's name, in any of its spellings",
  arguments: "The tool's own arguments",
  pid: 'A copy of the game that GABS did not start, as reported in candidates',
  attentionId: "The open item's id",
  'games_batch.steps': 'The steps, in order; see agents.md',
  'games_batch.continueOnError': 'Run the remaining steps after one fails',
  'games_connect.forceTakeover': 'Take the game from another GABS that is using it',
  'games_events.channels': 'Globs of the channels to read. The others stay unread',
  'games_events.cursor': "Read after this event; 0 is the beginning. Default: this caller's unread events",
  'games_events.limit': 'The most events to return. Default 50',
  'games_events.subscribe': 'Globs of channels to log from now on, for every caller',
  'games_events.unsubscribe': 'Globs of channels to stop logging, for every caller',
  'games_logs.lines': 'The most lines to return. Default 50',
  'games_logs.contains': 'Only lines with this text. Text in lower case matches any case',
  'games_playtest.action':
    "Record a goal's verdict or a finding, write the report, export a scenario or save a checkpoint",
  'games_read.uri': 'The resource. Without it, the resources are listed',
  'games_start.profile': "One of the game's profiles. Default: its defaultProfile",
  'games_start.launchInputs': 'Values for the launch inputs that games_show lists',
  'games_start.timeout': 'How long to keep dialling the mod',
  'games_start.seed':
    'Engines with frames: seed every random source and fix the clock, so that the run replays exactly',
  'games_restart.timeout': 'How long to keep dialling the mod',
  'games_state.components': 'Only these top-level parts of the state',
  'games_state.playerId': 'Whose state, in a game with several players',
  'games_state.preset': 'compact, the default, turns a long list into its count and a sample',
  'games_status.gameId': "The game's id. Without it, every game",
  'games_status.verbose': 'Adds the evidence, the config revisions and more of the last output',
  'games_call_tool.timeout': 'How long the call may take. Default 30',
  'games_wait.tool': 'A game tool to poll until its result meets until',
  'games_wait.state': "Poll the game's state until it meets until",
  'games_wait.timeout': 'How long to wait. Default 30',
  'games_wait.cursor':
    'With event or log: look from here, and not from the last game call. 0 is the beginning',
};

/** The fullest description of an argument. `listed` is the one in the tool list. */
export function describeArgument(
  tool: string,
  argument: string,
  listed: string | undefined,
): string | undefined {
  const shared = NOTES[argument];
  return NOTES[`${tool}.${argument}`] ?? (shared && shared.length > (listed?.length ?? 0) ? shared : listed);
}
