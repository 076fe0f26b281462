import { matchesAny, matchesGlob } from '../../base/glob.ts';
import type { Bridge } from '../../bridge/bridge.ts';

const MAX_RULES = 256;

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

  /** Subscribes a new connection, and returns the channels that the game confirmed. */
  async establish(bridge: Bridge, configured: string[] | undefined, signal: AbortSignal): Promise<string[]> {
    this.#configured = configured;
    const wanted = expand([...(configured ?? []), ...this.#rules.keys(), '*'], bridge).filter((channel) =>
      this.wants(channel),
    );
    // The attention gate needs its channels whatever is logged.
    const channels = [...new Set([...wanted, ...(bridge.attention?.channels ?? [])])];
    return channels.length > 0 ? bridge.subscribe(channels, signal) : [];
  }

  /** Returns the channels for which the change took effect. */
  async change(bridge: Bridge, globs: string[], on: boolean, signal: AbortSignal): Promise<string[]> {
    for (const glob of globs) {
      this.#rules.delete(glob);
      this.#rules.set(glob, on);
      if (this.#rules.size > MAX_RULES) this.#rules.delete(this.#rules.keys().next().value as string);
    }

    const channels = expand(globs, bridge);
    if (on) return channels.length > 0 ? bridge.subscribe(channels, signal) : [];

    const needed = channels.filter((channel) => bridge.attention?.channels.includes(channel));
    const others = channels.filter((channel) => !needed.includes(channel));
    return [...(others.length > 0 ? await bridge.unsubscribe(others, signal) : []), ...needed];
  }
}

/** Mods take exact names only. A name that matches nothing advertised is tried as it is. */
function expand(globs: string[], bridge: Bridge): string[] {
  const channels = globs.flatMap((glob) => {
    const advertised = bridge.channels.filter((channel) => matchesGlob(glob, channel));
    return advertised.length > 0 || glob.includes('*') ? advertised : [glob];
  });
  return [...new Set(channels)];
}
