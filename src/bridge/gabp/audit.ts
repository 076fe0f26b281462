import { GabsError, hasCode } from '../../base/errors.ts';
import { isObject, type JsonObject } from '../../base/json.ts';
import { atMost } from '../../base/waiting.ts';
import type { Bridge, Departure } from '../bridge.ts';
import type { Connection, Observer } from './connection.ts';
import { entriesIn, objectIn, stringsIn, textIn } from './descriptors.ts';

const PROBE_MS = 3000;
const NAME = /^[a-z][a-z0-9_-]*(\/[a-z][a-z0-9_-]*)+$/;

const IRREGULAR: Record<string, Departure> = {
  interleaved: {
    severity: 'error',
    message: 'Frames are interleaved. Write header and body in one piece, under a lock.',
  },
  unparseable: {
    severity: 'error',
    message: 'A frame was not JSON. Content-Length must count bytes, not characters.',
  },
  'no-content-type': {
    severity: 'warning',
    message: 'Frames lack the header Content-Type: application/json.',
  },
  version: { severity: 'warning', message: 'Messages lack "v": "gabp/1".' },
  both: {
    severity: 'warning',
    message: 'Responses carry both "result" and "error", or neither. Send exactly one.',
  },
  seq: { severity: 'warning', message: 'Events lack an integer "seq".' },
};

interface Subject {
  connection: Connection;
  welcome: JsonObject;
  connectWith(token: string, signal: AbortSignal): Promise<Bridge>;
}

const error = (message: string): Departure => ({ severity: 'error', message });
const warning = (message: string): Departure => ({ severity: 'warning', message });
const some = (names: unknown[]): string =>
  names.slice(0, 5).join(', ') + (names.length > 5 ? ` and ${names.length - 5} more` : '');

/** Finds where a mod departs from GABP, from its ordinary traffic and from probes that change nothing. */
export class Audit implements Observer {
  readonly #seen = new Set<string>();

  irregular(what: string): void {
    this.#seen.add(what);
  }

  message(message: JsonObject): void {
    if (message.v !== 'gabp/1') this.#seen.add('version');
    if (message.type === 'response' && 'result' in message === 'error' in message) this.#seen.add('both');
    if (message.type === 'event' && !Number.isInteger(message.seq)) this.#seen.add('seq');
  }

  async run(subject: Subject, signal: AbortSignal): Promise<Departure[]> {
    const found = [...welcomeDepartures(subject.welcome)];
    for await (const departure of probe(subject, signal)) found.push(departure);
    return [...found, ...[...this.#seen].flatMap((what) => IRREGULAR[what] ?? [])];
  }
}

function* welcomeDepartures(welcome: JsonObject): Generator<Departure> {
  const app = objectIn(welcome.app);
  const { methods, events } = objectIn(welcome.capabilities);

  const missing = Object.entries({
    agentId: welcome.agentId,
    'app.name': app.name,
    'app.version': app.version,
  }).filter(([, value]) => !textIn(value));
  if (missing.length > 0) yield warning(`The welcome lacks ${some(missing.map(([key]) => key))}.`);
  if (!/^1\.\d+(\.\d+)?$/.test(textIn(welcome.schemaVersion) ?? ''))
    yield warning('The welcome lacks a schemaVersion such as "1.1".');
  if (!stringsIn(methods).includes('tools/call'))
    yield warning('capabilities.methods should list protocol methods, such as tools/call.');

  const odd = [...stringsIn(methods), ...stringsIn(events)].filter((name) => !NAME.test(name));
  if (odd.length > 0)
    yield warning(`Methods and channels should be lower-case words joined by "/": ${some(odd)}.`);
  if (stringsIn(methods).includes('attention/current') !== stringsIn(methods).includes('attention/ack')) {
    yield error('Attention needs both attention/current and attention/ack in capabilities.methods.');
  }
}

function* toolDepartures(result: unknown): Generator<Departure> {
  if (!Array.isArray(objectIn(result).tools)) yield error('tools/list does not return {"tools": [...]}.');

  const all = entriesIn(result, 'tools').map(objectIn);
  const tools = all.filter(({ name }) => textIn(name));
  if (tools.length < all.length)
    yield error(`${all.length - tools.length} tool descriptors have no name, and are hidden.`);

  const checks: [string, (tool: JsonObject, index: number) => boolean][] = [
    ['Tool names should be lower-case words joined by "/"', ({ name }) => !NAME.test(String(name))],
    ['Listed twice', ({ name }, index) => tools.findIndex((other) => other.name === name) < index],
    ['No title or description', ({ title, description }) => !textIn(title) || !textIn(description)],
    ['No inputSchema of type "object"', ({ inputSchema }) => objectIn(inputSchema).type !== 'object'],
    ['No outputSchema', ({ outputSchema }) => !isObject(outputSchema)],
    [
      'Array parameters without "items"',
      ({ inputSchema }) =>
        Object.values(objectIn(objectIn(inputSchema).properties))
          .map(objectIn)
          .some(({ type, items }) => type === 'array' && !items),
    ],
  ];
  for (const [problem, has] of checks) {
    const names = tools.filter(has).map(({ name }) => name);
    if (names.length > 0) yield warning(`${problem}: ${some(names)}.`);
  }
}

async function* probe(
  { connection, welcome, connectWith }: Subject,
  signal: AbortSignal,
): AsyncGenerator<Departure> {
  /** The result, the mod's error, or undefined for silence. */
  const ask = (method: string, params: JsonObject = {}): Promise<unknown> =>
    atMost(PROBE_MS, [signal], (waiting) => connection.request(method, params, waiting)).catch(
      (thrown: unknown) => {
        if (thrown instanceof GabsError && thrown.code === 'game_error') return thrown;
        throw thrown;
      },
    );
  const codeOf = (answer: unknown): unknown =>
    answer instanceof GabsError ? answer.details.gabpCode : undefined;
  const { methods, events } = objectIn(welcome.capabilities);

  yield* toolDepartures(await ask('tools/list'));

  const unknownMethod = await ask('doctor/unknown');
  if (unknownMethod === undefined)
    yield error('An unknown method gets no reply. Answer it with error -32601.');
  else if (codeOf(unknownMethod) !== -32601) yield warning('An unknown method should get error -32601.');

  const unknownTool = await ask('tools/call', { name: 'doctor/unknown', arguments: {} });
  if (codeOf(unknownTool) === undefined)
    yield error('Calling an unknown tool gets no error. Answer it with -32400.');
  else if (codeOf(unknownTool) !== -32400)
    yield warning(`An unknown tool gets error ${codeOf(unknownTool)}; GABP says -32400.`);

  for (const [method, key] of [
    ['state/get', 'state'],
    ['resources/list', 'resources'],
    ['attention/current', 'attention'],
  ] as const) {
    if (!stringsIn(methods).includes(method)) continue;
    const answer = await ask(method);
    if (answer instanceof GabsError || !(key in objectIn(answer)))
      yield error(`${method} is advertised, but does not return "${key}".`);
  }

  const channels = stringsIn(events);
  if (channels.length > 0) {
    const confirmed = stringsIn(objectIn(await ask('events/subscribe', { channels })).subscribed);
    const refused = channels.filter((channel) => !confirmed.includes(channel));
    if (refused.length > 0)
      yield warning(
        `events/subscribe does not list these advertised channels under "subscribed": ${some(refused)}.`,
      );
  }

  const intruder = await atMost(PROBE_MS, [signal], (waiting) => connectWith('0'.repeat(64), waiting)).catch(
    (thrown: unknown) => {
      if (!hasCode(thrown, 'bridge_auth_failed', 'bridge_not_connected')) throw thrown;
    },
  );
  if (intruder) {
    await intruder.close(0);
    yield error(
      'A wrong token is accepted, so any local program can drive the game. Compare it with GABP_TOKEN.',
    );
  }
}
