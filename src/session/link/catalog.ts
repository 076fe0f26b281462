import { rememberOwnWords } from '../../base/secrets.ts';
import type { GameTool } from '../../bridge/bridge.ts';
import type { Link } from './link.ts';
import { mirroredName, slashed } from './names.ts';

export interface MirroredTool {
  name: string;
  gameId: string;
  gabpName: string;
  originalName: string;
  tool: GameTool;
  /** The way to the game that offers it. */
  link: Link;
}

/** One game's tools from all its links, under every name that they answer to. */
export class Catalog {
  /** Sorted by `originalName`. */
  readonly tools: MirroredTool[] = [];
  readonly #mirrored = new Map<string, MirroredTool>();
  readonly #qualified = new Map<string, MirroredTool>();
  readonly #local = new Map<string, MirroredTool>();

  constructor(
    gameId: string,
    advertised: { tool: GameTool; link: Link }[],
    isTakenElsewhere: (name: string) => boolean,
  ) {
    for (const { tool, link } of advertised) {
      if (this.#local.has(tool.name)) continue;

      const gabpName = slashed(tool.name);
      const name = mirroredName(
        gameId,
        gabpName,
        (candidate) => this.#mirrored.has(candidate) || isTakenElsewhere(candidate),
      );
      const mirrored = {
        name,
        gameId,
        gabpName,
        originalName: `${gameId}.${gabpName.replaceAll('/', '.')}`,
        tool,
        link,
      };
      rememberOwnWords([name, gabpName, mirrored.originalName]);
      this.tools.push(mirrored);
      this.#mirrored.set(name, mirrored);
      this.#local.set(tool.name, mirrored);
    }

    // Second, so that an alias never shadows another tool's own spelling.
    for (const mirrored of this.tools) {
      const { gabpName, originalName } = mirrored;
      for (const alias of [gabpName, gabpName.replaceAll('/', '.')])
        if (!this.#local.has(alias)) this.#local.set(alias, mirrored);
      for (const alias of [originalName, `${gameId}/${gabpName}`])
        if (!this.#qualified.has(alias)) this.#qualified.set(alias, mirrored);
    }

    const keys = new Map(this.tools.map((mirrored) => [mirrored, Buffer.from(mirrored.originalName)]));
    this.tools.sort((a, b) => Buffer.compare(keys.get(a) as Buffer, keys.get(b) as Buffer));
  }

  hasMirroredName(name: string): boolean {
    return this.#mirrored.has(name);
  }

  /** By a name that includes the game. */
  findQualified(name: string): MirroredTool | undefined {
    return this.#mirrored.get(name) ?? this.#qualified.get(name);
  }

  find(name: string): MirroredTool | undefined {
    return this.#mirrored.get(name) ?? this.#local.get(name) ?? this.#qualified.get(name);
  }
}
