import type { JSONRPCMessage, Server, ServerNotifier } from '@modelcontextprotocol/server';
import { GabsError } from '../base/errors.ts';
import { isObject, toJson } from '../base/json.ts';
import type { Disposer } from '../base/waiting.ts';
import { resourceVersion } from '../calls/resources.ts';
import type { Sessions } from '../session/sessions.ts';

const MAX_WATCHED = 256;
const WATCH_MS = 100;

export type Audience = Omit<ServerNotifier, 'promptsChanged'>;

/** The client of one connection. In revision 2026-07-28 the SDK passes on only what it listens for. */
export function audienceOf(server: () => Server | undefined): Audience {
  const quietly = (sending?: Promise<void>): void => void sending?.catch(() => {});
  return {
    toolsChanged: () => quietly(server()?.sendToolListChanged()),
    resourcesChanged: () => quietly(server()?.sendResourceListChanged()),
    resourceUpdated: (uri) => quietly(server()?.sendResourceUpdated({ uri })),
  };
}

/** The resources that a `subscriptions/listen` asks for. The SDK answers it, and does not tell us. */
export function listenedUris(message: JSONRPCMessage): string[] {
  const isListen = 'method' in message && message.method === 'subscriptions/listen';
  const filter = isListen && message.params?.notifications;
  const uris = isObject(filter) && filter.resourceSubscriptions;
  return Array.isArray(uris) ? uris.filter((uri) => typeof uri === 'string') : [];
}

/** Tells an audience when the lists change, and the resources that it watches. */
export class Notices {
  readonly #watched = new Map<string, { watchers: number; version: unknown }>();
  readonly #stopListening: Disposer;
  #timer: NodeJS.Timeout | undefined;
  #listingSettings: string | undefined;

  constructor(
    private readonly sessions: Sessions,
    private readonly audience: Audience,
  ) {
    this.#stopListening = sessions.surfaceChanged.listen(() => {
      audience.resourcesChanged();
      if (sessions.config.settings.exposeGameTools) audience.toolsChanged();
    });
  }

  /** The config has no watcher, so this follows each request that has read it. */
  checkSettings(): void {
    const { exposeGameTools, toolNormalization, stripOutputSchema } = this.sessions.config.settings;
    const now = toJson([exposeGameTools, toolNormalization, stripOutputSchema]);
    if (now !== (this.#listingSettings ?? now)) this.audience.toolsChanged();
    this.#listingSettings = now;
  }

  watch(asked: string[]): Disposer {
    const uris = new Set(asked);
    if (new Set([...this.#watched.keys(), ...uris]).size > MAX_WATCHED)
      throw new GabsError(
        'too_large',
        `At most ${MAX_WATCHED} resources can be subscribed. Unsubscribe from one.`,
      );

    for (const uri of uris) {
      const watched = this.#watched.get(uri) ?? { watchers: 0, version: this.#versionOf(uri) };
      watched.watchers++;
      this.#watched.set(uri, watched);
      this.#timer ??= setInterval(() => this.#announceChanges(), WATCH_MS);
    }
    return () => {
      for (const uri of uris) {
        const watched = this.#watched.get(uri);
        if (watched && --watched.watchers === 0) this.#watched.delete(uri);
      }
    };
  }

  close(): void {
    this.#stopListening();
    clearInterval(this.#timer);
  }

  /** One look a tick turns a storm of events into one notice. */
  #announceChanges(): void {
    for (const [uri, watched] of this.#watched) {
      const version = this.#versionOf(uri);
      if (version === watched.version) continue;
      watched.version = version;
      this.audience.resourceUpdated(uri);
    }
  }

  #versionOf(uri: string): unknown {
    try {
      return resourceVersion(this.sessions, uri);
    } catch {
      return 'its game is not in the config';
    }
  }
}
