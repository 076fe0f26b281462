import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import { isGame, type Mod, modsOf, modsUnder } from './content.ts';
import type { Installed } from './installed.ts';

export interface Content {
  /** Absent if no game is installed. */
  game?: string;
  /** Those that are not the game's own. */
  mods: Mod[];
}

const USUAL_GAME = /^minetest(_game)?$/;

/** Adds what `wanted` needs, and what that needs in turn. */
function withGame(
  game: string | undefined,
  wanted: Mod[],
  available: Mod[],
): Content & { missing: string[] } {
  const ofGame = game ? modsUnder(join(game, 'mods')) : [];
  const loaded = new Map([...ofGame, ...wanted].map((mod) => [mod.name, mod]));
  const missing: string[] = [];

  // A Map's iterator also visits what is added on the way.
  for (const mod of loaded.values()) {
    for (const name of mod.depends.filter((needed) => needed !== 'gabp' && !loaded.has(needed))) {
      const found = available.find((candidate) => candidate.name === name);
      if (found) loaded.set(name, found);
      else missing.push(`"${mod.name}" needs "${name}"`);
    }
  }
  return { game, mods: [...loaded.values()].filter((mod) => !ofGame.includes(mod)), missing };
}

/** Chooses the game and the mods with which a project can load. `extras` are the config's further folders. */
export function resolveContent(project: string, extras: string[], installed: Installed): Content {
  const absent = extras.find((path) => !existsSync(path));
  if (absent)
    throw new GabsError('launch_spec_unresolvable', `${absent} does not exist. Correct bridge.mods.`);

  // The project comes last, so that it wins over another mod of its name.
  const wanted = [...extras, project].flatMap(modsOf);
  const places = [...extras, dirname(project), ...installed.modFolders];
  const available = places.flatMap(modsUnder);

  const named = [project, ...extras].find(isGame);
  const isUsual = (game: string): number => Number(USUAL_GAME.test(basename(game)));
  const usual = installed.games.filter(isUsual);
  // With no need of any game, an empty one beats whichever happens to be installed.
  const games = named ? [named] : [...usual, undefined, ...installed.games];

  const { missing, ...content } = games
    .map((game) => withGame(game, wanted, available))
    .reduce((best, other) => (other.missing.length < best.missing.length ? other : best));
  if (missing.length > 0) {
    throw new GabsError(
      'launch_spec_unresolvable',
      `A mod is missing: ${missing.join(', ')}. Install it, put it beside the project, or add its folder or its game's to bridge.mods.`,
      { searched: places.filter(existsSync) },
    );
  }
  return content;
}
