import { existsSync, readdirSync } from 'node:fs';
import { fromRoot } from '../support/sandbox.ts';
import type { Half } from './scale.ts';

export type Engine = 'godot' | 'love' | 'pygame' | 'web';

export interface Game {
  name: string;
  engine: Engine;
  project: string;
}

export const TARGETS: Record<Engine, string> = {
  godot: process.env.GODOT || 'godot',
  love: process.env.LOVE || 'love',
  pygame: process.env.PYTHON || '/usr/bin/python3',
  web: process.env.CHROME || '/usr/bin/chromium',
};

export const GODOT_EXAMPLE: Game = {
  name: 'godot-example',
  engine: 'godot',
  project: fromRoot('examples/godot'),
};

export const MR_RESCUE: Game = {
  name: 'mrrescue',
  engine: 'love',
  project: '/usr/share/games/mrrescue/mrrescue.love',
};

export const REAL_GAMES: Game[] = [
  MR_RESCUE,
  { name: 'funnyboat', engine: 'pygame', project: '/usr/share/games/funnyboat/main.py' },
  GODOT_EXAMPLE,
  { name: 'web-example', engine: 'web', project: fromRoot('examples/web') },
];

/** Each has one bug, which SOUND mends. Whoever tunes the explorer must not read the held-out half. */
export function deepGames(half: Half): Game[] {
  return readdirSync(fromRoot(`bench/games/deep/${half}`)).map((name) => {
    const project = fromRoot(`bench/games/deep/${half}/${name}`);
    return { name, engine: existsSync(`${project}/project.godot`) ? 'godot' : 'love', project };
  });
}
