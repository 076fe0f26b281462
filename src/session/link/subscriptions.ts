import { GabsError } from '../../base/errors.ts';
import { matchesAny, matchesGlob } from '../../base/glob.ts';
import type { Bridge, EventSource } from '../../bridge/bridge.ts';

const MAX_RULES = 256;

export const ERROR_CHANNEL = 'error/raised';

/** Which channels are wanted: the config's choice, then the agent's later changes. It outlives reconnects. */
export class Subscriptions {
  #configured: string[] | undefined;
  /** Glob to wanted, the latest last. */
  readonly #rules = new Map<string, boolean>();

  wants(channel: string): boolean {
    let wanted = this.#configured ? matchesAny(this.#configured, channel) : true;
    for (const [glob, on] of this.#rules) if (matchesGlob(glob, channel)) wanted = on;
    return wanted;
  }

  /** Whether the config has been edited since the channels were subscribed. */
  isOutdated(configured: string[] | undefined): boolean {
    return configured?.join('\n') !== this.#configured?.join('\n');
  }

  /** Subscribes a connection to all that is wanted, and returns the channels that the game confirmed. */
  async establish(bridge: Bridge, configured: string[] | undefined, signal: AbortSignal): Promise<string[]> {
    if (!bridge.events) return [];
    this.#configured = configured;
    const wanted = expand([...(configured ?? []), ...this.#rules.keys(), '*'], bridge.events).filter(
      (channel) => this.wants(channel),
    );
    const channels = [...new Set([...wanted, ...ownChannels(bridge)])];
    return channels.length > 0 ? bridge.events.subscribe(channels, signal) : [];
  }

  /** Returns the channels for which the change took effect. */
  async change(bridge: Bridge, globs: string[], on: boolean, signal: AbortSignal): Promise<string[]> {
    const { events } = bridge;
    if (!events) throw new GabsError('unsupported', 'This game has no mod, so it sends no events.');

    for (const glob of globs) {
      this.#rules.delete(glob);
      this.#rules.set(glob, on);
      if (this.#rules.size > MAX_RULES) this.#rules.delete(this.#rules.keys().next().value as string);
    }

    const channels = expand(globs, events);
    if (on) return channels.length > 0 ? events.subscribe(channels, signal) : [];

    const needed = channels.filter((channel) => ownChannels(bridge).includes(channel));
    const others = channels.filter((channel) => !needed.includes(channel));
    return [...(others.length > 0 ? await events.unsubscribe(others, signal) : []), ...needed];
  }
}

/** The attention gate and the report of errors need their channels, whatever is logged. */
function ownChannels({ attention, events }: Bridge): string[] {
  return [
    ...(attention?.channels ?? []),
    ...(events?.channels.filter((name) => name === ERROR_CHANNEL) ?? []),
  ];
}

/** Mods take exact names only. A name that matches nothing advertised is tried as it is. */
function expand(globs: string[], events: EventSource): string[] {
  const channels = globs.flatMap((glob) => {
    const advertised = events.channels.filter((channel) => matchesGlob(glob, channel));
    return advertised.length > 0 || glob.includes('*') ? advertised : [glob];
  });
  return [...new Set(channels)];
}
