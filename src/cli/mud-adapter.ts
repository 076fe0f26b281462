import { readFile, stat } from 'node:fs/promises';
import { addAbortSignal, PassThrough, type Readable, type Writable } from 'node:stream';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { GabsError, messageOf } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';
import { maskText } from '../base/secrets.ts';
import { onAbort, within } from '../base/waiting.ts';
import { dialMud, type MudBridge } from '../bridge/mud/bridge.ts';
import { provesLogin } from '../bridge/mud/gmcp.ts';
import type { MudTarget } from '../bridge/mud/target.ts';

export interface MudAdapterOptions {
  target?: string;
  user?: string;
  password?: string;
  manifest?: string;
}

export interface MudAdapterStreams {
  input: Readable;
  output: Writable;
  errors: Writable;
}

const DIAL_MS = 10_000;
/** Far more than a command may have, so a line that was cut here is refused and never sent short. */
const INPUT_LINE_CHARS = 64 * 1024;

/** Plays a MUD through JSON lines, until either side ends the connection. Returns the exit code. */
export async function runMudAdapter(
  options: MudAdapterOptions,
  io: MudAdapterStreams,
  signal: AbortSignal,
): Promise<number> {
  const complain = (error: unknown): void => void io.errors.write(`${maskText(messageOf(error))}\n`);

  let target: MudTarget;
  try {
    target = await resolveTarget(options);
  } catch (error) {
    complain(error);
    return 2;
  }
  if (!target.user !== !target.password) {
    complain('Logging in takes both a user and a password, so the prompts are left to you.');
  }

  const stop = new AbortController();
  const dispose = onAbort(signal, () => stop.abort());
  io.output.on('error', () => stop.abort());
  const events = new EventWriter(io.output);

  let bridge: MudBridge | undefined;
  try {
    bridge = await within(
      DIAL_MS,
      [stop.signal],
      () => new Error(`${target.host}:${target.port} did not answer within ${DIAL_MS / 1000} s.`),
      (dialling) => dialMud(target, { event: events.fromMud, attention: () => undefined }, dialling),
    );
    events.write({ type: 'status', state: 'connected' });

    await bridge.enter(stop.signal);
    for (const warning of bridge.warnings) complain(warning);
    if (target.user && target.password) events.loggedIn();

    const closed = bridge.closed.then(() => stop.abort());
    onAbort(stop.signal, () => void bridge?.close(0));
    // The end of the input does not end the session.
    if ((await relay(io.input, bridge, events, stop.signal)) !== 'quit') await closed;
    return 0;
  } catch (error) {
    if (stop.signal.aborted) return 0;
    events.error(error);
    complain(error);
    return 1;
  } finally {
    dispose();
    await bridge?.close(0);
    if (bridge) events.write({ type: 'status', state: 'disconnected' });
  }
}

/** Takes the lines in order, so `quit` follows the commands before it. */
async function relay(
  input: Readable,
  bridge: MudBridge,
  events: EventWriter,
  signal: AbortSignal,
): Promise<'quit' | 'ended'> {
  // Reading through a second stream lets the reading be aborted without destroying the caller's.
  const text = addAbortSignal(signal, new PassThrough({ encoding: 'utf8' }));
  input.on('error', () => text.end()).pipe(text);

  try {
    for await (const command of linesOf(text)) {
      const control = controlIn(command);
      if (control === 'quit') return 'quit';
      if (control) continue;

      await bridge
        .call('mud/send', { command }, signal, () => undefined)
        .catch((error: unknown) => {
          signal.throwIfAborted();
          events.error(error);
        });
    }
    return 'ended';
  } finally {
    input.unpipe(text).pause();
  }
}

/** Node's readline would hold a line of any length. */
async function* linesOf(text: AsyncIterable<string>): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of text) {
    const lines = (unfinished + chunk).split(/\r?\n/);
    unfinished = (lines.pop() ?? '').slice(0, INPUT_LINE_CHARS);
    yield* lines;
  }
  if (unfinished !== '') yield unfinished;
}

function controlIn(line: string): string | undefined {
  try {
    const value: unknown = JSON.parse(line.trim());
    return isObject(value) && typeof value.control === 'string' ? value.control : undefined;
  } catch {
    return undefined;
  }
}

class EventWriter {
  #loggedIn = false;
  #dropped = 0;

  constructor(private readonly output: Writable) {}

  readonly fromMud = (channel: string, payload: unknown): void => {
    const [kind, name = ''] = channel.split('/');
    if (this.output.writableLength > LIMITS.eventBytes) this.#dropped++;
    else if (kind === 'beacon') this.write({ type: 'beacon', event: name, data: payload });
    else if (kind === 'gmcp') this.write({ type: 'gmcp', package: name, data: payload });
    else this.write({ type: 'output', ...(payload as JsonObject) });

    if (kind === 'gmcp' && provesLogin(name)) this.loggedIn();
  };

  loggedIn(): void {
    if (!this.#loggedIn) this.write({ type: 'status', state: 'logged_in' });
    this.#loggedIn = true;
  }

  error(error: unknown): void {
    this.write({ type: 'error', message: maskText(messageOf(error)) });
  }

  write(event: JsonObject): void {
    const dropped = this.#dropped;
    this.#dropped = 0;
    if (dropped > 0) this.error(`${dropped} events were dropped because the output was not being read.`);

    if (this.output.writable) this.output.write(`${toJson(event)}\n`);
  }
}

const setting = z.string().optional();
const manifestSchema = z.object({ target: setting, user: setting, password: setting });

async function readManifest(path: string): Promise<MudAdapterOptions> {
  try {
    if ((await stat(path)).size > LIMITS.fileBytes)
      throw new Error(`it is over ${mebibytes(LIMITS.fileBytes)}`);

    // The failsafe schema keeps a password such as 0123 as written. A pretty error would quote it.
    const options = { schema: 'failsafe', prettyErrors: false, logLevel: 'error' } as const;
    const manifest = manifestSchema.safeParse(parseYaml(await readFile(path, 'utf8'), options) ?? {});
    if (manifest.success) return manifest.data;
    throw new Error('it does not map names to plain values');
  } catch (error) {
    throw new GabsError(
      'config_invalid',
      `Cannot use the manifest ${path}: ${messageOf(error)}. It should be YAML with the keys target, user and password.`,
    );
  }
}

async function resolveTarget(flags: MudAdapterOptions): Promise<MudTarget> {
  const manifest = flags.manifest ? await readManifest(flags.manifest) : {};
  const address = flags.target || manifest.target;

  const [, bracketed, plain, digits] = address?.trim().match(/^(?:\[(.+)\]|([^\s:/]+)):(\d+)$/) ?? [];
  const host = bracketed ?? plain;
  const port = Number(digits);
  if (!host || port < 1 || port > 65_535) {
    const cause = address ? `"${address}" is not a host and a port` : 'There is no target';
    throw new GabsError('invalid_argument', `${cause}. Give one, as in --target localhost:55555.`);
  }

  const user = flags.user || manifest.user;
  return { type: 'mud', host, port, user, password: flags.password || manifest.password };
}
