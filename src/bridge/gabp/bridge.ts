import { randomUUID } from 'node:crypto';
import { GabsError, hasCode } from '../../base/errors.ts';
import { isObject, type JsonObject, nestsTooDeep } from '../../base/json.ts';
import { VERSION } from '../../base/version.ts';
import { hostPlatform } from '../../os/host.ts';
import type {
  AttentionSource,
  Bridge,
  BridgeListener,
  Closure,
  Departure,
  EventSource,
  GabpTarget,
  GameTool,
  Protocol,
  ResourceContent,
  ResourceSource,
  StateSource,
} from '../bridge.ts';
import { dial } from '../dial.ts';
import { Audit } from './audit.ts';
import { Connection, NOT_JSON } from './connection.ts';
import { objectIn, readAttention, readResources, readTools, stringsIn, textIn } from './descriptors.ts';

const UNKNOWN_METHOD = -32601;
/** Lib.GAB's code, then the specification's. */
const UNKNOWN_TOOL = [-31002, -32400];
const UNKNOWN_RESOURCE = -32300;

const ATTENTION_CHANNELS = ['attention/opened', 'attention/updated', 'attention/cleared'];

const gabpCodeOf = (error: unknown): number =>
  hasCode(error, 'game_error') ? Number(error.details.gabpCode) : 0;

export async function connectGabp(
  target: GabpTarget,
  listener: BridgeListener,
  signal: AbortSignal,
): Promise<Bridge> {
  const audit = new Audit();
  const onEvent = (channel: string, payload: unknown): void => {
    const name = channel.toLowerCase();
    const item = ATTENTION_CHANNELS.includes(name) && !nestsTooDeep(payload) && readAttention(payload);
    if (item) listener.attention(name === 'attention/cleared' ? { ...item, state: 'cleared' } : item);
    listener.event(channel, payload);
  };
  const connection = new Connection(await dial('127.0.0.1', target.port, signal), onEvent, audit);

  const hello = {
    token: target.token,
    bridgeVersion: VERSION,
    platform: hostPlatform.name,
    launchId: randomUUID(),
    clientInfo: { name: 'gabs', version: VERSION },
  };
  try {
    return new GabpBridge(
      connection,
      objectIn(await connection.request('session/hello', hello, signal)),
      target,
      audit,
    );
  } catch (error) {
    // A mod that refuses the token leaves the socket open.
    await connection.close(0);
    if (hasCode(error, 'game_error') && gabpCodeOf(error) !== NOT_JSON) {
      const advice = 'Another game may hold that port, or the mod did not read GABP_TOKEN. Restart the game.';
      throw new GabsError(
        'bridge_auth_failed',
        `The mod on port ${target.port} refused the token (${error.message}). ${advice}`,
        error.details,
      );
    }
    throw hasCode(error, 'connection_lost', 'too_large', 'game_error')
      ? new GabsError('bridge_not_connected', error.message)
      : error;
  }
}

class GabpBridge implements Bridge {
  readonly protocol: Protocol;
  readonly capabilities: JsonObject;
  readonly observed: JsonObject | undefined;
  readonly events: EventSource;
  readonly state: StateSource = {
    get: (params, signal) => this.#optional('state/get', params, signal),
    set: (params, signal) => this.#optional('state/set', params, signal),
  };
  readonly resources: ResourceSource = {
    list: async (signal) => readResources(await this.#listOrNothing('resources/list', signal)),
    read: (uri, signal) => this.#readResource(uri, signal),
  };
  readonly attention: AttentionSource | undefined;
  readonly closed: Promise<Closure>;

  constructor(
    private readonly connection: Connection,
    private readonly welcome: JsonObject,
    private readonly target: GabpTarget,
    private readonly auditor: Audit,
  ) {
    this.capabilities = objectIn(welcome.capabilities);
    this.observed = isObject(welcome.observed) ? welcome.observed : undefined;
    this.events = {
      channels: [...new Set(stringsIn(this.capabilities.events))],
      subscribe: async (channels, signal) =>
        stringsIn(objectIn(await this.#optional('events/subscribe', { channels }, signal)).subscribed),
      unsubscribe: async (channels, signal) =>
        stringsIn(objectIn(await this.#optional('events/unsubscribe', { channels }, signal)).unsubscribed),
    };
    this.closed = connection.closed.then((error) => ({ error, redial: true }));

    const { extensions } = this.capabilities;
    this.protocol = {
      wire: 'gabp/1',
      schemaVersion: textIn(welcome.schemaVersion),
      app: welcome.app ?? undefined,
      ...(isObject(extensions) && Object.keys(extensions).length > 0 && { extensions }),
    };

    const methods = stringsIn(this.capabilities.methods).map((method) => method.toLowerCase());
    if (methods.includes('attention/current') && methods.includes('attention/ack'))
      this.attention = this.#attentionSource();
  }

  #attentionSource(): AttentionSource {
    const channels = this.events.channels.filter((channel) =>
      ATTENTION_CHANNELS.includes(channel.toLowerCase()),
    );
    return {
      // With any of the three missing, a change could go unannounced.
      channels: channels.length === ATTENTION_CHANNELS.length ? channels : [],
      current: async (signal) =>
        readAttention(objectIn(await this.#optional('attention/current', {}, signal)).attention),
      acknowledge: async (attentionId, signal) => {
        const reply = objectIn(await this.#optional('attention/ack', { attentionId }, signal));
        return { acknowledged: reply.acknowledged === true, current: readAttention(reply.currentAttention) };
      },
    };
  }

  /** Mods list their methods unreliably, so support is learnt by asking. */
  async #optional(method: string, params: JsonObject, signal: AbortSignal): Promise<unknown> {
    try {
      return await this.connection.request(method, params, signal);
    } catch (error) {
      if (gabpCodeOf(error) !== UNKNOWN_METHOD) throw error;
      throw new GabsError('unsupported', `The game's mod does not implement ${method}.`, { method });
    }
  }

  async #listOrNothing(method: string, signal: AbortSignal): Promise<unknown> {
    return this.#optional(method, {}, signal).catch((error: unknown) => {
      if (!hasCode(error, 'unsupported')) throw error;
    });
  }

  async listTools(signal: AbortSignal): Promise<GameTool[]> {
    return readTools(await this.#listOrNothing('tools/list', signal));
  }

  async call(name: string, args: JsonObject, signal: AbortSignal, onSent: () => void): Promise<unknown> {
    // Old Lib.GAB reads only `arguments`; mods written against Go GABS may read only `parameters`.
    const params = this.target.strict
      ? { name, arguments: args }
      : { name, arguments: args, parameters: args };
    try {
      return await this.connection.request('tools/call', params, signal, onSent);
    } catch (error) {
      if (!hasCode(error, 'game_error') || !UNKNOWN_TOOL.includes(gabpCodeOf(error))) throw error;
      throw new GabsError('tool_not_found', error.message, error.details);
    }
  }

  async #readResource(uri: string, signal: AbortSignal): Promise<ResourceContent> {
    try {
      const {
        content = null,
        mimeType,
        encoding,
      } = objectIn(await this.#optional('resources/read', { uri }, signal));
      const isBytes = typeof content === 'string' && (encoding === 'base64' || encoding === 'binary');
      return { content: isBytes ? Buffer.from(content, encoding) : content, mimeType: textIn(mimeType) };
    } catch (error) {
      if (!hasCode(error, 'game_error') || gabpCodeOf(error) !== UNKNOWN_RESOURCE) throw error;
      throw new GabsError('resource_not_found', error.message, error.details);
    }
  }

  silentMs(): number {
    return this.connection.silentMs();
  }

  audit(signal: AbortSignal): Promise<Departure[]> {
    const connectWith = (token: string, waiting: AbortSignal): Promise<Bridge> =>
      connectGabp({ ...this.target, token }, { event() {}, attention() {} }, waiting);
    return this.auditor.run({ connection: this.connection, welcome: this.welcome, connectWith }, signal);
  }

  close(graceMs: number): Promise<void> {
    return this.connection.close(graceMs);
  }
}
