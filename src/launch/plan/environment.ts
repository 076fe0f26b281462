import { hasAbility } from '../../config/bridge-types.ts';
import type { EnvLayer, Game } from '../../config/schema.ts';
import type { Platform } from '../../os/platform.ts';

export type Environment = Record<string, string>;

/** Builds a child's environment layer by layer, starting from ours without GABS's own variables. */
export class EnvironmentBuilder {
  /** Keyed by folded name, since Windows ignores case. */
  readonly #variables = new Map<string, [name: string, value: string]>();
  readonly #configured = new Set<string>();
  readonly #unset = new Set<string>();

  constructor(
    inherited: NodeJS.ProcessEnv,
    private readonly ignoreCase: boolean,
  ) {
    for (const [name, value] of Object.entries(inherited)) {
      if (value !== undefined && !/^GAB[SP]_/i.test(name))
        this.#variables.set(this.#fold(name), [name, value]);
    }
  }

  #fold(name: string): string {
    return this.ignoreCase ? name.toUpperCase() : name;
  }

  get(name: string): string | undefined {
    return this.#variables.get(this.#fold(name))?.[1];
  }

  apply({ env = {}, unsetEnv = [] }: EnvLayer): this {
    for (const name of unsetEnv) {
      this.#variables.delete(this.#fold(name));
      this.#unset.add(name);
    }
    for (const [name, value] of Object.entries(env)) {
      this.#variables.set(this.#fold(name), [name, value]);
      this.#configured.add(name);
    }
    return this;
  }

  /** The names that a layer set and that are still there, sorted. */
  configured(): string[] {
    return [...this.#configured].filter((name) => this.get(name) !== undefined).sort();
  }

  /** The names that a layer removed and that stayed away, sorted. */
  absent(): string[] {
    return [...this.#unset].filter((name) => this.get(name) === undefined).sort();
  }

  build(): Environment {
    return Object.fromEntries(this.#variables.values());
  }
}

/** Some MCP clients start their servers without the display variables, and a game then cannot open its window. */
export function missingDisplayAdvice(
  game: Game,
  env: NodeJS.ProcessEnv,
  platform: Platform,
): string | undefined {
  if ((game.display ?? 'inherit') !== 'inherit' || game.bridge?.headless) return undefined;
  if (hasAbility(game, 'picture') && !hasAbility(game, 'window')) return undefined;
  if (!platform.needsDisplayVariable || env.DISPLAY || env.WAYLAND_DISPLAY) return undefined;
  return (
    'Neither DISPLAY nor WAYLAND_DISPLAY is set, so the game cannot open a window. Some AI clients strip them: ' +
    'if it needs one, run "gabs setup <client>" or set DISPLAY and XAUTHORITY in the game\'s env.'
  );
}
